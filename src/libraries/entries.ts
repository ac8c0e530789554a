import { readdirSync, statSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { parseSkill } from "../learning/skills/format.ts";
import { MAX_RECORD_BYTES, parseRecord } from "../memory/record-format.ts";
import { CarryoverError, messageOf } from "../project/errors.ts";
import { readText } from "../project/files.ts";
import { toSlashes } from "../project/paths.ts";
import { listSome } from "../project/text.ts";
import { reasonsToReview } from "../safety/hazards.ts";

/** A record or a skill in a library. */
export interface Entry {
  file: string;
  /** All that an agent could be told from it. */
  text: string;
}

export interface EntryChange extends Entry {
  change: "added" | "changed" | "removed";
  /** Why it deserves a closer look: it adds a URL, touches credentials or skips checks. */
  hazards: string[];
}

const MOST_ENTRIES = 10_000;
const ENTRY_FILE = /^(?:memory\/(?!(?:.*\/)?readme\.md$).*\.md|skills\/[^/]+\/SKILL\.md)$/i;

function textOf(path: string, file: string): string {
  if (statSync(path).size > MAX_RECORD_BYTES) throw new Error(`It is over ${MAX_RECORD_BYTES / 1024} KB.`);
  const source = readText(path, { strict: true }) ?? "";
  if (file.startsWith("memory/")) return parseRecord(source, file).text;
  const { description, body } = parseSkill(source, basename(dirname(path)));
  return `${description}\n${body}`;
}

/** A checkout's entries by file, with their sources. One unreadable entry refuses the whole commit. */
export function readEntries(folder: string, label: string): Map<string, Entry & { source: string }> {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .flatMap((entry) => (entry.isFile() ? toSlashes(relative(folder, join(entry.parentPath, entry.name))) : []))
    .filter((file) => ENTRY_FILE.test(file));
  if (files.length > MOST_ENTRIES)
    throw new CarryoverError("TOO_LARGE", `${label} has over ${MOST_ENTRIES} entries. Split it up.`);
  const entries = new Map<string, Entry & { source: string }>();
  const problems: string[] = [];
  for (const file of files.sort()) {
    try {
      entries.set(file, { file, text: textOf(join(folder, file), file), source: readText(join(folder, file)) ?? "" });
    } catch (error) {
      problems.push(`${file} (${messageOf(error)})`);
    }
  }
  if (problems.length === 0) return entries;
  throw new CarryoverError(
    "INVALID_FILE",
    `${label} cannot be read: ${listSome(problems, 3)}. Fix that in the library, then retry.`,
  );
}

type Entries = ReturnType<typeof readEntries>;

export function changesBetween(before: Entries, after: Entries): EntryChange[] {
  const arrived = [...after.values()].flatMap(({ file, text, source }): EntryChange[] => {
    if (before.get(file)?.source === source) return [];
    return [{ file, text, change: before.has(file) ? "changed" : "added", hazards: reasonsToReview(text) }];
  });
  const gone = [...before.values()].filter(({ file }) => !after.has(file));
  return [...arrived, ...gone.map(({ file, text }): EntryChange => ({ file, text, change: "removed", hazards: [] }))];
}
