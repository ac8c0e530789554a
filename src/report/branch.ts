import { lstatSync } from "node:fs";
import { join, posix } from "node:path";
import { SKILL_FILE, shelfFolder } from "../learning/skills/folders.ts";
import { parseSkill } from "../learning/skills/format.ts";
import { ARCHIVE_FOLDER, treeFolder } from "../memory/places.ts";
import type { Kind } from "../memory/record.ts";
import { parseRecord } from "../memory/record-format.ts";
import type { Store } from "../memory/store.ts";
import { CarryoverError, messageOf } from "../project/errors.ts";
import { readText } from "../project/files.ts";
import { askGit, git } from "../project/git.ts";
import { type Project, projectPath } from "../project/project.ts";

export interface MemoryChange {
  change: "added" | "changed" | "archived" | "removed";
  file: string;
  /** False while the change is only in the working tree, where a pull request does not see it. */
  committed: boolean;
  kind: Kind | "skill";
  /** A record's text, or a skill's name and description. */
  text: string;
  basis?: string;
  /** The ids of the records that it replaces. */
  supersedes: string[];
}

export interface BranchReport {
  since: string;
  /** The commit at which this branch left `since`. */
  base: string;
  changes: MemoryChange[];
  /** Changed files that cannot be read as a record or a skill. */
  broken: { file: string; problem: string }[];
}

const CHANGE_OF_STATUS: Record<string, MemoryChange["change"]> = { A: "added", D: "removed" };

function baseOf({ root, gitDir }: Project, since: string): string {
  if (!gitDir) throw new CarryoverError("USAGE", "--since compares git branches, and this folder is not in git.");
  const commit = askGit(root, ["rev-parse", "--verify", "--end-of-options", `${since}^{commit}`])?.trim();
  if (!commit)
    throw new CarryoverError(
      "NOT_FOUND",
      `Git knows no "${since}". Give a branch, a tag or a commit, such as origin/main.`,
    );
  const base = askGit(root, ["merge-base", commit, "HEAD"])?.trim();
  if (base) return base;
  const remedy = "In a shallow clone, run: git fetch --unshallow";
  throw new CarryoverError("GIT_FAILED", `"${since}" shares no history with this branch. ${remedy}`);
}

/** How each file under these folders differs between a commit and the working tree. */
function changedFiles(root: string, commit: string, folders: string[]): Map<string, MemoryChange["change"]> {
  const list = (...args: string[]): string => git(root, [...args, "-z", "--", ...folders]);
  const untracked = list("ls-files", "--others", "--exclude-standard").split("\0").filter(Boolean);
  const tracked = list("diff", "--name-status", "--no-renames", commit).matchAll(/(\w)\0([^\0]+)\0/g);
  return new Map([
    ...[...tracked].map(([, status = "", file = ""]) => [file, CHANGE_OF_STATUS[status] ?? "changed"] as const),
    ...untracked.map((file) => [file, "added"] as const),
  ]);
}

function summaryOf(file: string, source: string): Pick<MemoryChange, "kind" | "text" | "basis" | "supersedes"> {
  if (posix.basename(file) !== SKILL_FILE) {
    const { kind, text, basis, supersedes } = parseRecord(source, "");
    return { kind, text, basis, supersedes };
  }
  const { name, description, basis } = parseSkill(source, posix.basename(posix.dirname(file)));
  return { kind: "skill", text: `${name}: ${description}`, basis, supersedes: [] };
}

/** The memory that this branch adds to `since`. It reads only files that git carries, so it is fit to publish. */
export function reportBranch({ project }: Store, { since }: { since: string }): BranchReport {
  const { root } = project;
  const base = baseOf(project, since);
  const records = projectPath(project, treeFolder(project));
  const folders = [records, projectPath(project, shelfFolder(project, "tree"))];
  const [files, uncommitted] = [changedFiles(root, base, folders), changedFiles(root, "HEAD", folders)];
  const archive = `${records}/${ARCHIVE_FOLDER}`;
  const isMemory = (file: string): boolean =>
    file.startsWith(records) ? /(?<!\/readme)\.md$/i.test(file) : posix.basename(file) === SKILL_FILE;

  const result: BranchReport = { since, base, changes: [], broken: [] };
  for (const [file, change] of [...files].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const isGone = change === "removed";
    if (!isMemory(file) || (isGone && files.get(file.replace(records, archive)) === "added")) continue;
    // A link could lead to any private file.
    if (!isGone && !lstatSync(join(root, file)).isFile()) continue;
    try {
      const source = isGone ? git(root, ["cat-file", "blob", `${base}:${file}`]) : (readText(join(root, file)) ?? "");
      result.changes.push({
        change: !isGone && file.startsWith(`${archive}/`) ? "archived" : change,
        file,
        committed: !uncommitted.has(file),
        ...summaryOf(file, source),
      });
    } catch (error) {
      if (!isGone) result.broken.push({ file, problem: messageOf(error) });
    }
  }
  return result;
}
