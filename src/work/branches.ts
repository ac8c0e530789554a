import { join } from "node:path";
import type { Deadline } from "../project/deadline.ts";
import { readText } from "../project/files.ts";
import { askGit } from "../project/git.ts";
import type { Project } from "../project/project.ts";
import { currentBranch, type Move, mayHaveSwitchedAfter, reflogOf } from "../project/refs.ts";

// Git's reflogs say where a branch came from and what was merged into it.

const MOST = { merges: 40, mergedCommits: 1_000 };

/** The branch that is being worked on. A rebase detaches HEAD without leaving it. */
export function branchAtWork(project: Project): string | undefined {
  const rebased = (): string | undefined =>
    project.gitDir && readText(join(project.gitDir, "rebase-merge/head-name"))?.match(/^refs\/heads\/(.+)/)?.[1];
  return currentBranch(project) ?? rebased();
}

/** The branch that a task or a handoff is filed under: "HEAD" when that is detached, and none without git. */
export function placeOfWork(project: Project): string | undefined {
  return project.gitDir && (branchAtWork(project) ?? "HEAD");
}

/** On a trunk, one piece of work says little about the next. Any other branch is made for one. */
export function isTrunk(branch: string | undefined): boolean {
  return branch === undefined || /^(?:main|master|trunk|dev|develop|development|next|HEAD)$/.test(branch);
}

/** Whether the branch, or else this tree, has had a commit after that time, when it stood on `head`. A reflog counts whole seconds. */
export function hasMovedSince(project: Project, branch: string | undefined, time: string, head?: string): boolean {
  return reflogOf(project, branch).some(
    ({ message, timeMs, to }) => to !== head && message.startsWith("commit") && timeMs + 1000 > Date.parse(time),
  );
}

const CHECKOUT = /^checkout: moving from (\S+) to (\S+)$/;

/** The branch that was checked out at that time, if it has been left since. */
export function branchLeftAfter(project: Project, time: string): string | undefined {
  const timeMs = Date.parse(time);
  if (!mayHaveSwitchedAfter(project, timeMs)) return undefined;
  const checkouts = reflogOf(project).filter(({ message }) => CHECKOUT.test(message));
  const first =
    checkouts.find((move) => move.timeMs > timeMs) ?? checkouts.findLast((move) => move.timeMs + 1000 > timeMs);
  return first && CHECKOUT.exec(first.message)?.[1];
}

/** The last commit made on a branch. A deleted branch takes its reflog with it, but HEAD's still shows its commits. */
function lastOwnCommit(project: Project, branch: string): string | undefined {
  const isOwn = ({ message }: Move): boolean =>
    /^(?:commit|cherry-pick|revert|rebase.*\((?:finish|pick)\))/.test(message);
  const own = reflogOf(project, branch);
  if (own.length > 0) return own.findLast(isOwn)?.to;
  let checkedOut: string | undefined;
  let last: string | undefined;
  for (const move of reflogOf(project)) {
    checkedOut = CHECKOUT.exec(move.message)?.[2] ?? checkedOut;
    if (checkedOut === branch && isOwn(move)) last = move.to;
  }
  return last;
}

/** How the checked-out branch relates to the others. */
export interface Lineage {
  /** Whether the branch was renamed to this one, or its commits were merged here after that time. */
  absorbed(branch: string, since: string): boolean;
  /** Whether this branch was created after that time. */
  createdAfter(time: string): boolean;
  /** Whether this branch was created from that one after that time. */
  forkedFrom(branch: string, time: string): boolean;
  /** The commit at which it was created. */
  createdFrom(): string | undefined;
}

export function lineageOf(project: Project, current: string, deadline: Deadline): Lineage {
  let log: Move[] | undefined;
  const moves = (): Move[] => {
    log ??= reflogOf(project, current);
    return log;
  };
  // A reflog counts whole seconds.
  const isAfter = (move: Move, time: string): boolean => move.timeMs + 1000 > Date.parse(time);
  const merges = (): Move[] =>
    moves()
      .filter(({ message }) => /^(?:merge|pull|rebase|reset|commit \(merge\))/.test(message))
      .slice(-MOST.merges);
  let arrivals: string | undefined;
  return {
    absorbed(branch, since) {
      if (moves().some(({ message }) => message.startsWith(`Branch: renamed refs/heads/${branch} to `))) return true;
      const commit = merges().some((move) => isAfter(move, since)) && lastOwnCommit(project, branch);
      if (!commit) return false;
      // What this branch had before its merges, it inherited: work on main is not a feature branch's.
      const args = ["rev-list", `--max-count=${MOST.mergedCommits}`, `${merges()[0]?.from}..HEAD`];
      arrivals ??= askGit(project.root, args, { timeoutMs: deadline() }) ?? "";
      return arrivals.includes(commit);
    },
    forkedFrom(branch, time) {
      const creation = moves().find((move) => move.message.startsWith("branch: Created") && isAfter(move, time));
      const arrival = creation && reflogOf(project).find(({ message }) => CHECKOUT.exec(message)?.[2] === current);
      const isFromHead =
        /from HEAD$/.test(creation?.message ?? "") && CHECKOUT.exec(arrival?.message ?? "")?.[1] === branch;
      return isFromHead || creation?.message.endsWith(` from ${branch}`) === true;
    },
    createdFrom: () => moves().find((move) => move.message.startsWith("branch: Created"))?.to,
    createdAfter: (time) => moves().some((move) => move.message.startsWith("branch: Created") && isAfter(move, time)),
  };
}
