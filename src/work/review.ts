import type { Event, Session } from "../journal/event.ts";
import { sessionKey } from "../journal/journal.ts";
import { covers } from "../memory/anchors.ts";
import type { Store } from "../memory/store.ts";
import type { Project } from "../project/project.ts";
import { fingerprint, listSome, oneLine } from "../project/text.ts";
import { placeOfWork } from "./branches.ts";
import { doubtsOn, type TreeNow, type Validation, validations } from "./checks/validation.ts";
import { isInScope, type Route } from "./contract.ts";
import { filesOfEpisode } from "./episode.ts";
import { doubtsIn, missingValidation } from "./gaps.ts";
import { recentHandoffs } from "./handoffs.ts";
import type { Progress } from "./progress.ts";
import { readSteps } from "./session-lookup.ts";
import { findSession, ROUTE_ID, selectSessions } from "./sessions.ts";
import { isOpen } from "./tasks.ts";
import { editedIn, goalOf, hasUncommitted, isAbout, latestFirst, type Thread, workHere } from "./threads.ts";
import { changedPaths } from "./tree.ts";
import { trespassesIn } from "./trespasses.ts";
import { claimsIn } from "./words/claims.ts";
import { sharesSubject, topicOf } from "./words/goal.ts";

/** The work that is being finished, set against what was observed. */
export interface Review {
  thread?: Thread;
  edited: string[];
  known: Validation[];
  gaps: string[];
}

const MOST_SESSIONS_READ = 5;
const MOST_DOUBTS = 2;
const RECENT_MS = 3_600_000;

/** A command has no session of its own, so the routes that `resume` gives on one branch share a journal. */
export function routeSession(project: Project): Pick<Session, "host" | "id"> {
  return {
    host: "generic",
    id: `${ROUTE_ID}${fingerprint(`${project.worktree}:${placeOfWork(project)}`).slice(0, 6)}`,
  };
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

/**
 * The caller does not say who it is. So this is the work, among that which is under way and has moved since its
 * last handoff, that the words fit best; failing that, the work that they are plainly about.
 */
function threadToFinish(store: Store, tree: TreeNow, words: string): Thread | undefined {
  const isOurs = ({ task, episodes }: Thread): boolean =>
    task?.status !== "paused" && episodes.slice(-1).every(({ worktree = "" }) => worktree === store.project.worktree);
  const threads = workHere(store, tree).threads.filter(isOurs).sort(latestFirst);
  const isUnderWay = (thread: Thread): boolean => {
    const { handoff, task, episodes, lastAt } = thread;
    const times = [task?.updated, episodes.findLast(({ origin }) => origin === "live")?.lastAt];
    const isRecent = store.now().getTime() - Date.parse(lastAt) < RECENT_MS;
    const isAlive = isRecent || (task && isOpen(task)) || hasUncommitted(thread, tree);
    return isAlive && times.some((time) => time && time > (handoff?.created ?? ""));
  };
  const subject = topicOf(words);
  const overlap = (thread: Thread): number =>
    topicOf([goalOf(thread), ...editedIn(thread)].join(" ")).filter((word) => subject.includes(word)).length;
  // An agent that is calling this is in the middle of its turn.
  const isCalling = ({ episodes }: Thread): number => Number(episodes.at(-1)?.midTurn === true);
  const [best] = threads.filter(isUnderWay).sort((a, b) => isCalling(b) - isCalling(a) || overlap(b) - overlap(a));
  const about = threads.find((thread) => (words ? isAbout(thread, subject) : true));
  return best && (overlap(best) > 0 || isCalling(best) || !words) ? best : (about ?? best);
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
      sharesSubject(route.contract.subject, topicOf(goal)));
  return [own, given]
    .filter((progress): progress is Progress => progress !== undefined && isForIt(progress))
    .sort((a, b) => ((a.route?.at ?? "") < (b.route?.at ?? "") ? 1 : -1))[0];
}

function wasOpened(store: Store, path: string, since: string): boolean {
  const touches = (event: Event): boolean => {
    if (event.kind === "command") return event.command.includes(path);
    return (event.kind === "read" || event.kind === "edit") && event.paths.some((seen) => covers(path, seen));
  };
  return selectSessions(store, "last_at >= ?", [since], MOST_SESSIONS_READ).some(({ key }) =>
    readSteps(store, key).some(({ event }) => touches(event)),
  );
}

/** What was changed under the route, or else in the whole work. */
function editsOf(store: Store, { snapshot, deadline }: TreeNow, thread?: Thread, routed?: Progress): string[] {
  const episodes = thread?.episodes.filter(({ lastAt }) => lastAt >= (routed?.route?.at ?? "")) ?? [];
  const observed = episodes.flatMap(filesOfEpisode);
  if (!snapshot || episodes.some(({ goal, edited }) => goal || edited.length > 0)) return [...new Set(observed)];
  // No hook watched this agent, so the tree is all there is to go by.
  const sinceRoute = routed?.snapshot && changedPaths(store.project, routed.snapshot, snapshot, deadline);
  return [...new Set([...observed, ...(sinceRoute ?? (store.project.gitDir ? Object.keys(snapshot.dirty) : []))])];
}

function somePaths(paths: readonly string[]): string {
  return listSome(paths, paths.slice(0, 2).join().length > 50 ? 1 : 2);
}

function contractGaps(store: Store, { contract, at }: Route, edited: readonly string[]): string[] {
  const outside = edited.filter((path) => !isInScope(contract, path));
  const isSkipped = !edited.some((path) => covers(contract.first, path)) && !wasOpened(store, contract.first, at);
  return [
    ...(outside.length > 0 ? [`edits outside the scope: ${somePaths(outside)}`] : []),
    ...(isSkipped ? [`first action skipped: ${contract.first}`] : []),
  ];
}

/** Compares the work at hand, and a summary of it, with its contract and with the runs. */
export function reviewWork(store: Store, tree: TreeNow, summary = ""): Review {
  const thread = threadToFinish(store, tree, summary);
  const routed = routeOf(store, thread);
  const route = routed?.route;
  const edited = editsOf(store, tree, thread, routed);
  const known = validations(store, tree);

  const claims = claimsIn(summary);
  const earlier = thread && claims.length === 0 ? doubtsIn(store, { ...thread, handoff: undefined }, known) : [];
  const doubts = [...doubtsOn(store, claims, known), ...earlier].slice(0, MOST_DOUBTS);

  const since = thread?.episodes[0]?.startedAt ?? route?.at ?? "";
  const failing = known.find((run) => run.state === "failing" && !run.outdated && run.at >= since)?.command;
  const missing = failing ? undefined : missingValidation(store, edited, known, route?.contract.validation);
  // The reply has few tokens, so a check that is about to be named as missing is not named twice.
  const gaps = doubts.map(({ verdict, text, quote, command }) =>
    verdict === "unproven" && missing && command === missing.command ? `unproven: "${quote}"` : `${verdict}: ${text}`,
  );
  const isContradicted = doubts.some(({ verdict }) => verdict === "contradicted");
  if (failing && !isContradicted) gaps.push(`validation failed: \`${oneLine(failing, 60)}\``);
  if (missing) {
    const doubt = missing.latest?.state === "unknown" ? ` (could not tell: ${missing.latest.doubt})` : "";
    gaps.push(`validation not observed: \`${oneLine(missing.command, 60)}\`${doubt}`);
  }

  const trespassed = thread ? trespassesIn(store, thread) : [];
  if (trespassed.length > 0) gaps.push(`edits against a constraint: ${somePaths(trespassed)}`);
  return { thread, edited, known, gaps: route ? [...gaps, ...contractGaps(store, route, edited)] : gaps };
}
