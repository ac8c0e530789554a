import { resolve } from "node:path";
import { readBytes } from "../project/files.ts";
import { asArray, asObject, asString, type JsonObject } from "../project/json.ts";
import { argumentsOf } from "../transcripts/calls/tools.ts";

const OLD_TEXT = ["old_string", "oldString", "old_str", "oldText"];
const NEW_TEXT = ["new_string", "newString", "new_str", "newText", "new_source", "insert_text"];
const WHOLE_FILE = ["content", "contents", "file_text"];
const PATCH = ["input", "patchText", "patch", "command"];

const textAt = (input: JsonObject, keys: string[]): string | undefined =>
  keys.map((key) => asString(input[key])).find((text) => text !== undefined);

/** The lines of `after` that `before` lacks. A line that is there once more than it was counts as new. */
function newLines(before: string, after: string): string[] {
  const unmatched = new Map<string, number>();
  for (const line of before.split(/\r?\n/)) unmatched.set(line, (unmatched.get(line) ?? 0) + 1);
  return after.split(/\r?\n/).filter((line) => {
    const left = unmatched.get(line) ?? 0;
    unmatched.set(line, left - 1);
    return left <= 0 && line !== "";
  });
}

function addedByPatch(patch: string): Map<string, string[]> {
  const added = new Map<string, string[]>();
  let lines: string[] = [];
  for (const line of patch.split(/\r?\n/)) {
    const path = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)/.exec(line)?.[1]?.trim();
    if (path) {
      lines = added.get(path) ?? [];
      added.set(path, lines);
    } else if (line.startsWith("+")) {
      lines.push(line.slice(1));
    }
  }
  return added;
}

function addedByReplacement(input: JsonObject, file: string): string[] {
  const whole = textAt(input, WHOLE_FILE);
  if (whole !== undefined) return newLines(readBytes(file, 0).toString(), whole);
  return [input, ...asArray(input.edits).map(asObject)].flatMap((change) =>
    newLines(textAt(change, OLD_TEXT) ?? "", textAt(change, NEW_TEXT) ?? ""),
  );
}

/**
 * The lines that an edit, which has not happened yet, would add to each of its paths. Unlike the diff in the journal,
 * this is never cut short, and it leaves out what a file that is written anew holds already.
 */
export function addedText(toolInput: unknown, paths: readonly string[], cwd: string): Record<string, string> {
  const input = argumentsOf(toolInput);
  const patched = addedByPatch(textAt(input, PATCH) ?? "");
  return Object.fromEntries(
    paths.map((path) => [path, (patched.get(path) ?? addedByReplacement(input, resolve(cwd, path))).join("\n")]),
  );
}
