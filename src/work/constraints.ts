// Orders that may have been meant for one piece of work are suggested records, derived from the journal, which agents are not told. They do bind
// the work, or the session, in which they were given.
import { covers } from "../memory/anchors.ts";
import type { StoredRecord } from "../memory/record.ts";
import { recordsByKeys } from "../memory/records.ts";
import { standingOf } from "../memory/state.ts";
import type { Store } from "../memory/store.ts";

/** The value of a suggested record's `holds` key. */
export type Holds = "work" | "session";

export interface Constraint {
  /** The record that says it, or the handoff that brought it from another clone. */
  id: string;
  text: string;
  /** The files, folders and globs that it is about. */
  paths: string[];
  /** Any edit there breaks it. Otherwise it rules out only some changes, or none to files. */
  isWhole: boolean;
  /** Absent for one that a handoff brought. */
  record?: StoredRecord;
}

export function isForOneWork({ suggested, extra }: StoredRecord): boolean {
  return suggested === true && extra.holds !== undefined;
}

export function forbids({ paths, isWhole }: Pick<Constraint, "paths" | "isWhole">, path: string): boolean {
  return isWhole && paths.some((own) => covers(own, path));
}

export function constraintOf(record: StoredRecord): Constraint {
  const { id, text, paths, enforce } = record;
  return { id, text, paths: paths.map(({ path }) => path), isWhole: enforce !== undefined, record };
}

/** The constraints of one reach that were given in any of these sessions, and not withdrawn. */
export function constraintsGivenIn(store: Store, sessions: readonly string[], holds: Holds): Constraint[] {
  const keys = sessions.map((key) => `holds:${holds}:${key}`);
  const records = [...recordsByKeys(store, keys)].reverse();
  const standing = records.filter((record) => standingOf(store, record).state === "suggested");
  return [...new Map(standing.map((record) => [record.twinKey, constraintOf(record)])).values()];
}
