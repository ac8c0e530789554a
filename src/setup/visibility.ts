import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { askGit } from "../project/git.ts";
import { type Project, withoutLinks } from "../project/project.ts";
import type { Target } from "./changes.ts";
import { markedBlock } from "./edits/block.ts";

// What git sees decides what may be written: a path of this machine goes only into a file that git ignores.

export function isTracked(root: string, path: string): boolean {
  return Boolean(askGit(root, ["ls-files", "--", withoutLinks(join(root, path))]));
}

export function isIgnored(root: string, path: string): boolean {
  return askGit(root, ["check-ignore", "-q", "--", withoutLinks(join(root, path))]) !== undefined;
}

/** Those of the paths that git ignores and does not track. */
export function ignoredAmong(root: string, paths: readonly string[]): string[] {
  return (paths.length > 0 && askGit(root, ["check-ignore", "--", ...paths])?.match(/.+/g)) || [];
}

/** Whether `git add -A` would publish a file that is already there. */
export function isExposed(project: Project, root: string, path: string): boolean {
  return project.gitDir !== undefined && existsSync(join(root, path)) && !isIgnored(root, path);
}

/** Our lines in the clone's own ignore file, which every worktree shares and which is never committed. */
export function exclusions({ localDir }: Project, hidden: string[] = [], shown: string[] = []): Target {
  const commonDir = withoutLinks(dirname(localDir));
  const file = join(commonDir, "info", "exclude");
  const pattern = (path: string): string => `/${path}`;
  const edit = markedBlock(file, { begin: "# carryover:begin", end: "# carryover:end" }, (present) =>
    [...new Set([...present, ...hidden.map(pattern)])].filter((line) => !shown.map(pattern).includes(line)),
  );
  return { file, within: commonDir, edit, hides: true };
}
