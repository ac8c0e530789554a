import { rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { redact } from "../../journal/redact.ts";
import { exactText } from "../../learning/history.ts";
import { setArchived } from "../../memory/archive.ts";
import { forget, pin, rewriteRecord, share } from "../../memory/curate.ts";
import { DERIVED, type Place } from "../../memory/places.ts";
import type { MemoryRecord, StoredRecord } from "../../memory/record.ts";
import { MAX_RECORD_BYTES, parseRecord, splitFrontMatter } from "../../memory/record-format.ts";
import { indexDerived, indexFile } from "../../memory/record-index.ts";
import { filesOf, getRecord, loadRecords, twinIds } from "../../memory/records.ts";
import { publishable } from "../../memory/save.ts";
import { successorOf } from "../../memory/state.ts";
import type { Store } from "../../memory/store.ts";
import { CarryoverError } from "../../project/errors.ts";
import { oneLine } from "../../project/text.ts";
import { writeUnseen } from "../../project/tree-files.ts";
import { outdatedAnchors, withPresentHashes } from "./anchors.ts";
import { notingMarks } from "./forgetting.ts";
import { requireUnchanged, type Undoable } from "./undo-stack.ts";

export const RECORD_CHANGE = z.discriminatedUnion("action", [
  z.object({ action: z.enum(["pin", "unpin", "confirm", "share", "archive", "restore", "forget"]) }),
  z.object({ action: z.literal("edit"), text: z.string(), was: z.string() }),
]);
export type RecordChange = z.infer<typeof RECORD_CHANGE>;
export type RecordAction = RecordChange["action"];

type Copies = Map<string, { place: Place; file: string; text?: string }>;

const DONE: Record<RecordAction, string> = {
  confirm: "Confirmed",
  edit: "Edited",
  pin: "Pinned",
  unpin: "Unpinned",
  share: "Shared",
  archive: "Archived",
  restore: "Restored",
  forget: "Forgot",
};

/** What can be done to a record. One that comes from the journals or a library has no file of ours to change. */
export function actionsOn(store: Store, record: StoredRecord): RecordAction[] {
  const hasFile = filesOf(store, record.id).length > 0;
  const offered: Record<RecordAction, boolean> = {
    confirm: hasFile && !record.archived && outdatedAnchors(store, record).length > 0,
    edit: hasFile,
    pin: !record.pinned && !record.archived && !successorOf(store, record),
    unpin: record.pinned,
    share: !record.shared && !record.archived,
    archive: hasFile && !record.archived,
    restore: hasFile && record.archived,
    forget: true,
  };
  return (Object.keys(offered) as RecordAction[]).filter((action) => offered[action]);
}

function confirm(store: Store, record: StoredRecord): void {
  rewriteRecord(store, record, (source) => withPresentHashes(store, record, source));
}

function edit(store: Store, record: StoredRecord, text: string): void {
  const body = (record.shared ? publishable(store.project, text) : redact(text)).replace(/\r\n?/g, "\n").trim();
  if (!body) throw new CarryoverError("USAGE", "A record needs some text. To remove it, forget it.");
  rewriteRecord(store, record, (source) => {
    // The header is edited in place, which keeps a person's comments and key order.
    const header = withPresentHashes(store, record, source.trimEnd().slice(0, -splitFrontMatter(source).body.length));
    // The words are now a person's. A failure was observed however it is put.
    const isRestated = body !== record.text && record.kind !== "failure";
    const edited = `${isRestated ? header.replace(/^(basis[ \t]*:[ \t]*)\S+/im, "$1user") : header}${body}\n`;
    if (Buffer.byteLength(edited) > MAX_RECORD_BYTES) {
      throw new CarryoverError("TOO_LARGE", `A record holds at most ${MAX_RECORD_BYTES / 1024} KB. Split it up.`);
    }
    // Throws before a file is written that could not be read back.
    parseRecord(edited, record.id);
    return edited;
  });
}

/** A twin that was left as it is would go on telling agents what the user has just corrected. */
function withTwins(store: Store, record: StoredRecord): StoredRecord[] {
  const twins = [...loadRecords(store, twinIds(store, record))].filter(
    ({ id, archived }) => id !== record.id && archived === record.archived && filesOf(store, id).length > 0,
  );
  return [record, ...twins];
}

function apply(store: Store, record: StoredRecord, change: RecordChange): void {
  const { action } = change;
  if (action === "edit") requireUnchanged(record.text, change.was);
  const concernsTwins = action !== "pin" && action !== "share" && action !== "forget";
  for (const one of concernsTwins ? withTwins(store, record) : [record]) {
    if (action === "edit") edit(store, one, change.text);
    else if (action === "confirm") confirm(store, one);
    else if (action === "pin" || action === "unpin") pin(store, one.id, action === "pin");
    else if (action === "archive" || action === "restore") setArchived(store, one.id, action === "archive");
    else if (action === "share") share(store, [one.id]);
    else forget(store, one.id);
  }
}

function copiesOf(store: Store, ids: string[]): Copies {
  return new Map(
    ids
      .flatMap((id) => filesOf(store, id))
      .map((copy) => {
        const path = join(copy.place.folder, copy.file);
        return [path, { ...copy, text: exactText(path) }];
      }),
  );
}

function restoreFiles(store: Store, before: Copies, after: Copies): void {
  const changed = [...new Map([...before, ...after])].filter(
    ([path]) => before.get(path)?.text !== after.get(path)?.text,
  );
  for (const [path] of changed) {
    if (exactText(path) === after.get(path)?.text) continue;
    throw new CarryoverError("REFUSED", `${path} was changed since. Undoing would lose that, so it stays as it is.`);
  }
  for (const [path, { place, file }] of changed) {
    const text = before.get(path)?.text;
    if (text === undefined) rmSync(path);
    else writeUnseen(store.project, path, text);
    indexFile(store, place, file);
  }
}

function derivedRecords(store: Store, ids: string[]): MemoryRecord[] {
  const sql = "select json from records where place = ? and file in (select value from json_each(?))";
  return store.db.all<{ json: string }>(sql, DERIVED, JSON.stringify(ids)).map(({ json }) => JSON.parse(json));
}

/** Makes one change to a record, and notes what that did to its files so that it can be taken back. */
export function changeRecord(store: Store, id: string, change: RecordChange): Undoable {
  const record = getRecord(store, id);
  if (!actionsOn(store, record).includes(change.action)) {
    throw new CarryoverError("REFUSED", `"${change.action}" does not apply to this record as it is now.`);
  }
  const ids = twinIds(store, record);
  const [before, derived] = [copiesOf(store, ids), derivedRecords(store, ids)];
  const liftMarks = notingMarks(store, () => apply(store, record, change));
  const after = copiesOf(store, ids);
  return {
    label: `${DONE[change.action]} “${oneLine(record.text, 60)}”`,
    undo(later) {
      restoreFiles(later, before, after);
      if (change.action !== "forget") return;
      liftMarks();
      for (const draft of derived) indexDerived(later, draft);
    },
  };
}
