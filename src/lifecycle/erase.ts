// Takes forgotten words out of everything that this clone has stored.

import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Event } from "../journal/event.ts";
import { JOURNAL_FOLDER } from "../journal/journal.ts";
import { listSkills } from "../learning/skills/catalog.ts";
import { SKILL_FILE } from "../learning/skills/folders.ts";
import { eraseFromSkill } from "../learning/skills/format.ts";
import { setLocalKeys } from "../memory/curate.ts";
import { eraseFromEvent, unmistakable } from "../memory/erased.ts";
import { indexFile } from "../memory/record-index.ts";
import { filesOf, selectRecords } from "../memory/records.ts";
import { fileNameOf, writeRecord } from "../memory/save.ts";
import type { Store } from "../memory/store.ts";
import { exactText, overwrite, putFile } from "../memory/undo.ts";
import { type JsonObject, mapStrings, parseObject } from "../project/json.ts";
import { ERASED, erasePhrases, type Phrase } from "../text/phrases.ts";

/** Each line keeps its size and place, so step numbers hold and a running session loses nothing. */
function eraseFromLog(file: string, erase: (text: string) => string, eraseEntry: (entry: JsonObject) => object): void {
  const bytes = readFileSync(file);
  for (let offset = 0, end = 0; offset < bytes.length; offset = end + 1) {
    end = bytes.indexOf("\n", offset);
    if (end < 0) end = bytes.length;
    const before = bytes.toString("utf8", offset, end);
    const entry = before && parseObject(before);
    // A line that a killed writer tore is no longer JSON, but may hold the words.
    const erased = entry ? JSON.stringify(eraseEntry(entry)) : erase(before).replaceAll("\ufffd", "");
    if (erased === (entry ? JSON.stringify(entry) : before)) continue;
    overwrite({ file, offset, before, after: erased + " ".repeat(end - offset - Buffer.byteLength(erased)) });
  }
}

/** A brief may have cut or reworded a record, so one that told of it goes whole. */
function eraseFromStep(event: Event, phrases: readonly Phrase[], ids: readonly string[]): Event {
  const erased = eraseFromEvent(event, phrases);
  const wasTold = erased.kind === "told" && erased.ids.some((id) => ids.includes(id));
  return wasTold && erased.text.length >= Buffer.byteLength(ERASED) ? { ...erased, text: ERASED } : erased;
}

/** Tasks and handoffs repeat what the user asked for. Their files are named after their first words. */
function eraseFromWork(store: Store, erase: (text: string) => string): void {
  for (const record of [...selectRecords(store, "kind in ('task', 'handoff')")]) {
    const words = { text: record.text, extra: record.extra };
    const erased = mapStrings(words, erase);
    if (JSON.stringify(erased) === JSON.stringify(words)) continue;
    for (const { place, file } of filesOf(store, record.id)) {
      const renamed = `${dirname(file)}/${basename(fileNameOf({ ...record, ...erased }))}`.replace(/^\.\//, "");
      putFile(store.project, join(place.folder, file), undefined);
      indexFile(store, place, file);
      writeRecord(store, place, { ...record, ...erased }, renamed);
    }
  }
}

/** One message may be quoted by several records. */
function eraseFromQuotes(store: Store, erase: (text: string) => string, ids: readonly string[]): void {
  for (const { id, quotes = [] } of [...selectRecords(store, "json -> '$.quotes' is not null")]) {
    if (ids.includes(id) || quotes.every(({ text }) => erase(text) === text)) continue;
    setLocalKeys(store, id, { quotes: quotes.map((quote) => ({ ...quote, text: erase(quote.text) })) });
  }
}

/** `ids` name what was forgotten. The caller rebuilds the index. */
export function eraseEverywhere(store: Store, phrases: readonly Phrase[], ids: readonly string[]): void {
  const { project } = store;
  const erase = (text: string): string => erasePhrases(text, unmistakable(phrases));
  const eraseStrings = (data: JsonObject): JsonObject => mapStrings(data, erase);
  const rewrite = (file: string, change: (text: string) => string): void => {
    const before = exactText(file);
    const after = before && change(before);
    if (after !== before) putFile(project, file, after);
  };
  const local = readdirSync(project.localDir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  const learned = listSkills(store).filter(({ shared, origin }) => shared && origin === "here");
  for (const file of [...local, ...learned.map((skill) => skill.file)]) {
    const isJournal = basename(dirname(file)) === JOURNAL_FOLDER;
    if (isJournal) eraseFromLog(file, erase, (entry) => eraseFromStep(entry as unknown as Event, phrases, ids));
    else if (file.endsWith(".jsonl")) eraseFromLog(file, erase, eraseStrings);
    else if (basename(file) === SKILL_FILE) rewrite(file, (text) => eraseFromSkill(text, erase));
    // The files at the top are settings. One of them keeps the user's own files as they were before `init`.
    else if (file.endsWith(".json") && dirname(file) !== project.localDir) {
      rewrite(file, (text) => {
        const data = parseObject(text);
        return data && erase(text) !== text ? JSON.stringify(eraseStrings(data)) : text;
      });
    }
  }
  eraseFromWork(store, erase);
  eraseFromQuotes(store, erase, ids);
}
