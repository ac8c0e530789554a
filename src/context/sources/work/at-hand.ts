// Chooses the work that a brief is about, and says as much of it as its state calls for.
import type { Store } from "../../../memory/store.ts";
import { count, oneLine } from "../../../project/text.ts";
import { hasMovedSince } from "../../../work/branches.ts";
import { type Validation, validations } from "../../../work/checks/validation.ts";
import { findSession } from "../../../work/sessions.ts";
import { isOpen } from "../../../work/tasks.ts";
import { hasUncommitted, isAbout, type Thread, workHere } from "../../../work/threads.ts";
import { requestOf, topicOf } from "../../../work/words/goal.ts";
import type { BriefRequest, Candidate } from "../../candidate.ts";
import { checkLines } from "./check-lines.ts";
import { finishedLines, hasGone, isFinished } from "./finished-lines.ts";
import { elsewhereLines, failureIn, namedWork } from "./found-lines.ts";
import { nameOf, otherWorkLine, threadLines } from "./thread-lines.ts";

const MAX_OTHERS = 4;

/** Adds the failing test and its error to the line about its check. A run in another tree has no line yet. */
function withFailure(checks: Candidate[], thread: Thread, known: readonly Validation[]): Candidate[] {
  const failure = failureIn(thread);
  if (!failure) return checks;
  const { command, error } = failure;
  const run = known.find((one) => one.command === command);
  if (run && run.state !== "failing") return checks;
  const own = checks.find(({ kind, subject }) => kind === "failing" && subject === command);
  if (own) return [{ ...own, body: own.body + error }, ...checks.filter((line) => line !== own)];
  if (run ? !error : thread.episodes.at(-1)?.origin === "live") return checks;
  const body = `\`${command}\` failed when it last ran${error}`;
  return [{ kind: "failing", body, basis: "observed", subject: command }, ...checks];
}

function isLatestOfKind(run: Validation, known: readonly Validation[]): boolean {
  return known.find(({ kind }) => kind === run.kind) === run;
}

/** The passes share one line. Of the checks that are merely due, only the first is named, and none beside passing tests. */
function fewest(checks: readonly Candidate[], known: readonly Validation[]): Candidate[] {
  const [pass, ...passes] = checks.filter(({ kind }) => kind === "verified");
  const also = passes.map(({ subject }) => `\`${oneLine(subject ?? "", 80)}\``).join(", ");
  const isTested = known.some(({ kind, state, narrow }) => kind === "test" && state === "verified" && !narrow);
  const due = checks.filter(({ kind, subject }) => kind === "unproven" && subject);
  const kindOf = ({ subject }: Candidate) => known.find(({ command }) => command === subject)?.kind;
  const failing = checks.filter(({ kind }) => kind === "failing");
  // Agents try a failing check in several forms.
  const isRepeat = (line: Candidate): boolean =>
    failing.includes(line) && failing.find((other) => kindOf(other) === kindOf(line)) !== line;
  return [
    ...(pass ? [{ ...pass, body: also ? `${pass.body}, as did ${also}` : pass.body }] : []),
    ...checks.filter((line) => line.kind !== "verified" && !isRepeat(line) && due.indexOf(line) < (isTested ? 0 : 1)),
  ];
}

/** The checks that a git hook runs are not seen, so where commits run one, a claim that follows may well be true. */
function mayBeTrue({ episodes }: Thread, all: readonly Thread[]): boolean {
  const commits = all.flatMap((one) => one.episodes).flatMap((episode) => episode.commits);
  return episodes.at(-1)?.committed === true && commits.some(({ ranHooks }) => ranHooks);
}

function unfinishedLines(store: Store, request: BriefRequest, thread: Thread, all: Thread[]): Candidate[] {
  const { listener } = request;
  const isOfThread = ({ session }: Validation): boolean => thread.episodes.some((one) => one.session === session);
  // What other work left outdated is no concern of this work.
  const known = validations(store, request).filter(
    (run) => !listener || thread.episodes.length === 0 || isOfThread(run) || !(run.outdated || run.state === "stale"),
  );
  const isTakenOver = thread.open || hasUncommitted(thread, request);
  const resumes = isTakenOver && thread.episodes.at(-1)?.session !== listener?.key ? nameOf(thread) : undefined;
  const checks = withFailure(checkLines(store, known, [thread], thread), thread, known);
  const doubtful = checks.filter(({ kind }) => !(mayBeTrue(thread, all) && (kind === "doubt" || kind === "unproven")));
  return [
    ...threadLines(store, thread, request).map((line) => (line.kind === "work" ? { ...line, resumes } : line)),
    ...(listener ? fewest(doubtful, known) : checks),
  ];
}

/** With nothing under way, a hook says only what is so now: a pass on this code, a false claim, a fresh failure. */
function restingLines(store: Store, request: BriefRequest, thread: Thread | undefined, all: Thread[]): Candidate[] {
  const known = validations(store, request);
  const checks = checkLines(store, known, thread ? [thread] : all.slice(0, 1), thread);
  if (!request.listener) return [...(thread ? finishedLines(thread, all) : []), ...checks];
  const last = thread?.episodes.at(-1);
  // Either the work ended on it, or nothing has been done or committed since. A reflog counts whole seconds.
  const isStanding = ({ session, at }: Validation): boolean =>
    (session === last?.session && !last.committed) ||
    (all.every(({ lastAt }) => lastAt < at) &&
      !hasMovedSince(store.project, undefined, new Date(Date.parse(at) + 1000).toISOString()));
  const isFresh = ({ subject }: Candidate): boolean =>
    known.some((run) => run.command === subject && !run.outdated && isLatestOfKind(run, known) && isStanding(run));
  const verified = checks.filter(({ kind }) => kind === "verified").slice(0, 1);
  const failing = checks.filter((line) => line.kind === "failing" && isFresh(line)).slice(0, 1);
  // A pass of one test file means nothing without the work that it was run for.
  const isWhole = ({ subject }: Candidate): boolean => known.some((run) => run.command === subject && !run.narrow);
  if (!thread) return [...verified.filter(isWhole), ...failing];
  const doubts = mayBeTrue(thread, all) ? [] : checks.filter(({ kind }) => kind === "doubt");
  return [...finishedLines(thread, all, doubts[0] ?? verified[0]), ...failing];
}

export function workAtHand(store: Store, request: BriefRequest): { thread?: Thread; lines: Candidate[] } {
  const { listener, task, continues } = request;
  const own = listener && findSession(store, listener.key);
  // Some hosts report the first prompt before they ask for the brief, or at the same time. It is no news to its session.
  const here = workHere(store, request, own?.key, { ownIsPast: own?.progress.begun });
  const all = here.threads.filter((one) => (one.task && isOpen(one.task)) || one.handoff || one.episodes.length > 0);
  const asked = task && requestOf(task);
  const subject = topicOf(asked || "");
  const isWanted = (one: Thread): boolean => (asked ? isAbout(one, subject) : one.task?.status !== "paused");
  const isOwn = (one: Thread): boolean => one.episodes.at(-1)?.session === listener?.key && listener !== undefined;
  const isOver = (one: Thread): boolean => isFinished(one, request) && !(isOwn(one) && own?.progress.midTurn);
  const thread = all.find((one) => isWanted(one) && (asked || !isOver(one) || !hasGone(store, one, listener)));

  const isRecent = (one: Thread): boolean => !one.task && hasUncommitted(one, request);
  const others = all.filter(
    (one) => one !== thread && (one.open || one.task?.status === "paused" || (isWanted(one) && isRecent(one))),
  );
  const shown = others.slice(0, MAX_OTHERS);
  const more = [
    others.length > shown.length && `${others.length - shown.length} more on this branch`,
    here.elsewhere.length > 0 && `${count(here.elsewhere.length, "task")} on other branches (carryover task list)`,
  ].filter(Boolean);

  const told =
    thread && !isOver(thread)
      ? unfinishedLines(store, request, thread, all)
      : restingLines(store, request, thread, all);
  // A resumed context still holds its own work, but not what has become of its checks.
  const isKnown = ({ kind }: Candidate): boolean => ["work", "progress", "aside", "next"].includes(kind);
  const lines: Candidate[] = [
    ...(continues && thread && isOwn(thread) ? told.filter((line) => !isKnown(line)) : told),
    ...shown.map((one) => otherWorkLine(one, Boolean(asked) && !isWanted(one))),
    ...(task && !thread ? namedWork(store, task, listener, true) : []),
    ...elsewhereLines(store, all, listener),
    ...(more.length > 0
      ? [{ kind: "pointer", label: "Other work", body: more.join("; "), basis: "observed" } as const]
      : []),
  ];
  return { thread, lines };
}
