// The one undo for files. Records, skills and marks are written through here, so any change to them can be taken back.
import { isUtf8 } from "node:buffer";
import {
  appendFileSync,
  closeSync,
  existsSync,
  futimesSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeSync,
} from "node:fs";
import { dirname } from "node:path";
import { CarryoverError } from "../project/errors.ts";
import { decodeText, listFolder, readBytes } from "../project/files.ts";
import type { Project } from "../project/project.ts";
import { writeUnseen } from "../project/tree-files.ts";

export interface FileChange {
  file: string;
  /** Absent where there was, or is, no file. */
  before?: string;
  after?: string;
  /** In a log, which others may append to meanwhile: the byte at which the two texts, of equal size, stand. */
  offset?: number;
}

let tracked: FileChange[] | undefined;

/** Runs `work`, which must not wait for anything, and returns its result with what it did to files. */
export function trackChanges<Result>(work: () => Result): { result: Result; changes: FileChange[] } {
  const changes: FileChange[] = [];
  tracked = changes;
  try {
    return { result: work(), changes };
  } finally {
    tracked = undefined;
  }
}

/** Keeps a byte-order mark, so that an undo restores every byte of UTF-8. UTF-16 is written back as UTF-8. */
export function exactText(file: string): string | undefined {
  const bytes = existsSync(file) ? readFileSync(file) : undefined;
  return bytes && (isUtf8(bytes) ? bytes.toString() : decodeText(bytes, { strict: true }));
}

/** Gives a file a new text. Undefined removes it, and its folder if that is left empty. */
export function putFile(project: Project, file: string, text: string | undefined): void {
  tracked?.push({ file, before: exactText(file), after: text });
  if (text !== undefined) writeUnseen(project, file, text);
  else if (existsSync(file)) {
    rmSync(file);
    if (listFolder(dirname(file)).length === 0) rmdirSync(dirname(file));
  }
}

export function renameFile(from: string, to: string): void {
  tracked?.push({ file: to, before: exactText(to), after: exactText(from) }, { file: from, before: exactText(from) });
  mkdirSync(dirname(to), { recursive: true });
  renameSync(from, to);
}

/** Adds lines to a log in one write. The leading newline closes a line that a killed writer tore. */
export function appendLines(file: string, lines: readonly string[]): void {
  const after = `\n${lines.join("\n")}\n`;
  appendFileSync(file, after, { mode: 0o600 });
  // Readers of a log pass over empty lines, so those take the place of what is undone.
  tracked?.push({
    file,
    before: "\n".repeat(Buffer.byteLength(after)),
    after,
    offset: readFileSync(file).lastIndexOf(after),
  });
}

/** Changes a stretch of a log in place. Nothing that a hook appends is lost, and the log's age stays as it was. */
export function overwrite(change: Required<FileChange>): void {
  tracked?.push(change);
  const { atime, mtime } = statSync(change.file);
  const descriptor = openSync(change.file, "r+");
  try {
    writeSync(descriptor, change.after, change.offset);
    futimesSync(descriptor, atime, mtime);
  } finally {
    closeSync(descriptor);
  }
}

/** Refuses to go on if someone has changed one of the files since. A file that is merely gone is no loss. */
export function requireUntouched(changes: readonly FileChange[]): void {
  for (const { file, offset, after = "" } of changes) {
    const now = offset === undefined ? exactText(file) : readBytes(file, offset, Buffer.byteLength(after)).toString();
    const known = changes.flatMap((one) => (one.file === file && one.offset === offset ? [one.before, one.after] : []));
    if (now === undefined || known.includes(now)) continue;
    throw new CarryoverError("REFUSED", `${file} was changed since. Undoing would lose that, so it stays as it is.`);
  }
}

/** Takes changes back: all of them, or none. */
export function undoChanges(project: Project, changes: readonly FileChange[]): void {
  requireUntouched(changes);
  for (const { file, before, after = "", offset } of changes.toReversed()) {
    if (offset === undefined) putFile(project, file, before);
    else overwrite({ file, offset, before: after, after: before ?? "" });
  }
}
