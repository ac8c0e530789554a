import { closeSync, existsSync, openSync, renameSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { statOf } from "../project/files.ts";
import { localDirs, type Project } from "../project/project.ts";

// Orders the commands and edits of all sessions. A number follows the clock, in milliseconds, but never goes back with it.
// It is kept as the modification time of an empty file, because setting that needs no room on the disk.

const [LATEST, LOST] = ["order-latest", "order-lost"];

function read(project: Project, name: string): number {
  return Math.max(...localDirs(project).map((dir) => Math.round(statOf(join(dir, name))?.mtimeMs ?? -1)));
}

function write(file: string, order: number): void {
  if (!existsSync(file)) closeSync(openSync(file, "a", 0o600));
  utimesSync(file, order / 1000, order / 1000);
}

function following(project: Project): number {
  return Math.max(Date.now(), read(project, LATEST) + 1, read(project, LOST) + 1);
}

/** A number above all that this clone has given out. */
export function nextOrder(project: Project): number {
  const order = following(project);
  write(join(project.writableDir, LATEST), order);
  return order;
}

/**
 * Notes that a command or an edit is missing from the journals: one of just now, or else the one with this number.
 * It never throws, as something has gone wrong already.
 */
export function noteLoss(project: Project, order?: number): void {
  const [latest, lost] = [join(project.writableDir, LATEST), join(project.writableDir, LOST)];
  try {
    const next = following(project);
    // A full disk may have no room for a new file.
    if (order === undefined && existsSync(latest)) renameSync(latest, lost);
    write(lost, Math.max(read(project, LOST), Math.min(order ?? next, next)));
  } catch {
    // The store cannot be changed at all.
  }
}

/** Whether something that came after this number may be missing from the journals. */
export function precedesLoss(project: Project, order: number): boolean {
  return order <= read(project, LOST);
}
