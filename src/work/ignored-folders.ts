import type { Stats } from "node:fs";
import { basename, join } from "node:path";
import type { Deadline } from "../project/deadline.ts";
import { codeOf } from "../project/errors.ts";
import { listFolder, lstatOf } from "../project/files.ts";

// Git does not look into an ignored folder or a clone within the tree, yet a check may depend on what is there.

/** No check depends on logs, reports, scratch files or what other tools keep for themselves. */
const LEFTOVER =
  /^(?:\.(?!venv$|env|package-lock|prisma$).*|__pycache__|logs?|te?mp|cache|coverage|htmlcov|(?:.*[-_])?(?:reports?|results))$|\.(?:log|out|pid|md|pyc|tgz|tsbuildinfo|(?:db|sqlite3?)(?:-\w+)?)$|~$/;

/** Past this many entries, no further folder is opened. Those nearest to the top come first: in `node_modules`, the packages. */
const MAX_ENTRIES = 1_000;
const MAX_ENTRIES_OF_ONE_FOLDER = 3_000;

export function isLeftover(path: string): boolean {
  const [first = ""] = path.split("/");
  return LEFTOVER.test(basename(path)) || (first.startsWith(".") && LEFTOVER.test(first));
}

/** A sandbox puts an empty read-only file, or a device, in the place of each file that it protects. */
export function isStub(stats: Stats | undefined): boolean {
  if (!stats) return false;
  return stats.isCharacterDevice() || (stats.isFile() && stats.size === 0 && (stats.mode & 0o222) === 0);
}

export interface Touched {
  time: number;
  isFolder: boolean;
}

function entriesOf(folder: string): string[] {
  try {
    return listFolder(folder);
  } catch (error) {
    // Such as a container's volume, which the user's checks cannot read either.
    if (codeOf(error) === "EACCES" || codeOf(error) === "EPERM") return [];
    throw error;
  }
}

/** What has changed in a folder since a time. A deletion shows in the folder above. Undefined when time ran out. */
export function touchedSince(folder: string, since: number, deadline: Deadline): Touched[] | undefined {
  const touched: Touched[] = [];
  const paths = [folder];
  for (const path of paths) {
    if (deadline() <= 0) return undefined;
    const stats = lstatOf(path);
    if (!stats || isStub(stats)) continue;
    const names = stats.isDirectory() && paths.length < MAX_ENTRIES ? entriesOf(path) : [];
    // A worktree, whose `.git` is a file, is another agent's copy of the code.
    const isRepository = names.includes(".git");
    if (isRepository && !lstatOf(join(path, ".git"))?.isDirectory()) continue;
    if (Math.floor(stats.ctimeMs) > since) touched.push({ time: stats.ctimeMs, isFolder: stats.isDirectory() });
    // A clone's reflog shows a pull or a checkout, however deep the files that it changed.
    if (isRepository) paths.push(join(path, ".git/logs/HEAD"));
    for (const name of names.slice(0, MAX_ENTRIES_OF_ONE_FOLDER))
      if (!LEFTOVER.test(name)) paths.push(`${path}/${name}`);
  }
  return touched;
}
