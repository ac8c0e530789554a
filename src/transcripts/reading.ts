import type { Event, Session } from "../journal/event.ts";
import type { JsonObject } from "../project/json.ts";
import type { Call } from "./calls/call.ts";

/** One event, and the session that it belongs to. */
export interface Entry {
  session: Session;
  event: Event;
  /** The transcript does not say when it happened, so its time is an estimate and identifies nothing. */
  undated?: boolean;
}

/** What git said of a session's folder, which may have been removed since. */
export interface Checkout {
  commit?: string;
  remote?: string;
}

/** A call that has no result yet. */
export interface OpenCall {
  id: string;
  /** The id as the transcript gives it, until a later call has that too. */
  given?: string;
  call: Call;
  at: string;
  agent?: string;
  /** The paths as the transcript spells them. */
  edits?: string[];
  /** Left out of the file's counts: a subagent's call echoed in its parent's file, or one that the user ran. */
  uncounted?: boolean;
  /** It has been recorded as unknown. */
  reported?: boolean;
  handle?: string;
  /** The id of the latest call that asked after it. */
  poll?: string;
  /** What it has printed so far. */
  output?: string;
}

export interface Counts {
  commands: number;
  /** Commands for which the host reported an error or a non-zero exit code. */
  errored: number;
  prompts: number;
  /** Lines too damaged to read. */
  lostLines: number;
}

/** A prompt that the user may yet take back. `id` is its own, and `parent` that of the record which it follows. */
export interface PastPrompt {
  at: string;
  id?: string;
  parent?: string;
}

/** All that is remembered between one record and the next. It is plain data, so that an import can save it. */
export interface Reading {
  /** Its root is empty until the transcript shows where it ran. */
  session?: Session;
  started?: boolean;
  /** The session is Carryover's own. */
  ignored?: boolean;
  /** The id of the session that it was forked from. */
  parent?: string;
  branch?: string;
  cwd?: string;
  agent?: string;
  at: string;
  inTurn?: boolean;
  /** The agent's latest words, held until it is clear whether they close the turn. */
  words?: { text: string; at: string };
  byProgram?: boolean;
  prompts?: PastPrompt[];
  /** What the user typed ahead and the host has not passed on yet, and what was recorded before it did. */
  queued?: string[];
  recordedEarly?: string[];
  open: OpenCall[];
  /** Ids of the latest calls and messages, which some hosts write more than once. */
  seen: string[];
  edited: string[];
  counts: Counts;
  /** The tools whose calls were not understood, in a format that may hold any agent's tools. */
  unknownTools?: string[];
  notes: JsonObject;
}

/** A reading's clock starts at zero, and so stays in 1970 until the transcript gives a time. */
export function isUndated(at: string): boolean {
  return at < "1971";
}

export function newReading(): Reading {
  return {
    at: new Date(0).toISOString(),
    open: [],
    seen: [],
    edited: [],
    counts: { commands: 0, errored: 0, prompts: 0, lostLines: 0 },
    notes: {},
  };
}

/** Nearly every record's time is already written as a journal writes it. */
const CANONICAL_TIME = /^2\d{3}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])T(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d\.\d{3}Z$/;
const WITHOUT_ZONE = /[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?$/;

/** An ISO time from ISO text or from epoch seconds or milliseconds. Text without a zone is taken as UTC. */
export function timeOf(value: unknown): string | undefined {
  let time = Number.NaN;
  if (typeof value === "number") time = value < 1e11 ? value * 1000 : value;
  if (typeof value === "string") {
    if (CANONICAL_TIME.test(value)) return value;
    time = Date.parse(WITHOUT_ZONE.test(value) ? `${value}Z` : value);
  }
  return time > 0 && time < Date.UTC(9999, 0) ? new Date(time).toISOString() : undefined;
}
