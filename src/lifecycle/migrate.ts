import { join, relative, resolve } from "node:path";
import { forgottenIds } from "../memory/forgotten.ts";
import { indexFile } from "../memory/record-index.ts";
import { filesOf, findRecord, recordsByTriggers } from "../memory/records.ts";
import { saveRecord } from "../memory/save.ts";
import type { Store } from "../memory/store.ts";
import { putFile } from "../memory/undo.ts";
import { relativeTo, toSlashes } from "../project/paths.ts";
import { fingerprint } from "../project/text.ts";
import type { Collection } from "../transcripts/collect.ts";
import type { MemoryFormat, Note } from "../transcripts/memories/memory-format.ts";

export interface Migrated {
  path: string;
  format: string;
  /** The notes that it holds, and how many of them were new. */
  notes: number;
  added: number;
}

interface Placed extends Note {
  id: string;
  /** Shared by every version of the note. */
  trigger: string;
  /** Shared by all the notes of its folder. */
  folderTrigger: string;
}

/** Ids follow from the content, so a second migration, or a teammate's, adds nothing. */
function idOf(format: MemoryFormat, { text, extra }: Pick<Note, "text" | "extra">): string {
  return fingerprint(JSON.stringify([format.name, text, extra])).slice(0, 10);
}

const folderTriggerOf = (folder: string): string => `migrated-from:${fingerprint(resolve(folder))}`;

function place(note: Note, format: MemoryFormat, folder: string, file: string): Placed {
  const trigger = `migrated:${fingerprint(`${format.name} ${file} ${note.key}`)}`;
  return { ...note, id: idOf(format, note), trigger, folderTrigger: folderTriggerOf(folder) };
}

function save(store: Store, note: Placed, source: { host: string; step: string }, present: Set<string>): void {
  const { id, kind, text, created, extra, trigger, folderTrigger } = note;
  const earlier = [...recordsByTriggers(store, [trigger])].filter((record) => !present.has(record.id));
  // Without a hash: nobody knows which content the note was written about.
  const paths = [...new Set(note.paths?.flatMap((path) => relativeTo(store.project.root, path) ?? []))].map((path) => ({
    path,
  }));
  const supersedes = earlier.map((record) => record.id);
  saveRecord(
    store,
    { id, kind, basis: "claimed", text, created, source, paths, supersedes, triggers: [trigger, folderTrigger], extra },
    { scope: note.personal ? "personal" : "project" },
  );
}

/** Removes the copies of notes that a host has dropped. A copy that the user has edited, pinned, shared or archived stays. */
function removeDropped(store: Store, format: MemoryFormat, folder: string, notes: Placed[]): void {
  const present = new Set(notes.flatMap(({ id, trigger }) => [id, trigger]));
  for (const record of [...recordsByTriggers(store, [folderTriggerOf(folder)])]) {
    const { id, text, triggers, basis, pinned, shared, archived } = record;
    const isUntouched = id === idOf(format, { text }) && basis === "claimed" && !pinned && !shared && !archived;
    if (!isUntouched || [id, ...triggers].some((key) => present.has(key))) continue;
    for (const { place, file } of filesOf(store, id)) {
      putFile(store.project, join(place.folder, file), undefined);
      indexFile(store, place, file);
    }
  }
}

/** Copies what another tool's memory asserts into local records, as claims. The source is only read. */
export function migrate(store: Store, collection: Collection, dryRun: boolean): Migrated[] {
  const isKnown = ({ id, trigger }: Placed): boolean =>
    forgottenIds(store).has(id) || forgottenIds(store).has(trigger) || findRecord(store, id) !== undefined;
  return [...collection.memories].flatMap(([folder, format]) => {
    const skippedBefore = collection.skipped.length;
    const all: Placed[] = [];
    let added = 0;
    for (const file of collection.attempt(folder, () => format.files(folder)) ?? []) {
      const name = toSlashes(relative(folder, file));
      const read = collection.attempt(file, () => format.read(file, collection.roots)) ?? [];
      const notes = read.map((note) => place(note, format, folder, name));
      const present = new Set(notes.map(({ id }) => id));
      all.push(...notes);
      for (const note of notes) {
        if (isKnown(note)) continue;
        collection.attempt(file, () => {
          if (!dryRun) save(store, note, { host: format.name, step: name }, present);
          added++;
        });
      }
    }
    if (format.host && !dryRun && collection.skipped.length === skippedBefore)
      removeDropped(store, format, folder, all);
    return format.host && all.length === 0 ? [] : { path: folder, format: format.name, notes: all.length, added };
  });
}
