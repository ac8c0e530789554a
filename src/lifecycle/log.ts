import type { Event } from "../journal/event.ts";
import type { Store } from "../memory/store.ts";
import { CarryoverError } from "../project/errors.ts";
import { oneLine } from "../project/text.ts";
import { readSteps, resolveSession } from "../work/session-lookup.ts";
import { NOT_A_ROUTE, type SessionState, selectSessions } from "../work/sessions.ts";

export interface LogOptions {
  /** A session's name, the host's id for it, the start of either, or `last`. */
  session?: string;
  /** Only steps that hold all of these words. */
  search?: string;
  /** Positions, counted from 1 and inclusive: of steps in a session, or of the rows of a list. */
  from?: number;
  to?: number;
}

export interface LoggedSession {
  session: string;
  host: string;
  origin: "live" | "imported";
  branch?: string;
  goal?: string;
  startedAt: string;
  lastAt: string;
  commands: number;
  edited: number;
}

export interface LoggedStep {
  session: string;
  step: number;
  at: string;
  kind: string;
  text: string;
}

/** Sessions when none is named and nothing is searched for; otherwise steps. */
export interface LogResult {
  sessions?: LoggedSession[];
  steps?: LoggedStep[];
  /** The `from` that continues this slice. */
  next?: number;
}

const PAGE = 40;
const GOAL_LENGTH = 160;

/** Undefined for bookkeeping that a reader has no use for. */
export function eventText(event: Event): string | undefined {
  switch (event.kind) {
    case "command":
      return `$ ${event.command}\n[${event.exitCode === undefined ? event.status : `exit ${event.exitCode}`}] ${event.output}`.trimEnd();
    case "edit":
      return [event.paths.join(", "), event.diff].filter(Boolean).join("\n");
    case "read":
      return event.paths.join(", ");
    case "plan":
      return event.text ?? event.steps.map((step) => `[${step.status}] ${step.text ?? step.id}`).join("\n");
    case "tree":
      return event.changed.length > 0 ? `changed: ${event.changed.join(", ")}` : undefined;
    case "reward":
      return String(event.reward);
    case "account":
    case "probe":
      return undefined;
    case "told":
      return event.text || undefined;
    default:
      return ("text" in event && event.text) || "";
  }
}

/** The steps that hold all the words of `search`. */
export function* stepsOf(store: Store, sessions: SessionState[], search = ""): Generator<LoggedStep> {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  for (const { key } of sessions) {
    for (const { number, event } of readSteps(store, key)) {
      const text = eventText(event);
      // What we told the agent would echo every match back.
      if (text === undefined || (search && event.kind === "told")) continue;
      const lowered = search && text.toLowerCase();
      if (words.every((word) => lowered.includes(word)))
        yield { session: key, step: number, at: event.at, kind: event.kind, text };
    }
  }
}

function slice<T>(
  rows: Iterable<T>,
  from: number,
  to: number,
  positionOf?: (row: T) => number,
): { rows: T[]; next?: number } {
  const kept: T[] = [];
  let index = 0;
  for (const row of rows) {
    const position = positionOf?.(row) ?? ++index;
    if (position > to) return { rows: kept, next: position };
    if (position >= from) kept.push(row);
  }
  return { rows: kept };
}

export function describeSession({ key, session, progress }: SessionState): LoggedSession {
  const { branch, goal, startedAt, lastAt, commands, edited } = progress;
  return {
    session: key,
    host: session.host,
    origin: session.origin,
    branch,
    goal,
    startedAt,
    lastAt,
    commands,
    edited: edited.length,
  };
}

/** A session that was only told to "continue" has no goal of its own, so its first prompt stands for one. */
function listedSession(store: Store, state: SessionState): LoggedSession {
  const described = describeSession(state);
  if (described.goal) return described;
  const [prompt] = readSteps(store, state.key).flatMap(({ event }) => (event.kind === "prompt" ? event.text : []));
  return { ...described, goal: prompt && oneLine(prompt, GOAL_LENGTH) };
}

/** Lists sessions, searches them, or reads a slice of one: what a compaction dropped is still here. */
export function log(store: Store, { session, search, from = 1, to = from + PAGE - 1 }: LogOptions = {}): LogResult {
  if (to < from) throw new CarryoverError("USAGE", `The slice ends (${to}) before it starts (${from}).`);
  if (!session && !search) {
    const { rows, next } = slice(selectSessions(store, NOT_A_ROUTE, [], to + 1), from, to);
    if (rows.length === 0 && from > 1) {
      throw new CarryoverError("NOT_FOUND", `There is no session at position ${from}. List them with: carryover log`);
    }
    return { sessions: rows.map((state) => listedSession(store, state)), next };
  }
  const steps = stepsOf(store, session ? [resolveSession(store, session)] : selectSessions(store), search);
  const { rows, next } = slice(steps, from, to, search ? undefined : (row) => row.step);
  return { steps: rows, next };
}
