// Chooses the work that a brief is about, and says as much of it as its state calls for.
import type { Store } from "../../../memory/store.ts";
import { count, oneLine } from "../../../project/text.ts";
import { type Validation, validations } from "../../../work/checks/validation.ts";
import { findSession } from "../../../work/sessions.ts";
import { isOpen } from "../../../work/tasks.ts";
import { hasUncommitted, isAbout, type Thread, workHere } from "../../../work/threads.ts";
import { requestOf, subjectOf } from "../../../work/words/goal.ts";
import type { BriefRequest, Candidate } from "../../candidate.ts";
import { checkLines } from "./check-lines.ts";
import { earlierOnBranch, finishedLine, hasGone, isFinished } from "./finished-lines.ts";
import { failureIn, namedWork, otherWorktreesLine } from "./found-lines.ts";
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
  if (own) return checks.map((line) => (line === own ? { ...line, body: line.body + error } : line));
  if (run ? !error : thread.episodes.at(-1)?.origin === "live") return checks;
  const body = `\`${command}\` failed when it last ran${error}`;
  return [...checks, { kind: "failing", body, basis: "observed", subject: command }];
}

/** The passes share one line, and of the checks that are merely due only the first is named. */
function fewest(checks: readonly Candidate[]): Candidate[] {
  const [pass, ...passes] = checks.filter(({ kind }) => kind === "verified");
  const also = passes.map(({ subject }) => `\`${oneLine(subject ?? "", 80)}\``).join(", ");
  const due = checks.filter(({ kind, subject }) => kind === "unproven" && subject);
  return [
    ...(pass ? [{ ...pass, body: also ? `${pass.body}, as did ${also}` : pass.body }] : []),
    ...checks.filter((line) => line.kind !== "verified" && due.indexOf(line) <= 0),
  ];
}

function unfinishedLines(store: Store, request: BriefRequest, thread: Thread, all: Thread[]): Candidate[] {
  const known = validations(store, request);
  const earlier = earlierOnBranch(thread, all);
  const isTakenOver = thread.open && thread.episodes.at(-1)?.session !== request.listener?.key;
  const resumes = isTakenOver ? nameOf(thread) : undefined;
  const checks = withFailure(checkLines(store, known, [thread], thread), thread, known);
  return [
    ...threadLines(thread, request).map((line) => (line.kind === "work" ? { ...line, resumes } : line)),
    ...(earlier ? [{ kind: "aside", label: "Earlier on this branch", body: earlier, basis: "observed" } as const] : []),
    ...(request.listener ? fewest(checks) : checks),
  ];
}

/** With nothing under way, a hook says only what is so now: a pass on this code, a false claim, a fresh failure. */
function finishedLines(store: Store, request: BriefRequest, thread: Thread | undefined, all: Thread[]): Candidate[] {
  const known = validations(store, request);
  const checks = checkLines(store, known, thread ? [thread] : all.slice(0, 1), thread);
  if (!request.listener) return [...(thread ? [finishedLine(thread, all)] : []), ...checks];
  const isFresh = ({ subject }: Candidate): boolean =>
    known.some(
      ({ command, outdated, at }) => command === subject && !outdated && all.every(({ lastAt }) => lastAt < at),
    );
  const verified = checks.filter(({ kind }) => kind === "verified").slice(0, 1);
  const failing = checks.filter((line) => line.kind === "failing" && isFresh(line));
  if (!thread) return [...verified, ...failing];
  // The checks that a git hook runs are not seen, so a claim that follows such a commit may well be true.
  const mayBeTrue = thread.episodes.at(-1)?.commits.at(-1)?.ranHooks;
  const doubts = mayBeTrue ? [] : checks.filter(({ kind }) => kind === "doubt");
  return [finishedLine(thread, all, doubts[0] ?? verified[0]), ...failing];
}

export function workAtHand(store: Store, request: BriefRequest): { thread?: Thread; lines: Candidate[] } {
  const { listener, task, isResumed } = request;
  const own = listener && findSession(store, listener.key);
  // Some hosts report the first prompt before they ask for the brief, or at the same time. It is no news to its session.
  const here = workHere(store, request, own?.key, { ownIsPast: own?.progress.begun });
  const all = here.threads.filter((one) => (one.task && isOpen(one.task)) || one.handoff || one.episodes.length > 0);
  const asked = task && requestOf(task);
  const subject = subjectOf(asked || "");
  const isWanted = (one: Thread): boolean => (asked ? isAbout(one, subject) : one.task?.status !== "paused");
  const isOwn = (one: Thread): boolean => one.episodes.at(-1)?.session === listener?.key && listener !== undefined;
  const isOver = (one: Thread): boolean => isFinished(one, request) && !(isOwn(one) && own?.progress.midTurn);
  const thread = all.find((one) => isWanted(one) && (asked || !isOver(one) || !hasGone(store, one)));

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
      : finishedLines(store, request, thread, all);
  // A resumed context still holds its own work, but not what has become of its checks.
  const isKnown = ({ kind }: Candidate): boolean => ["work", "progress", "aside", "next"].includes(kind);
  const lines: Candidate[] = [
    ...(isResumed && thread && isOwn(thread) ? told.filter((line) => !isKnown(line)) : told),
    ...shown.map((one) => otherWorkLine(one, Boolean(asked) && !isWanted(one))),
    ...(task && !thread ? namedWork(store, task, listener, true) : []),
    ...otherWorktreesLine(store, all),
    ...(more.length > 0
      ? [{ kind: "pointer", label: "Other work", body: more.join("; "), basis: "observed" } as const]
      : []),
  ];
  return { thread, lines };
}
