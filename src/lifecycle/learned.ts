import { failureFacts } from "../failures/facts.ts";
import { failureIdOf } from "../failures/records.ts";
import { findFailure } from "../failures/tables.ts";
import type { Kind, StoredRecord } from "../memory/record.ts";
import { loadRecords, visibleRows } from "../memory/records.ts";
import { isInForce, standingOf } from "../memory/state.ts";
import type { Store } from "../memory/store.ts";

export interface Learned {
  id: string;
  kind: Kind;
  text: string;
  /** It is about the project, so `share` would write it to the working tree. */
  shareable: boolean;
}

export function recordIds(store: Store): Set<string> {
  const sql = `select distinct id from records where ${visibleRows(store)}`;
  return new Set(store.db.all<{ id: string }>(sql).map(({ id }) => id));
}

/** Lasting knowledge first, then failures by how often they came. One session's fault that edits ended is unlikely to return. */
function worthOf(store: Store, record: StoredRecord): number {
  if (record.kind !== "failure") return record.basis === "claimed" ? 1 : 4;
  const { fix, occurrences } = failureFacts(store, record);
  const recurrence = 1 - 1 / Math.max(occurrences, 1);
  if (record.basis === "claimed" || !fix) return recurrence;
  const failure = findFailure(store, failureIdOf(record));
  if (failure?.sessions === 1 && failure.fix?.kind === "edit") return 1.5;
  return (record.file ? 5 : 2) + recurrence;
}

/** The records that are not among `before`, the most useful first. */
export function learnedSince(store: Store, before: Set<string>): Learned[] {
  const added = [...recordIds(store)].filter((id) => !before.has(id));
  return [...loadRecords(store, added)]
    .filter((record) => record.kind !== "handoff" && isInForce(standingOf(store, record)))
    .map((record) => ({ record, worth: worthOf(store, record) }))
    .sort((a, b) => b.worth - a.worth || (b.record.created ?? "").localeCompare(a.record.created ?? ""))
    .map(({ record: { id, kind, text, scope } }) => ({
      id,
      kind,
      text,
      shareable: scope === "project" && kind !== "task",
    }));
}
