import type { AccountEvent, PlanEvent, TreeSnapshot } from "../journal/event.ts";
import type { Check } from "./checks/check.ts";
import type { PullRequest } from "./landmarks.ts";
import type { Request } from "./requests.ts";
import type { Claim } from "./words/claims.ts";
import type { WrittenStep } from "./words/outline.ts";

export interface MadeClaim extends Claim {
  at: string;
  /** A run of the session bore it out when it was made. */
  supported: boolean;
}

/** The stretch of a session that is spent on one goal. A long session has several. */
export interface Episode {
  /** Its position in the session, counted from 0. */
  number: number;
  /** Its main request, in a line. Absent when the user only said "continue", and for an agent with no hooks. */
  goal?: string;
  /** The requests that led to its edits and plans, oldest first. */
  requests: Request[];
  /** The pull requests, issues and tickets that it was about. */
  references: string[];
  hostTitle?: string;
  /** What the reader made of it. */
  account?: Pick<AccountEvent, "title" | "asked" | "done" | "rejected" | "left">;
  branch?: string;
  startedAt: string;
  lastAt: string;
  /** Changed with an edit tool. */
  edited: string[];
  /** Seen to change while the session ran commands. Another agent in the same tree may have done it. */
  noticed: string[];
  /** It has edited nothing since its last commit. */
  committed: boolean;
  /** Each with the number of files that were edited for it, and whether a git hook seems to have run in it. */
  commits: { subject: string; files: number; ranHooks: boolean }[];
  pullRequest?: PullRequest;
  /** For each file that it has edited since then, a sum over the changed lines, which is 0 once they are undone. */
  uncommitted: Record<string, number>;
  /** The commit that the tree stood on when it was last seen, and those of its files that differed from that. */
  lastSeen?: { head?: string; dirty: TreeSnapshot["dirty"] };
  plan: PlanEvent["steps"];
  /** A plan in prose, with the files that each step names. `begun` once anything was edited after it. */
  written?: { heading?: string; steps: WrittenStep[]; begun: boolean };
  /** What was turned down or undone, each with the reason that was given. */
  rejected: { what: string; why?: string }[];
  /** The check that failed last, until one of its kind passes. */
  failing?: Pick<Check, "command" | "kind"> & { test?: string; message?: string; error?: string; isOutdated?: boolean };
  /** The last thing that it tried failed for a reason outside the code. */
  blocker?: string;
  /** What a compaction's summary said was left, until the turn ends. */
  leftAtCompaction?: string;
  /** The checks that passed after its last edit. */
  passed: Pick<Check, "command" | "kind" | "narrow">[];
  claims: MadeClaim[];
  closingWords?: string;
  /** Its closing words stop in the middle of a sentence. Some transcripts have no other sign of a kill. */
  brokeOff?: boolean;
  /** What its closing words say is left to do. */
  next?: string;
  /** The agent was working on it when last heard from: it is still running, or was killed. */
  midTurn: boolean;
}

const MOST = { files: 200, steps: 40 };

export function newEpisode(number: number, at: string, branch?: string): Episode {
  const lists = { edited: [], noticed: [], plan: [], passed: [], claims: [] };
  const story = { requests: [], references: [], commits: [], uncommitted: {}, rejected: [] };
  return { number, branch, startedAt: at, lastAt: at, committed: false, midTurn: false, ...lists, ...story };
}

export function withFiles(files: readonly string[], more: readonly string[]): string[] {
  return [...new Set([...files, ...more])].slice(-MOST.files);
}

export function filesOfEpisode({ edited, noticed }: Episode): string[] {
  return withFiles(edited, noticed);
}

export function withPlan(plan: Episode["plan"], { steps, partial }: PlanEvent): Episode["plan"] {
  if (!partial) return steps.slice(0, MOST.steps);
  const merged = [...plan];
  for (const step of steps) {
    const index = step.id === undefined ? -1 : merged.findIndex(({ id }) => id === step.id);
    if (index < 0) merged.push(step);
    else merged[index] = { ...step, text: step.text ?? merged[index]?.text };
  }
  return merged.slice(-MOST.steps);
}

/** The steps that are left, the one in progress first. */
export function openSteps(plan: Episode["plan"]): string[] {
  return ["active", "pending"].flatMap((status) => plan.flatMap((step) => (step.status === status && step.text) || []));
}

/** The steps of a plan in prose that are left. After a turn that edited and ended, it counts as carried out. */
export function writtenStepsLeft(episode: Episode): string[] {
  const { written, midTurn } = episode;
  if (!written || episode.plan.length > 0 || (written.begun && !midTurn)) return [];
  const files = filesOfEpisode(episode);
  const isEdited = (path: string): boolean => files.some((file) => `/${file}`.endsWith(`/${path}`));
  return written.steps.flatMap(({ title, paths }) =>
    !written.begun || (paths.length > 0 && !paths.some(isEdited)) ? title : [],
  );
}

/** Whether anything came of it. A question that was answered has an account too, but must not displace real work. */
export function hasWork(episode: Episode): boolean {
  const { plan, written, commits, pullRequest, rejected, account } = episode;
  const items = filesOfEpisode(episode).length + plan.length + commits.length + rejected.length;
  return items > 0 || Boolean(written || pullRequest || account?.left.length || account?.rejected.length);
}

/** Whether edits of its own are uncommitted. After a commit, a file that has changed again is someone else's work. */
export function hasUncommittedEdits(episode: Episode, snapshot: TreeSnapshot | undefined): boolean {
  const { lastSeen, committed } = episode;
  if (!snapshot) return false;
  const isAsLeft = (path: string): boolean => lastSeen?.dirty[path] === snapshot.dirty[path];
  const isSameCommit = !committed && (!lastSeen || lastSeen.head === snapshot.head);
  return filesOfEpisode(episode).some(
    (path) => Object.hasOwn(snapshot.dirty, path) && (isSameCommit || isAsLeft(path)),
  );
}
