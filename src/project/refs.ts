// Branches and their history. Reading git's files costs a hook less than starting git, so git is asked only where
// the repository keeps its references in a reftable.
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { readBytes, readText, statOf } from "./files.ts";
import { askGit } from "./git.ts";
import type { Project } from "./project.ts";

/** One line of a reflog. */
export interface Move {
  from: string;
  to: string;
  timeMs: number;
  message: string;
}

const REFLOG_TAIL_BYTES = 128 * 1024;
const MOST_MOVES = 800;
const TIMEOUT_MS = 2_000;

function commonFile(project: Project, ...parts: string[]): string {
  return join(dirname(project.localDir), ...parts);
}

function hasReftable(project: Project): boolean {
  return existsSync(commonFile(project, "reftable"));
}

/** The checked-out branch; undefined on a detached HEAD and without git. */
export function currentBranch(project: Project): string | undefined {
  if (!project.gitDir) return undefined;
  const head = hasReftable(project)
    ? askGit(project.root, ["symbolic-ref", "--quiet", "HEAD"], { timeoutMs: TIMEOUT_MS })
    : readText(join(project.gitDir, "HEAD"));
  return head?.match(/^(?:ref: )?refs\/heads\/(.+)/)?.[1];
}

export function branchExists(project: Project, branch: string): boolean {
  const ref = `refs/heads/${branch}`;
  if (hasReftable(project))
    return askGit(project.root, ["show-ref", "--verify", ref], { timeoutMs: TIMEOUT_MS }) !== undefined;
  return (
    existsSync(commonFile(project, ref)) || Boolean(readText(commonFile(project, "packed-refs"))?.includes(` ${ref}\n`))
  );
}

/** The main worktree has no name. */
export function worktreeExists(project: Project, name: string | undefined): boolean {
  return !name || existsSync(commonFile(project, "worktrees", name));
}

function askReflog({ root }: Project, ref: string): Move[] {
  const args = ["log", "--walk-reflogs", `-${MOST_MOVES}`, "--no-show-signature", "--date=unix", "--format=%H %gd %gs"];
  const listing = askGit(root, [...args, ref, "--"], { timeoutMs: TIMEOUT_MS }) ?? "";
  const lines = [...listing.matchAll(/^(\w+) \S*@\{(\d+)\} (.*)$/gm)].reverse();
  return lines.map(([, to = "", seconds, message = ""], index) => ({
    from: lines[index - 1]?.[1] ?? to,
    to,
    timeMs: Number(seconds) * 1000,
    message,
  }));
}

/** The latest moves of a branch, or else of HEAD, oldest first. */
export function reflogOf(project: Project, branch?: string): Move[] {
  if (!project.gitDir) return [];
  const ref = branch === undefined ? "HEAD" : `refs/heads/${branch}`;
  if (hasReftable(project)) return askReflog(project, ref);
  const file = branch === undefined ? join(project.gitDir, "logs", ref) : commonFile(project, "logs", ref);
  const lines = readBytes(file, -REFLOG_TAIL_BYTES).toString();
  return [...lines.matchAll(/^([0-9a-f]{40,64}) ([0-9a-f]{40,64}) [^\t\n]*> (\d+) \S+\t(.*)$/gm)].map(
    ([, from = "", to = "", seconds, message = ""]) => ({ from, to, timeMs: Number(seconds) * 1000, message }),
  );
}

/** Whether a checkout may have come after that time. A file's time is finer than the reflog's whole seconds. */
export function mayHaveSwitchedAfter(project: Project, timeMs: number): boolean {
  if (!project.gitDir) return false;
  const isReftable = hasReftable(project);
  const stats = statOf(join(project.gitDir, isReftable ? "reftable/tables.list" : "HEAD"));
  if (!stats || Math.floor(stats.mtimeMs) <= timeMs) return false;
  if (!isReftable) return true;
  // Only a checkout changes the file HEAD, but a commit changes a reftable too.
  return reflogOf(project).some(
    (move, index, all) => move.message.startsWith("checkout:") && (move.timeMs > timeMs || index === all.length - 1),
  );
}
