import { appendFileSync, mkdirSync, renameSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { messageOf } from "../project/errors.ts";
import { readText } from "../project/files.ts";
import { parseObject } from "../project/json.ts";
import { localFolder, type Project } from "../project/project.ts";
import { fingerprint, oneLine } from "../project/text.ts";
import { userDataFolder } from "../project/user-folders.ts";
import { redact } from "./redact.ts";

/** Something that went wrong where no one was watching, kept for `status` and `doctor`. */
export interface Trouble {
  at: string;
  source: string;
  message: string;
}

const FILE = "troubles.jsonl";
const ROTATE_BYTES = 64 * 1024;

/** The second place is for when the store itself cannot be written. */
function troubleFiles(project: Project): [string, string] {
  return [join(project.localDir, FILE), join(userDataFolder(), "troubles", `${fingerprint(project.localDir)}.jsonl`)];
}

/** Never throws: it is the last thing that a failing hook does. */
export function noteTrouble(project: Project, source: string, cause: unknown): void {
  const trouble: Trouble = { at: new Date().toISOString(), source, message: oneLine(redact(messageOf(cause)), 400) };
  for (const file of troubleFiles(project)) {
    try {
      if (dirname(file) === project.writableDir) localFolder(project);
      else mkdirSync(dirname(file), { recursive: true });
      if ((statSync(file, { throwIfNoEntry: false })?.size ?? 0) > ROTATE_BYTES) renameSync(file, `${file}.old`);
      appendFileSync(file, `${JSON.stringify(trouble)}\n`);
      return;
    } catch {
      // Try the next place.
    }
  }
}

/** Oldest first. */
export function readTroubles(project: Project): Trouble[] {
  return troubleFiles(project)
    .flatMap((file) => readText(file)?.split("\n") ?? [])
    .flatMap((line) => (parseObject(line) as Trouble | undefined) ?? [])
    .sort((a, b) => a.at.localeCompare(b.at));
}

export function clearTroubles(project: Project): void {
  for (const file of troubleFiles(project)) rmSync(file, { force: true });
}
