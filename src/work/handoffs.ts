import type { StoredRecord } from "../memory/record.ts";
import { recordsOfKind } from "../memory/records.ts";
import { isInForce, standingOf } from "../memory/state.ts";
import type { Store } from "../memory/store.ts";
import { fingerprint, listSome } from "../project/text.ts";
import { listField, textField, type WorkState, workStateOf } from "./tasks.ts";

/** What `finalize` wrote, or a person did. */
export interface Handoff extends WorkState, Pick<StoredRecord, "id" | "basis" | "origin" | "shared"> {
  summary: string;
  created: string;
  host?: string;
  /** The session's key. */
  session?: string;
  /** The keys of the episodes that it sums up. */
  episodes: string[];
  /** The id of the task that it is a snapshot of, or of the one that takes it over. */
  task: string;
  goal?: string;
  /** The steps of the agent's plan that were left. */
  steps: string[];
  /** Paths that the user ruled out. */
  protected: string[];
  /** Checks that had passed on the code that was handed off. In another clone that is only the author's word. */
  passed: string[];
  gaps: string[];
}

const MOST_READ = 12;

/** The trigger of a handoff that protects paths, so that a hook need not read the others. */
export const PROTECTS = "handoff:protects";

/** The summary of a handoff that was given none. */
export function filesSummary(files: readonly string[]): string {
  return `Changed ${listSome(files, 3)}`;
}

export function handoffOf(record: StoredRecord): Handoff {
  const { id, basis, origin, shared, text: summary, created = "", source } = record;
  return {
    ...workStateOf(record),
    ...{ id, basis, origin, shared, summary, created, host: source?.host, session: source?.session },
    episodes: listField(record, "episodes"),
    task: textField(record, "task") ?? fingerprint(`task:${id}`).slice(0, 10),
    goal: textField(record, "goal"),
    steps: listField(record, "steps"),
    protected: listField(record, "protected"),
    passed: listField(record, "passed"),
    gaps: listField(record, "gaps"),
  };
}

/** The latest handoffs that none has replaced, newest first. */
export function recentHandoffs(store: Store): Handoff[] {
  return [...recordsOfKind(store, "handoff", MOST_READ)]
    .filter((record) => !record.origin.startsWith("library:") && isInForce(standingOf(store, record)))
    .map(handoffOf);
}
