// A store inside the working tree can arrive with an archive or a clone. Its records would pass as the user's own
// words, and its journals as what this machine saw. So each such store is sealed with marks that no sender can know.
import { existsSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { readText, statOf } from "./files.ts";
import { fingerprint } from "./text.ts";

const SEAL_FILE = "seal";
const SAME_MOMENT_MS = 2_000;

/** Stays the same for this user on this machine, and can be worked out in a sandbox that allows no writes. */
export function userMark(): string {
  return fingerprint(`${homedir()} ${statOf(homedir())?.ino}`);
}

/** The user's mark holds for a copy that they make, and the folder's own for a container that mounts it. */
function marksOf(folder: string): string[] {
  return [userMark(), fingerprint(`${statOf(folder)?.ino}`)];
}

export function sealStore(folder: string): void {
  const file = join(folder, SEAL_FILE);
  if (!existsSync(file)) writeFileSync(file, `${marksOf(folder).join("\n")}\n`);
}

export function isForeignStore(folder: string): boolean {
  const stats = statOf(folder);
  if (!stats?.isDirectory()) return false;
  const seal = readText(join(folder, SEAL_FILE));
  if (seal) return !marksOf(folder).some((mark) => seal.includes(mark));
  // The first release sealed nothing, but made the folder private. Unpacking that restores modes also sets times back.
  const { ctimeMs, mtimeMs } = statOf(join(folder, ".gitignore")) ?? stats;
  const isPrivate = process.platform === "win32" || (stats.mode & 0o077) === 0;
  return !isPrivate || Math.abs(ctimeMs - mtimeMs) > SAME_MOMENT_MS;
}
