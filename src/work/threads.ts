import type { Store } from "../memory/store.ts";
import { DAY_MS } from "../project/dates.ts";
import { belongingOf } from "./belonging.ts";
import type { TreeNow } from "./checks/validation.ts";
import { filesOfEpisode, openSteps } from "./episode.ts";
import { type PastEpisode, pastEpisode, selectEpisodes } from "./episodes.ts";
import { type Handoff, recentHandoffs } from "./handoffs.ts";
import { findSession } from "./sessions.ts";
import { findTask, isOpen, readTasks, type Task } from "./tasks.ts";
import { type Constraint, withConstraints } from "./words/constraints.ts";
import { sharesSubject, subjectOf } from "./words/goal.ts";

/** One line of work, from whichever sources tell of it. */
export interface Thread {
  task?: Task;
  handoff?: Handoff;
  /** Oldest first. */
  episodes: PastEpisode[];
  lastAt: string;
  /** Something is known to be left to do. */
  open: boolean;
}

const MOST = { tasks: 30, episodes: 12, fromOtherBranches: 8 };

/** Work without a task lapses once other work is this much newer. The clock plays no part, so a brief is stable. */
const LAPSE_DAYS = { session: 14, handoff: 45 };

export function goalOf({ task, handoff, episodes }: Thread): string | undefined {
  return task?.goal ?? handoff?.goal ?? episodes.find(({ goal }) => goal)?.goal;
}

/** The files that its sessions changed. */
export function editedIn({ episodes }: Thread): string[] {
  return [...new Set(episodes.flatMap(filesOfEpisode))];
}

export function hasUncommitted(thread: Thread, { snapshot }: TreeNow): boolean {
  return editedIn(thread).some((path) => snapshot?.dirty[path] !== undefined);
}

/** What the user ruled out for it, and has not allowed again in a later session. */
export function constraintsOf({ episodes, handoff }: Thread): Constraint[] {
  const handedOn = (handoff?.protected ?? []).map((path) => ({ text: `do not edit ${path}`, paths: [path] }));
  const isOwnHandoff = episodes.some(({ session }) => session === handoff?.session);
  return episodes.reduce<Constraint[]>(
    (earlier, { constraints, permissions }) => withConstraints(earlier, constraints, permissions),
    isOwnHandoff ? [] : handedOn,
  );
}

/** Whether a request is about this work. */
export function isAbout({ task, handoff, episodes }: Thread, request: string): boolean {
  const subject = subjectOf(request);
  const texts = [
    task?.goal,
    task?.next,
    handoff?.goal,
    handoff?.summary,
    handoff?.next,
    ...episodes.map(({ goal }) => goal),
  ];
  return texts.some((text) => text && sharesSubject(subject, subjectOf(text)));
}

/** What a shell was seen to change is another agent's work, if that one edited it with a tool at the time. */
function withoutOthersEdits(episode: PastEpisode, all: readonly PastEpisode[]): PastEpisode {
  const others = all.filter(
    ({ session, worktree, startedAt, lastAt }) =>
      session !== episode.session &&
      worktree === episode.worktree &&
      startedAt <= episode.lastAt &&
      lastAt >= episode.startedAt,
  );
  return { ...episode, noticed: episode.noticed.filter((path) => !others.some(({ edited }) => edited.includes(path))) };
}

/** The work that an episode carries on. */
function threadFor(episode: PastEpisode, threads: readonly Thread[]): Thread | undefined {
  const files = filesOfEpisode(episode);
  const begun = threads.filter(({ task, handoff, episodes }) =>
    [task?.created, handoff?.created, episodes[0]?.startedAt].some(
      (time) => time !== undefined && time <= episode.lastAt,
    ),
  );
  const isItsOwn = ({ handoff }: Thread): boolean =>
    handoff?.session === episode.session && handoff.episode === episode.number;
  // An agent that starts a task is naming what it was asked to do.
  const startedIt = ({ task }: Thread): boolean => task !== undefined && task.created >= episode.startedAt;
  const own = threads.find(isItsOwn) ?? begun.find(startedIt);
  if (own) return own;
  const { goal } = episode;
  if (goal) return threads.find((thread) => isAbout(thread, goal));
  // Told only to continue, an agent takes up what was open.
  const sharesFiles = (thread: Thread): boolean =>
    [...editedIn(thread), ...(thread.task?.files ?? []), ...(thread.handoff?.files ?? [])].some((file) =>
      files.includes(file),
    );
  const latestFirst = begun.toSorted((a, b) => (a.lastAt < b.lastAt ? 1 : -1));
  return (
    latestFirst.find(sharesFiles) ??
    latestFirst.find((thread) => isUnfinished(thread, () => true)) ??
    latestFirst.find(({ task }) => !task)
  );
}

function isUnfinished({ task, handoff, episodes }: Thread, mayLinger: (episode: PastEpisode) => boolean): boolean {
  if (task) return task.status === "active" || task.status === "blocked";
  const last = episodes.at(-1);
  const isLeft =
    last !== undefined &&
    (last.midTurn || openSteps(last.plan).length > 0 || last.next !== undefined) &&
    mayLinger(last);
  if (!handoff || (last && last.startedAt > handoff.created && last.committed)) return isLeft;
  return (
    isOpen(handoff) &&
    (handoff.next !== undefined || handoff.steps.length > 0 || (isLeft && last.lastAt > handoff.created))
  );
}

export interface Work {
  /** What is open comes first, then what is newest. */
  threads: Thread[];
  /** Open tasks of other branches. */
  elsewhere: Task[];
}

/** The work on this branch. A session's own work is always there, and first. */
export function workHere(store: Store, tree: TreeNow, sessionKey?: string): Work {
  const belongs = belongingOf(store, tree);
  const tasks = readTasks(store, { limit: MOST.tasks });
  const handoffs = recentHandoffs(store).filter(belongs.handoff);
  const state = sessionKey === undefined ? undefined : findSession(store, sessionKey);
  const own = state && pastEpisode(state);
  const isOwn = (episode: PastEpisode): boolean => episode.session === own?.session && episode.number === own.number;
  const branch = belongs.branch ?? null;
  const episodes = [
    ...selectEpisodes(store, "branch is ?", [branch], MOST.episodes),
    ...selectEpisodes(store, "branch is not ?", [branch], MOST.fromOtherBranches),
  ].filter((episode) => !isOwn(episode) && belongs.episode(episode));
  if (own && (own.goal || filesOfEpisode(own).length + own.plan.length > 0)) episodes.push(own);

  const newest = Math.max(
    ...[...episodes.map(({ lastAt }) => lastAt), ...handoffs.map(({ created }) => created)].map(
      (time) => Date.parse(time) || 0,
    ),
  );
  const hasLapsed = (time: string, days: number): boolean => newest - Date.parse(time) > days * DAY_MS;
  const threads: Thread[] = tasks
    .filter(belongs.task)
    .map((task) => ({ task, episodes: [], lastAt: task.updated, open: false }));
  for (const handoff of handoffs.filter(({ created }) => !hasLapsed(created, LAPSE_DAYS.handoff))) {
    const task = findTask(store, handoff.task);
    const thread = threads.find((candidate) => candidate.task?.id === task?.id && task && !candidate.handoff);
    if (thread) Object.assign(thread, { handoff, lastAt: [handoff.created, thread.lastAt].sort()[1] });
    // A task that was closed since takes its handoff's open items with it.
    else if (!task || !isOpen(task))
      threads.push({ task, handoff, episodes: [], lastAt: handoff.created, open: false });
  }
  for (const episode of episodes.toSorted((a, b) => (a.lastAt < b.lastAt ? -1 : 1))) {
    if (hasLapsed(episode.lastAt, LAPSE_DAYS.session)) continue;
    const thread = threadFor(episode, threads) ?? { episodes: [], lastAt: "", open: false };
    if (!threads.includes(thread)) threads.push(thread);
    thread.episodes.push(withoutOthersEdits(episode, episodes));
    if (episode.lastAt > thread.lastAt) thread.lastAt = episode.lastAt;
  }

  // An interrupted session is open while it is the latest, or while its edits are uncommitted.
  const mayLinger = (episode: PastEpisode): boolean =>
    Date.parse(episode.lastAt) >= newest ||
    filesOfEpisode(episode).some((path) => tree.snapshot?.dirty[path] !== undefined);
  for (const thread of threads) thread.open = isUnfinished(thread, mayLinger);
  const rank = (thread: Thread): number =>
    thread.episodes.some(isOwn) ? 3 : thread.open ? 2 : thread.task?.status === "paused" ? 0 : 1;
  threads.sort((a, b) => rank(b) - rank(a) || (a.lastAt < b.lastAt ? 1 : -1));
  return { threads, elsewhere: tasks.filter((task) => !belongs.task(task)) };
}
