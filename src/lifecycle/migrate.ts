import { relative } from "node:path";
import { forgottenIds } from "../memory/forgotten.ts";
import { findRecord, recordsByTriggers } from "../memory/records.ts";
import { saveRecord } from "../memory/save.ts";
import type { Store } from "../memory/store.ts";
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
}

/** Ids follow from the content, so a second migration, or a teammate's, adds nothing. */
function place(note: Note, format: MemoryFormat, file: string): Placed {
  const id = fingerprint(JSON.stringify([format.name, note.text, note.extra])).slice(0, 10);
  return { ...note, id, trigger: `migrated:${fingerprint(`${format.name} ${file} ${note.key}`)}` };
}

function save(store: Store, note: Placed, source: { host: string; step: string }, present: Set<string>): void {
  const { id, kind, text, created, extra, trigger } = note;
  const earlier = [...recordsByTriggers(store, [trigger])].filter((record) => !present.has(record.id));
  // Without a hash: nobody knows which content the note was written about.
  const paths = [...new Set(note.paths?.flatMap((path) => relativeTo(store.project.root, path) ?? []))].map((path) => ({
    path,
  }));
  const supersedes = earlier.map((record) => record.id);
  saveRecord(
    store,
    { id, kind, basis: "claimed", text, created, source, paths, supersedes, triggers: [trigger], extra },
    { scope: note.personal ? "personal" : "project" },
  );
}

/** Copies what another tool's memory asserts into local records, as claims. The source is only read. */
export function migrate(store: Store, collection: Collection, dryRun: boolean): Migrated[] {
  const isKnown = ({ id, trigger }: Placed): boolean =>
    forgottenIds(store).has(id) || forgottenIds(store).has(trigger) || findRecord(store, id) !== undefined;
  return [...collection.memories].map(([folder, format]) => {
    const result = { path: folder, format: format.name, notes: 0, added: 0 };
    for (const file of format.files(folder)) {
      const name = toSlashes(relative(folder, file));
      const notes = (collection.attempt(file, () => format.read(file)) ?? []).map((note) => place(note, format, name));
      const present = new Set(notes.map(({ id }) => id));
      result.notes += notes.length;
      for (const note of notes) {
        if (isKnown(note)) continue;
        collection.attempt(file, () => {
          if (!dryRun) save(store, note, { host: format.name, step: name }, present);
          result.added++;
        });
      }
    }
    return result;
  });
}
