import type { Store } from "../memory/store.ts";
import { DAY_MS } from "../project/dates.ts";
import type { Project } from "../project/project.ts";
import { type Belonging, belongingOf } from "./belonging.ts";
import { hasMovedSince, isTrunk } from "./branches.ts";
import { isUncommitted, type TreeNow } from "./checks/validation.ts";
import { type Constraint, constraintsGivenIn } from "./constraints.ts";
import { filesOfEpisode, hasUncommittedEdits, hasWork, openSteps, writtenStepsLeft } from "./episode.ts";
import { episodeKey, hasMovedOn, type PastEpisode, pastEpisode, selectEpisodes } from "./episodes.ts";
import { type Handoff, recentHandoffs } from "./handoffs.ts";
import { findSession } from "./sessions.ts";
import { dropReverted } from "./setbacks.ts";
import { findTask, isOpen, readTasks, type Task } from "./tasks.ts";
import { titleOf } from "./titles.ts";
import { sharesSubject, topicOf } from "./words/goal.ts";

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

const MOST = { tasks: 30, closedTasks: 3, episodes: 12, fromOtherBranches: 8 };

/** Work without a task lapses once other work is this much newer. The clock plays no part, so a brief is stable. */
const LAPSE_DAYS = { session: 14, handoff: 45 };

export function goalOf({ task, handoff, episodes }: Thread): string | undefined {
  return task?.goal ?? handoff?.goal ?? titleOf(episodes)?.text;
}

/** The files that its sessions changed. */
export function editedIn({ episodes }: Thread): string[] {
  return [...new Set(episodes.flatMap(filesOfEpisode))];
}

export function hasUncommitted(thread: Thread, tree: TreeNow): boolean {
  return thread.episodes.some((episode) => hasUncommittedEdits(episode, tree.snapshot));
}

/** Whether someone has closed its task, here or in the clone that its handoff came from. */
export function isClosed({ task, handoff }: Thread): boolean {
  const state = task ?? handoff;
  return state !== undefined && !isOpen(state);
}

/** The paths that a teammate's handoff protects. In its own clone the records that it took them from still speak. */
export function handedOn({ id, origin, protected: paths }: Handoff): Constraint[] {
  if (origin === "here" || paths.length === 0) return [];
  return [{ id, text: `do not edit ${paths.join(", ")}`, paths, isWhole: true }];
}

/** What the user ruled out for it, and has not allowed again. */
export function constraintsOf(store: Store, thread: Thread): Constraint[] {
  const { episodes, handoff } = thread;
  if (isClosed(thread)) return [];
  const sessions = [...episodes, handoff].flatMap((part) => part?.session ?? []);
  return [...(handoff ? handedOn(handoff) : []), ...constraintsGivenIn(store, sessions, "work")];
}

/** Every episode is compared with every thread, so what a task or a handoff is about is worked out once. */
const writtenSubjects = new WeakMap<Task | Handoff, string[][]>();

function subjectsOf(written: Task | Handoff | undefined): string[][] {
  if (!written) return [];
  const texts = [written.goal, written.next, "summary" in written && written.summary];
  const subjects = writtenSubjects.get(written) ?? texts.map((text) => (text ? topicOf(text) : []));
  writtenSubjects.set(written, subjects);
  return subjects;
}

/** Whether a request with this subject is about this work. */
export function isAbout({ task, handoff, episodes }: Thread, subject: readonly string[]): boolean {
  const subjects = [...subjectsOf(task), ...subjectsOf(handoff), ...episodes.map((episode) => episode.subject)];
  return subjects.some((own) => sharesSubject(subject, own));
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

/** Edits that are gone from a tree that has had no commit since, on any branch, were undone or stashed by hand. */
function withoutUndoneEdits(episode: PastEpisode, project: Project, tree: TreeNow): PastEpisode {
  const { lastSeen, lastAt, worktree = "" } = episode;
  if (!lastSeen?.head || lastSeen.head !== tree.snapshot?.head || worktree !== project.worktree) return episode;
  const gone = filesOfEpisode(episode).filter(
    (path) => Object.hasOwn(lastSeen.dirty, path) && !isUncommitted(tree, path),
  );
  if (gone.length === 0 || hasMovedSince(project, undefined, lastAt, lastSeen.head)) return episode;
  const left = { ...episode };
  dropReverted(left, gone, "reverted or stashed");
  return left;
}

/** Work that was finished and committed is history: a later request about the same thing is new work. */
function isConcluded(thread: Thread, tree: TreeNow): boolean {
  const last = thread.episodes.at(-1);
  if (!last || isUnfinished(thread, () => true) || thread.task) return false;
  return last.committed || (tree.snapshot !== undefined && !hasUncommitted(thread, tree));
}

/** The work that an episode carries on. */
function threadFor(episode: PastEpisode, all: readonly Thread[], tree: TreeNow): Thread | undefined {
  const { goal, startedAt, lastAt } = episode;
  const threads = all.filter((thread) => !isClosed(thread) || startedAt <= (thread.task?.updated ?? ""));
  // An agent that starts a task is naming what it was asked to do.
  const own =
    all.find(({ handoff }) => handoff?.episodes.includes(episodeKey(episode))) ??
    threads.find(({ task }) => task && task.created >= startedAt && task.created <= lastAt);
  if (own) return own;
  const sharesReference = ({ episodes }: Thread): boolean =>
    episodes.some(({ references }) => references.some((one) => episode.references.includes(one)));
  const named = threads.find(sharesReference);
  if (named) return named;
  if (goal) return threads.find((thread) => isAbout(thread, episode.subject) && !isConcluded(thread, tree));

  // Told only to continue, an agent takes up what was open.
  const files = filesOfEpisode(episode);
  const sharesFiles = (thread: Thread): boolean =>
    [editedIn(thread), thread.task?.files, thread.handoff?.files].flat().some((file) => file && files.includes(file));
  const earlier = threads
    .filter(
      ({ task, handoff, episodes }) => (episodes[0]?.startedAt ?? task?.created ?? handoff?.created ?? "") <= lastAt,
    )
    .sort(latestFirst);
  // Once this episode's edits are committed too, the tree no longer shows what was uncommitted when it began.
  const isHistory = files.length > 0 && !files.some((path) => isUncommitted(tree, path));
  const then = isHistory ? { deadline: tree.deadline } : tree;
  return (
    earlier.find(sharesFiles) ??
    earlier.find((thread) => isUnfinished(thread, () => true)) ??
    earlier.find((thread) => !thread.task && !isConcluded(thread, then))
  );
}

export function latestFirst(a: { lastAt: string }, b: { lastAt: string }): number {
  return a.lastAt < b.lastAt ? 1 : a.lastAt > b.lastAt ? -1 : 0;
}

/** Whether it stopped short. The reader's word on that outranks the signs, unless the session went on after it. */
export function leavesWork(episode: PastEpisode): boolean {
  const { midTurn, plan, next, failing, blocker, account, committed } = episode;
  if (account?.done || account?.left.length) return account.left.length > 0;
  const hasSteps = openSteps(plan).length + writtenStepsLeft(episode).length > 0;
  return (midTurn && !committed) || hasSteps || Boolean(next || (failing && !failing.isOutdated) || blocker);
}

function isUnfinished({ task, handoff, episodes }: Thread, mayLinger: (episode: PastEpisode) => boolean): boolean {
  if (task) return task.status === "active" || task.status === "blocked";
  const last = episodes.at(-1);
  const isLeft = last !== undefined && leavesWork(last) && mayLinger(last);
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

/** A thread for each task and for each handoff, with a task's own handoff beside it. */
function writtenThreads(store: Store, tasks: readonly Task[], handoffs: readonly Handoff[]): Thread[] {
  const threads: Thread[] = tasks.map((task) => ({ task, episodes: [], lastAt: task.updated, open: false }));
  for (const handoff of handoffs) {
    const thread = threads.find(({ task }) => task?.id === handoff.task);
    const task = thread?.task ?? findTask(store, handoff.task);
    if (thread && !thread.handoff) {
      thread.handoff = handoff;
      if (handoff.created > thread.lastAt) thread.lastAt = handoff.created;
      // A teammate took the task over and closed it.
      if (task && !isOpen(handoff) && handoff.created > task.updated) thread.task = { ...task, status: handoff.status };
    } else if (!task || !isOpen(task))
      threads.push({ task, handoff, episodes: [], lastAt: handoff.created, open: false });
  }
  return threads;
}

/** The recent episodes of this branch, oldest first, and the session's own whatever it has done so far. */
function episodesHere(store: Store, belongs: Belonging, own: PastEpisode | undefined): PastEpisode[] {
  const branch = belongs.branch ?? null;
  const others = [
    ...selectEpisodes(store, "branch is ?", [branch], MOST.episodes),
    ...selectEpisodes(store, "branch is not ?", [branch], MOST.fromOtherBranches),
  ].flatMap((episode) => ((!own || episodeKey(episode) !== episodeKey(own)) && belongs.episode(episode)) || []);
  const hasBegun = own && (own.goal || hasWork(own));
  return [...others, ...(hasBegun ? [own] : [])].sort(latestFirst).reverse();
}

/** A session that changed and planned nothing does not displace work that did, nor does a paused task. */
function rankOf({ task, handoff, episodes, open }: Thread): number {
  const isThin = !task && !handoff && !episodes.some(hasWork);
  return task?.status === "paused" ? 0 : isThin ? 1 : open ? 3 : 2;
}

/**
 * The work on this branch. A session's own work comes first. With `ownIsPast` off, what the session was asked only
 * picks that work, and is no part of it.
 */
export function workHere(store: Store, tree: TreeNow, sessionKey?: string, { ownIsPast = true } = {}): Work {
  const belongs = belongingOf(store, tree);
  const openTasks = readTasks(store, { limit: MOST.tasks });
  const tasks = [...openTasks, ...readTasks(store, { which: "closed", limit: MOST.closedTasks })].filter(belongs.task);
  const handoffs = recentHandoffs(store).filter(belongs.handoff);
  const state = sessionKey === undefined ? undefined : findSession(store, sessionKey);
  const own = state && pastEpisode(state);
  const episodes = episodesHere(store, belongs, own).filter((one) => ownIsPast || one !== own);

  const newest = Math.max(
    ...[episodes.at(-1)?.lastAt, handoffs[0]?.created].map((time) => Date.parse(time ?? "") || 0),
  );
  const hasLapsed = (time: string, days: number): boolean => newest - Date.parse(time) > days * DAY_MS;
  const threads = writtenThreads(
    store,
    tasks,
    handoffs.filter(({ created }) => !hasLapsed(created, LAPSE_DAYS.handoff)),
  );
  for (const episode of episodes.filter((one) => one === own || !hasLapsed(one.lastAt, LAPSE_DAYS.session))) {
    const thread = threadFor(episode, threads, tree) ?? { episodes: [], lastAt: "", open: false };
    if (!threads.includes(thread)) threads.push(thread);
    thread.episodes.push(withoutOthersEdits(withoutUndoneEdits(episode, store.project, tree), episodes));
    if (episode.lastAt > thread.lastAt) thread.lastAt = episode.lastAt;
  }
  const ownThread = ownIsPast
    ? threads.find((thread) => own && thread.episodes.some((one) => episodeKey(one) === episodeKey(own)))
    : own?.goal && threadFor(own, threads, tree);

  // An interrupted session is open while it is the latest, or while its edits are uncommitted. What was begun on a
  // trunk is mostly carried on in a branch, so later work there counts too.
  const mayLinger = (episode: PastEpisode): boolean =>
    (Date.parse(episode.lastAt) >= newest && !(isTrunk(episode.branch) && hasMovedOn(store, episode))) ||
    hasUncommittedEdits(episode, tree.snapshot);
  for (const thread of threads) {
    thread.open = isUnfinished(thread, mayLinger);
    const last = thread.episodes.at(-1);
    if (last?.asked && thread !== ownThread && !mayLinger(last)) last.asked = undefined;
  }
  threads.sort(
    (a, b) => Number(b === ownThread) - Number(a === ownThread) || rankOf(b) - rankOf(a) || latestFirst(a, b),
  );
  return { threads, elsewhere: openTasks.filter((task) => !tasks.includes(task)) };
}
