import { linkSync, statSync, unlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { codeOf } from "./errors.ts";
import { readText } from "./files.ts";
import { localFolder, type Project } from "./project.ts";

/** Process ids are reused, so a lock this old is abandoned whatever its id says. */
const ABANDONED_AFTER_MS = 6 * 3600_000;

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

function isHeld(file: string): boolean {
  const takenAt = statSync(file, { throwIfNoEntry: false })?.mtimeMs;
  return takenAt !== undefined && Date.now() - takenAt < ABANDONED_AFTER_MS && isRunning(Number(readText(file)));
}

/** Not `rmSync`, whose first use costs a hook a millisecond. */
function remove(file: string): void {
  try {
    unlinkSync(file);
  } catch (error) {
    if (codeOf(error) !== "ENOENT") throw error;
  }
}

export function isLocked(project: Project, name: string): boolean {
  return isHeld(join(project.writableDir, "locks", name));
}

/** Takes a lock that keeps workers from piling up, and returns its release. A dead holder's lock is taken over. */
export function tryLock(project: Project, name: string): (() => void) | undefined {
  const file = join(localFolder(project, "locks"), name);
  const claim = `${file}.${process.pid}`;
  // Linking a finished file means that no one ever reads a lock without its id.
  writeFileSync(claim, String(process.pid));
  try {
    const holder = readText(file);
    // It may have changed hands meanwhile.
    if (holder !== undefined && !isHeld(file) && readText(file) === holder) remove(file);
    linkSync(claim, file);
    return () => remove(file);
  } catch (error) {
    if (codeOf(error) === "EEXIST") return undefined;
    throw error;
  } finally {
    remove(claim);
  }
}
