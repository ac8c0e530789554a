import { join } from "node:path";
import { CarryoverError } from "../project/errors.ts";
import { markForgotten } from "./forgotten.ts";
import type { MemoryRecord, StoredRecord } from "./record.ts";
import { withKeys } from "./record-format.ts";
import { indexFile, removeDerived } from "./record-index.ts";
import { filesOf, getRecord, loadRecords, selectRecords, twinIds } from "./records.ts";
import { placeFor, saveRecord, writeRecord } from "./save.ts";
import { markSettled } from "./settled.ts";
import { isInForce, standingOf, successorOf } from "./state.ts";
import type { Store } from "./store.ts";
import { exactText, putFile } from "./undo.ts";

// The changes that a person makes to records that exist.

/** Gives a file of our own to a record that has none: one derived from journals, or a library's. */
function ensureFile(store: Store, record: StoredRecord): void {
  if (filesOf(store, record.id).length === 0) saveRecord(store, record, { scope: "personal" });
}

/** Changes the text of each of a record's files. `change` sees plain line ends; the file keeps its own. */
export function rewriteRecord(store: Store, record: StoredRecord, change: (text: string) => string): StoredRecord {
  ensureFile(store, record);
  for (const { place, file } of filesOf(store, record.id)) {
    const path = join(place.folder, file);
    const text = exactText(path) ?? "";
    const changed = change(text.replace(/\r\n?/g, "\n")).replaceAll("\n", /\r\n?/.exec(text)?.[0] ?? "\n");
    if (changed !== text) putFile(store.project, path, changed);
    indexFile(store, place, file);
  }
  return getRecord(store, record.id);
}

/**
 * Sets keys in this clone's copy of a record, and removes those given as undefined. A person's comments and key
 * order stay, and the file in the working tree is left alone.
 */
export function setLocalKeys(
  store: Store,
  id: string,
  keys: Partial<MemoryRecord> & { review?: string },
): StoredRecord {
  for (const { place, file } of filesOf(store, id).filter(({ place }) => place.role === "local")) {
    const path = join(place.folder, file);
    putFile(store.project, path, withKeys(exactText(path) ?? "", keys));
    indexFile(store, place, file);
  }
  return getRecord(store, id);
}

/** Makes a suggested record current. */
export function accept(store: Store, id: string): StoredRecord {
  const record = getRecord(store, id);
  if (record.suggested) ensureFile(store, record);
  return record.suggested ? setLocalKeys(store, record.id, { suggested: undefined, review: undefined }) : record;
}

/** A pinned record comes first in every brief, and is never pruned. */
export function pin(store: Store, id: string, pinned = true): StoredRecord {
  const record = pinned ? accept(store, id) : getRecord(store, id);
  if (record.pinned === pinned) return record;
  const successor = pinned && successorOf(store, record);
  if (successor) {
    throw new CarryoverError("REFUSED", `${successor.id} replaced this record, so no brief shows it. Pin that one.`);
  }
  // An edit of the one line keeps a person's comments and key order.
  return rewriteRecord(store, record, (text) =>
    text.replace(/(---[ \t]*\n)([\s\S]*?)^(?=(?:---|\.\.\.)[ \t]*$)/m, (_, opening: string, header: string) => {
      return opening + header.replace(/^pinned[ \t]*:.*\n/im, "") + (pinned ? "pinned: true\n" : "");
    }),
  );
}

/** Project knowledge that this clone holds and the working tree does not. */
export function unsharedRecords(store: Store): StoredRecord[] {
  const where = `place in ('project', 'inbox:project') and kind not in ('task', 'handoff')
    and twin not in (select twin from records where place = ? and twin is not null)`;
  const records = [...selectRecords(store, where, [placeFor(store, "tree", "project").name])];
  return records.filter((record) => !record.shared && isInForce(standingOf(store, record)));
}

/** Writes records to the working tree: those named, or all unshared project knowledge. Nothing is staged. */
export function share(store: Store, ids: readonly string[] = []): { id: string; file: string }[] {
  const records = ids.length > 0 ? ids.map((id) => accept(store, id)) : unsharedRecords(store);
  for (const record of records.filter(({ shared }) => !shared)) {
    if (!record.file) writeRecord(store, placeFor(store, "local", "project"), record);
    writeRecord(store, placeFor(store, "tree", "project"), record);
  }
  return records.map(({ id }) => ({ id, file: getRecord(store, id).file ?? "" }));
}

export interface Forgotten {
  id: string;
  /** The files that were deleted. */
  files: string[];
}

/** Deletes a record and its twins, and keeps them from being learned again. `forgetById` also erases their words. */
export function forget(store: Store, id: string): Forgotten {
  const record = getRecord(store, id);
  const twins = [...loadRecords(store, twinIds(store, record))];
  const copies = twins.flatMap((twin) => filesOf(store, twin.id));
  markForgotten(store, [record.twinKey, ...twins.flatMap((twin) => [twin.id, ...twin.triggers])]);
  for (const twin of twins) markSettled(store, twin);
  for (const { place, file } of copies) {
    putFile(store.project, join(place.folder, file), undefined);
    indexFile(store, place, file);
  }
  for (const twin of twins) removeDerived(store, twin.id);
  return { id: record.id, files: copies.map(({ place, file }) => join(place.folder, file)) };
}
