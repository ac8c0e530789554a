import type { Event, Session } from "../journal/event.ts";
import { sessionKey } from "../journal/journal.ts";
import { covers } from "../memory/anchors.ts";
import type { Store } from "../memory/store.ts";
import type { Project } from "../project/project.ts";
import { fingerprint, listSome, oneLine } from "../project/text.ts";
import { placeOfWork } from "./branches.ts";
import { doubtOn, type TreeNow, type Validation, validations } from "./checks/validation.ts";
import { isInScope } from "./contract.ts";
import { doubtsIn, missingValidation } from "./gaps.ts";
import { recentHandoffs } from "./handoffs.ts";
import type { Progress } from "./progress.ts";
import { readSteps } from "./session-lookup.ts";
import { findSession, selectSessions } from "./sessions.ts";
import { editedIn, goalOf, isAbout, type Thread, workHere } from "./threads.ts";
import { changedPaths } from "./tree.ts";
import { claimsIn } from "./words/claims.ts";
import { sharesSubject, subjectOf } from "./words/goal.ts";

/** The work that is being finished, set against what was observed. */
export interface Review {
  thread?: Thread;
  edited: string[];
  known: Validation[];
  gaps: string[];
}

const MOST_SESSIONS_READ = 5;

/** A command has no session of its own, so the routes that `resume` gives on one branch share a journal. */
export function routeSession(project: Project): Pick<Session, "host" | "id"> {
  return { host: "generic", id: `resume-${fingerprint(`${project.worktree}:${placeOfWork(project)}`).slice(0, 6)}` };
}

/** The session in which `resume` gave a route, unless a handoff has since ended that work. */
export function pendingRoute(store: Store): Progress | undefined {
  const progress = findSession(store, sessionKey(routeSession(store.project)))?.progress;
  const at = progress?.route?.at;
  if (!at) return undefined;
  const branch = placeOfWork(store.project);
  return recentHandoffs(store).some((one) => one.origin === "here" && one.branch === branch && one.created > at)
    ? undefined
    : progress;
}

/** The caller does not say who it is, so this is the work that its words are about, or the latest not yet handed off. */
function threadToFinish(store: Store, tree: TreeNow, words: string): Thread | undefined {
  const { threads } = workHere(store, tree);
  const isOurs = ({ episodes }: Thread): boolean =>
    episodes.every(({ worktree = "" }, index) => index < episodes.length - 1 || worktree === store.project.worktree);
  const latestFirst = threads
    .filter((thread) => isOurs(thread) && thread.task?.status !== "paused")
    .sort((a, b) => (a.lastAt < b.lastAt ? 1 : -1));
  const isNew = ({ handoff, task, episodes }: Thread): boolean =>
    [task?.updated, episodes.findLast(({ origin }) => origin === "live")?.lastAt].some(
      (time) => time && time > (handoff?.created ?? ""),
    );
  // Words alone do not make another agent's handoff ours to replace.
  const about = latestFirst.filter((thread) => isAbout(thread, words));
  const [latest] = latestFirst;
  const isRunning = latest && (isNew(latest) || !words || latest.episodes.at(-1)?.midTurn);
  return about.find(isNew) ?? about.find(({ task }) => task) ?? (isRunning ? latest : about[0]);
}

function routeOf(store: Store, thread: Thread | undefined): Progress | undefined {
  const last = thread?.episodes.at(-1);
  const own = last && findSession(store, last.session)?.progress;
  const given = pendingRoute(store);
  const goal = thread && goalOf(thread);
  const isForIt = ({ route }: Progress): boolean =>
    route !== undefined &&
    (!goal ||
      (last !== undefined && route.at >= last.startedAt) ||
      sharesSubject(route.contract.subject, subjectOf(goal)));
  return [own, given]
    .filter((progress): progress is Progress => progress !== undefined && isForIt(progress))
    .sort((a, b) => ((a.route?.at ?? "") < (b.route?.at ?? "") ? 1 : -1))[0];
}

function wasOpened(store: Store, path: string, since: string): boolean {
  const touches = (event: Event): boolean =>
    event.kind === "command"
      ? event.command.includes(path)
      : "paths" in event && event.paths?.some((seen) => covers(path, seen)) === true;
  return selectSessions(store, "last_at >= ?", [since], MOST_SESSIONS_READ).some(({ key }) =>
    readSteps(store, key).some(({ event }) => touches(event)),
  );
}

function editsOf(store: Store, { snapshot, deadline }: TreeNow, thread?: Thread, routed?: Progress): string[] {
  const observed = thread ? editedIn(thread) : [];
  if (thread?.episodes.some(({ goal, edited }) => goal || edited.length > 0) || !snapshot) return observed;
  // No hook watched this agent, so the tree is all there is to go by.
  const baseline = routed?.snapshot && changedPaths(store.project, routed.snapshot, snapshot, deadline);
  return [...new Set([...observed, ...(baseline ?? (store.project.gitDir ? Object.keys(snapshot.dirty) : []))])];
}

/** Compares the work at hand, and a summary of it, with its contract and with the runs. */
export function reviewWork(store: Store, tree: TreeNow, summary = ""): Review {
  const thread = threadToFinish(store, tree, summary);
  const routed = routeOf(store, thread);
  const { contract, at = "" } = routed?.route ?? {};
  const edited = editsOf(store, tree, thread, routed);
  const known = validations(store, tree);

  const claims = claimsIn(summary);
  const doubts =
    claims.length > 0
      ? claims.flatMap((claim) => doubtOn(store, claim, known) ?? [])
      : thread
        ? doubtsIn(store, { ...thread, handoff: undefined }, known)
        : [];
  const missing = missingValidation(store, edited, known, contract?.validation);
  const since = thread?.episodes[0]?.startedAt ?? at;
  const failing = known.find((run) => run.state === "failing" && run.at >= since);
  const outside = contract ? edited.filter((path) => !isInScope(contract, path)) : [];
  const trespassed = thread?.episodes.flatMap((episode) => episode.trespassed) ?? [];
  const isSkipped =
    contract && !edited.some((path) => covers(contract.first, path)) && !wasOpened(store, contract.first, at);
  const isNamed = (command: string): boolean => doubts.some(({ text }) => text.includes(`\`${command}\``));
  const gaps = [
    ...doubts.slice(0, 2).map(({ verdict, text }) => `${verdict}: ${text}`),
    failing && !isNamed(failing.command) && `validation failed: \`${oneLine(failing.command, 60)}\``,
    missing && missing !== failing?.command && `validation not observed: \`${oneLine(missing, 60)}\``,
    trespassed.length > 0 && `edits against a constraint: ${listSome(trespassed, 2)}`,
    outside.length > 0 && `edits outside the scope: ${listSome(outside, 2)}`,
    isSkipped && `first action skipped: ${contract.first}`,
  ];
  return { thread, edited, known, gaps: gaps.filter((gap) => typeof gap === "string" && gap !== "") as string[] };
}
