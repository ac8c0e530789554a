import { join } from "node:path";
import { writeText } from "../project/files.ts";
import { splitLines } from "./markdown.ts";

/** Replaces the lines from `start` up to `end`, counted from 0. Lines keep their endings. */
export interface Edit {
  start: number;
  end: number;
  added: string[];
}

export interface FileChange {
  /** Relative to the root. */
  path: string;
  /** Absent for a new file. */
  before?: string;
  /** In order, and apart from each other. */
  edits: Edit[];
}

const CONTEXT_LINES = 3;

function marked(mark: string, lines: readonly string[]): string {
  return lines.map((line) => mark + (line.endsWith("\n") ? line : `${line}\n\\ No newline at end of file\n`)).join("");
}

/** Edits whose context would overlap share a hunk. */
function hunksOf(edits: readonly Edit[]): Edit[][] {
  const hunks: Edit[][] = [];
  let end = Number.NEGATIVE_INFINITY;
  for (const edit of edits) {
    if (edit.start - end > 2 * CONTEXT_LINES) hunks.push([]);
    hunks.at(-1)?.push(edit);
    end = edit.end;
  }
  return hunks;
}

/** A patch for `git apply`. It is written from the edits: finding them again by diffing a huge file takes seconds. */
export function patchOf({ path, before, edits }: FileChange): string {
  const lines = splitLines(before ?? "");
  let patch = `--- ${before === undefined ? "/dev/null" : `a/${path}`}\n+++ b/${path}\n`;
  let shift = 0;
  for (const hunk of hunksOf(edits)) {
    const from = Math.max(0, (hunk[0]?.start ?? 0) - CONTEXT_LINES);
    let [body, at, growth] = ["", from, 0];
    for (const { start, end, added } of hunk) {
      body += marked(" ", lines.slice(at, start)) + marked("-", lines.slice(start, end)) + marked("+", added);
      growth += added.length - (end - start);
      at = end;
    }
    const after = lines.slice(at, at + CONTEXT_LINES);
    const length = at + after.length - from;
    patch += `@@ -${length ? from + 1 : 0},${length} +${from + shift + 1},${length + growth} @@\n${body}${marked(" ", after)}`;
    shift += growth;
  }
  return patch;
}

export function applyChange(root: string, { path, before = "", edits }: FileChange): void {
  const lines = splitLines(before);
  for (const { start, end, added } of edits.toReversed()) lines.splice(start, end - start, added.join(""));
  writeText(join(root, path), lines.join(""));
}
