import { isPassive } from "../../evidence/programs.ts";
import type { Store } from "../../memory/store.ts";
import { deadlineIn } from "../../project/deadline.ts";
import { count } from "../../project/text.ts";
import { entryPoints } from "../../repo-map/entry-points.ts";
import type { Action } from "../../rules/action.ts";
import { pathsRuledOutBy } from "../../statements/from-orders.ts";
import { observedCheck } from "../../work/checks/history.ts";
import { doubtsOn, validations } from "../../work/checks/validation.ts";
import { type Contract, contractId } from "../../work/contract.ts";
import { ownConstraints } from "../../work/in-force.ts";
import { routeFor } from "../../work/route.ts";
import { findSession } from "../../work/sessions.ts";
import { isOpen } from "../../work/tasks.ts";
import { constraintsOf, editedIn, hasUncommitted, isAbout, type Thread, workHere } from "../../work/threads.ts";
import { requestOf, subjectOf } from "../../work/words/goal.ts";
import { isInquiry } from "../../work/words/prose.ts";
import type { BriefRequest, Candidate, Listener } from "../candidate.ts";
import { checkLines, doubtLine } from "./work/check-lines.ts";
import { constraintLine, constraintsOnAction, constraintsOnPaths } from "./work/constraint-lines.ts";
import { lockFileBrief, lockFileLines } from "./work/lock-file-lines.ts";
import { otherWorkLine, threadLines } from "./work/thread-lines.ts";

const MOST_OTHERS = 4;
const GIT_DEADLINE_MS = 300;

function routeLine(contract: Contract): Candidate {
  const { first, scope, validation } = contract;
  const steps = [`start at ${first}`, `stay in ${scope.join(", ")}`, validation && `validate with \`${validation}\``];
  return {
    kind: "route",
    body: steps.filter(Boolean).join("; "),
    basis: "inferred",
    attribution: "",
    id: contractId(contract),
  };
}

/** A constraint ends with its work, and "don't commit" with its session. */
function constraintLines(store: Store, request: BriefRequest, thread: Thread | undefined): Candidate[] {
  const isLive =
    thread && (thread.open || request.task || hasUncommitted(thread, request) || editedIn(thread).length === 0);
  const inherited = isLive ? constraintsOf(store, thread) : [];
  const own = request.listener ? ownConstraints(store, request.listener.key) : [];
  return [...own, ...inherited].map(constraintLine);
}

/** A route for the request or, when there is too little evidence for one, at least the check that is known to work. */
function routeLines(store: Store, task: string, thread: Thread | undefined): Candidate[] {
  const suggested = (): string[] => entryPoints(store.project, task).map(({ path }) => path);
  const contract = routeFor(store, task, { thread, suggested, ruledOut: pathsRuledOutBy(store, task) });
  if (contract) return [routeLine(contract)];
  const check = observedCheck(store, "test");
  if (!check) return [];
  return [{ kind: "recipe", label: "Tests", body: `\`${check.command}\``, basis: "observed", subject: check.command }];
}

export function workBrief(store: Store, request: BriefRequest): Candidate[] {
  const own = request.listener && findSession(store, request.listener.key);
  // Some hosts report the first prompt before they ask for the brief, or at the same time. It is no news to its session.
  const { threads: all, elsewhere } = workHere(store, request, own?.key, { ownIsPast: own?.progress.begun });
  const threads = all.filter(({ task, handoff, episodes }) => (task && isOpen(task)) || handoff || episodes.length > 0);
  const asked = request.task && requestOf(request.task);
  const subject = subjectOf(asked || "");
  const isWanted = (one: Thread): boolean => (asked ? isAbout(one, subject) : one.task?.status !== "paused");
  const thread = threads.find(isWanted);
  const isRecent = (one: Thread): boolean =>
    !one.task && (hasUncommitted(one, request) || (one.handoff !== undefined && threads.indexOf(one) <= MOST_OTHERS));
  const others = threads.filter(
    (one) => one !== thread && (one.open || one.task?.status === "paused" || (isWanted(one) && isRecent(one))),
  );
  const shown = others.slice(0, MOST_OTHERS);
  const more = [
    others.length > shown.length && `${others.length - shown.length} more on this branch`,
    elsewhere.length > 0 && `${count(elsewhere.length, "task")} on other branches (carryover task list)`,
  ].filter(Boolean);

  const lines: Candidate[] = [
    ...(thread ? threadLines(thread, request) : []),
    ...shown.map((one) => otherWorkLine(one, Boolean(asked) && !isWanted(one))),
    ...checkLines(store, validations(store, request), [...new Set([thread ?? threads[0] ?? [], shown].flat())], thread),
    ...constraintLines(store, request, thread),
    ...lockFileBrief(store),
    ...(more.length > 0
      ? [{ kind: "pointer", label: "Other work", body: more.join("; "), basis: "observed" } as const]
      : []),
  ];
  return asked ? [...lines, ...routeLines(store, request.task ?? asked, thread)] : lines;
}

/** Earlier work that the prompt takes up, and the route that such work has followed. */
export function workForPrompt(store: Store, prompt: string, listener?: Listener): Candidate[] {
  const asked = requestOf(prompt);
  if (!asked || isInquiry(asked)) return [];
  const { threads } = workHere(store, { deadline: deadlineIn(GIT_DEADLINE_MS) });
  const subject = subjectOf(asked);
  const thread = threads.find((one) => isAbout(one, subject));
  // A session needs no reminder of its own work.
  if (thread?.episodes.some((episode) => episode.session === listener?.key && editedIn(thread).length > 0)) return [];
  const isOthers = thread?.task || thread?.handoff || thread?.episodes.some(({ session }) => session !== listener?.key);
  const contract = routeFor(store, prompt, { thread, ruledOut: pathsRuledOutBy(store, prompt) });
  return [
    ...(thread?.open && isOthers ? [otherWorkLine(thread, false)] : []),
    ...(thread && isOthers ? constraintsOf(store, thread).map(constraintLine) : []),
    ...(contract ? [routeLine(contract)] : []),
  ];
}

export function workForCommand(store: Store, action: Action, listener?: Listener): Candidate[] {
  return [
    ...action.commands.filter((command) => !isPassive(command)).flatMap((command) => lockFileLines(store, command)),
    ...constraintsOnAction(store, action, listener),
  ];
}

export function workForPaths(store: Store, paths: readonly string[], listener?: Listener): Candidate[] {
  return constraintsOnPaths(store, paths, listener);
}

/** Why the agent should not stop yet: it has just claimed a success that no run bears out. */
export function workForTurnEnd(store: Store, { key }: Listener): Candidate[] {
  const progress = findSession(store, key)?.progress;
  const claims = progress?.episode.claims.filter(({ at, supported }) => !supported && at === progress.lastAt) ?? [];
  if (!progress || claims.length === 0) return [];
  const known = validations(store, { snapshot: progress.snapshot, deadline: deadlineIn(GIT_DEADLINE_MS) });
  const [doubt] = doubtsOn(store, claims, known);
  if (!doubt) return [];
  const line = doubtLine(doubt);
  const body = `${line.body}. Make the check pass, or correct the claim.`;
  return [{ ...line, body, id: `send-back:${progress.episode.number}` }];
}
