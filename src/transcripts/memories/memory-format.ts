import { statSync } from "node:fs";
import { CarryoverError } from "../../project/errors.ts";
import { readText } from "../../project/files.ts";
import type { JsonObject } from "../../project/json.ts";
import type { Candidate } from "../format.ts";

/** Something that another tool's memory asserts. Nobody has checked it. */
export interface Note {
  /** Names its place in the source, so that a later version of it replaces this one. */
  key: string;
  kind: "fact" | "decision" | "preference" | "failure" | "recipe" | "task" | "handoff";
  text: string;
  created?: string;
  paths?: string[];
  /** It is about one person, not about the project. */
  personal?: boolean;
  /** Front matter that belongs to its kind. */
  extra?: JsonObject;
}

/** Another tool's memory folder. */
export interface MemoryFormat {
  name: string;
  title: string;
  /** The host whose agent keeps it. Such a memory is followed as it changes. */
  host?: string;
  /** `names` are the folder's entries, in lower case. */
  recognises(names: string[], folder: string): boolean;
  /** The files to read, so that a broken one costs only itself. */
  files(folder: string): string[];
  /** `roots` are the working trees, for a file that holds notes on other projects too. */
  read(file: string, roots: string[]): Note[];
  /** Where the tool would keep the memory of these working trees. */
  discover(roots: string[]): Candidate[];
}

const MOST_BYTES = 16 * 1024 * 1024;

/** A memory file's text, with plain line ends and no trailing spaces. */
export function readMemoryFile(file: string): string {
  if (statSync(file).size > MOST_BYTES) {
    throw new CarryoverError("TOO_LARGE", `It is over ${MOST_BYTES / 1024 / 1024} MB, too large for a memory file.`);
  }
  const text = readText(file, { strict: true }) ?? "";
  if (text.includes("\0")) throw new CarryoverError("INVALID_FILE", "It is not UTF-8 text. Save it as UTF-8.");
  return text
    .split(/\r\n?|\n/)
    .map((line) => line.trimEnd())
    .join("\n");
}
