import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { redact } from "../journal/redact.ts";
import { listFolder, readText } from "../project/files.ts";
import { mapStrings, parseObject } from "../project/json.ts";
import { localFolder, type Project } from "../project/project.ts";
import { fingerprint } from "../project/text.ts";
import type { Reading } from "./reading.ts";
import { type Source, sourceName } from "./source.ts";
import type { Bookmark, Span } from "./transcript.ts";

// Bookmarks are files beside the journals, since the index may be deleted. Losing one costs only a second reading.

const FOLDER = "imports";

function fileName(source: Source): string {
  return `${fingerprint(sourceName(source))}.json`;
}

function readBookmark(project: Project, name: string): Bookmark | undefined {
  const saved = parseObject(readText(join(project.writableDir, FOLDER, name)) ?? "");
  return saved?.tally ? (saved as unknown as Bookmark) : undefined;
}

export function findBookmark(project: Project, source: Source): Bookmark | undefined {
  const name = fileName(source);
  // Most sources have none, and an error is a slow way to learn it.
  return existsSync(join(project.writableDir, FOLDER, name)) ? readBookmark(project, name) : undefined;
}

/** What a reader holds back, such as the commands that await a result, is redacted like a journal. */
function redacted(reading: Reading): Reading {
  const { open, words, notes } = reading;
  return { ...reading, ...mapStrings({ open, words, notes }, redact) };
}

export function saveBookmark(project: Project, source: Source, bookmark: Bookmark): void {
  const resume = bookmark.resume && { ...bookmark.resume, reading: redacted(bookmark.resume.reading) };
  // Not atomic, which costs several times as much: one that is torn reads as lost.
  const file = join(localFolder(project, FOLDER), fileName(source));
  writeFileSync(file, JSON.stringify({ ...bookmark, resume }), { mode: 0o600 });
}

export function importedSpans(project: Project): Span[] {
  return listFolder(join(project.writableDir, FOLDER)).flatMap((name) => readBookmark(project, name)?.span ?? []);
}
