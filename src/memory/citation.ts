// A record that was made from lines of an instruction file holds only while that file still has them.
import { join } from "node:path";
import { readText, statOf } from "../project/files.ts";
import { relativeTo } from "../project/paths.ts";
import type { MemoryRecord } from "./record.ts";
import type { Store } from "./store.ts";

const MAX_FILE_BYTES = 4 * 1024 * 1024;

/** Lines without their bullets and spacing, so that moving, renumbering or indenting them changes nothing. */
export function citedWords(text: string): string {
  const lines = text.split(/[\r\n]+/).map((line) => line.replace(/^\s*(?:[-*+]|\d+[.)])\s/, "").replace(/\s+/g, " "));
  return lines.flatMap((line) => line.trim() || []).join("\n");
}

/** Why a record's citation no longer holds; undefined while it does, or if it has none. */
export function lapseOf({ project }: Store, { extra: { cites, line } }: MemoryRecord): string | undefined {
  if (typeof cites !== "string" || typeof line !== "string") return undefined;
  const file = join(project.root, cites);
  const stats = relativeTo(project.root, file) ? statOf(file) : undefined;
  const text = stats?.isFile() && stats.size <= MAX_FILE_BYTES ? readText(file) : undefined;
  return `\n${citedWords(text ?? "")}\n`.includes(`\n${line}\n`) ? undefined : `its line is no longer in ${cites}`;
}
