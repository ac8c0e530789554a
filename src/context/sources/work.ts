import { isPassive } from "../../evidence/programs.ts";
import type { Store } from "../../memory/store.ts";
import { deadlineIn } from "../../project/deadline.ts";
import { entryPoints } from "../../repo-map/entry-points.ts";
import type { Action } from "../../rules/action.ts";
import { pathsRuledOutBy } from "../../statements/from-orders.ts";
import { isInquiry } from "../../text/prose.ts";
import { observedCheck } from "../../work/checks/history.ts";
import { doubtsOn, validations } from "../../work/checks/validation.ts";
import { type Contract, contractId } from "../../work/contract.ts";
import { cutOffWork } from "../../work/find.ts";
import { ownConstraints } from "../../work/in-force.ts";
import { routeFor } from "../../work/route.ts";
import { findSession } from "../../work/sessions.ts";
import { constraintsOf, editedIn, hasUncommitted, isAbout, type Thread, workHere } from "../../work/threads.ts";
import { leansOnLastWork, requestOf, topicOf } from "../../work/words/goal.ts";
import type { BriefRequest, Candidate, Listener } from "../candidate.ts";
import { workAtHand } from "./work/at-hand.ts";
import { doubtLine } from "./work/check-lines.ts";
import { constraintLine, constraintsOnAction, constraintsOnPaths } from "./work/constraint-lines.ts";
import { namedWork } from "./work/found-lines.ts";
import { lockFileBrief, lockFileLines } from "./work/lock-file-lines.ts";
import { otherWorkLine, workLine } from "./work/thread-lines.ts";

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
  const { task } = request;
  const { thread, lines } = workAtHand(store, request);
  const route = task && requestOf(task) && !request.listener ? routeLines(store, task, thread) : [];
  return [...lines, ...constraintLines(store, request, thread), ...lockFileBrief(store), ...route];
}

/** Earlier work that the prompt takes up. Shared words count only until the session has work of its own. */
export function workForPrompt(store: Store, prompt: string, listener?: Listener): Candidate[] {
  const own = listener && findSession(store, listener.key)?.progress;
  const isOpening = !own || (own.edited.length === 0 && own.pending.length <= 1);
  const named = namedWork(store, prompt, listener, isOpening);
  const asked = requestOf(prompt);
  const leansOnLast = isOpening && named.length === 0 && leansOnLastWork(prompt);
  if (!leansOnLast && (!asked || isInquiry(asked))) return named;
  const { threads } = workHere(store, { deadline: deadlineIn(GIT_DEADLINE_MS) });
  if (leansOnLast || !asked) {
    const last = threads.find(({ episodes }) => episodes.length > 0 && episodes.at(-1)?.session !== listener?.key);
    const [cutOff] = cutOffWork(store, listener?.key);
    if (cutOff?.open && !last?.open && cutOff.lastAt > (last?.lastAt ?? "")) return [workLine(cutOff, "Unfinished")];
    return last ? [workLine(last, last.open ? "Unfinished" : "Last work")] : [];
  }
  const thread = threads.find((one) => isAbout(one, topicOf(asked)));
  // A session needs no reminder of its own work.
  const isOwn = thread?.episodes.some(({ session }) => session === listener?.key && editedIn(thread).length > 0);
  const isOthers = thread?.task || thread?.handoff || thread?.episodes.some(({ session }) => session !== listener?.key);
  if (!thread || isOwn || !isOthers) return named;
  const isWritten = thread.open && (thread.task || thread.handoff);
  return [...(isWritten ? [otherWorkLine(thread, false)] : named), ...constraintsOf(store, thread).map(constraintLine)];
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
