import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startWorker } from "../project/background.ts";
import { readBytes } from "../project/files.ts";
import { localFolder, type Project } from "../project/project.ts";
import { CACHE_FOLDER } from "./cache/database.ts";

const INTERVAL_MS = 10 * 60_000;
/** An agent takes in a smaller repository at a glance, and a larger one is too much to parse unasked. */
const TRACKED_FILES = { least: 20, most: 50_000 };

/** Read from the header of git's index, which costs the same at any size. */
function countTrackedFiles({ gitDir }: Project): number {
  const field = gitDir ? readBytes(join(gitDir, "index"), 8, 4) : undefined;
  return field?.length === 4 ? field.readUInt32BE() : 0;
}

/** Has a worker bring the cache up to date, unless one was started lately. */
export function warmInBackground(project: Project): void {
  const tracked = countTrackedFiles(project);
  if (tracked < TRACKED_FILES.least || tracked > TRACKED_FILES.most) return;
  const marker = join(localFolder(project, CACHE_FOLDER), `warmed-${project.worktree}`);
  const age = Date.now() - (statSync(marker, { throwIfNoEntry: false })?.mtimeMs ?? 0);
  if (Math.abs(age) < INTERVAL_MS) return;
  writeFileSync(marker, "");
  startWorker(project, "warm-map");
}
