import { isPassive } from "../../evidence/programs.ts";
import { parseCommand } from "../../evidence/shell/parse.ts";
import type { Store } from "../../memory/store.ts";
import { deadlineIn } from "../../project/deadline.ts";
import { count } from "../../project/text.ts";
import { entryPoints } from "../../repo-map/entry-points.ts";
import { observedCheck } from "../../work/checks/history.ts";
import { doubtsOn, validations } from "../../work/checks/validation.ts";
import { type Contract, contractId } from "../../work/contract.ts";
import { routeFor } from "../../work/route.ts";
import { findSession } from "../../work/sessions.ts";
import { isOpen } from "../../work/tasks.ts";
import { constraintsOf, editedIn, hasUncommitted, isAbout, type Thread, workHere } from "../../work/threads.ts";
import type { Constraint } from "../../work/words/constraints.ts";
import { requestOf, subjectOf } from "../../work/words/goal.ts";
import { isInquiry } from "../../work/words/prose.ts";
import type { BriefRequest, Line, Listener, PlannedCommand } from "../line.ts";
import { checkLines, doubtLine } from "./work/check-lines.ts";
import { constraintLine, constraintsOnCommands, constraintsOnPaths } from "./work/constraint-lines.ts";
import { lockFileBrief, toolRuleLines } from "./work/rule-lines.ts";
import { otherWorkLine, threadLines, workLine } from "./work/thread-lines.ts";

const MOST_OTHERS = 4;
const GIT_DEADLINE_MS = 300;

function routeLine(contract: Contract): Line {
  const { first, scope, validation } = contract;
  const steps = [`start at ${first}`, `stay in ${scope.join(", ")}`, validation && `validate with \`${validation}\``];
  const text = `Route (soft): ${steps.filter(Boolean).join("; ")}`;
  return { ...workLine("contract", text, "inferred", 85), id: contractId(contract) };
}

/** A constraint ends with its work, and "don't commit" with its session. */
function constraintLines(request: BriefRequest, thread: Thread | undefined, own: Constraint[] = []): Line[] {
  const isLive =
    thread && (thread.open || request.task || hasUncommitted(thread, request) || editedIn(thread).length === 0);
  const inherited = isLive ? constraintsOf(thread).filter(({ git }) => !git) : [];
  return [...own, ...inherited].map(constraintLine);
}

/** A route for the request or, when there is too little evidence for one, at least the check that is known to work. */
function routeLines(store: Store, task: string, thread: Thread | undefined, said: readonly Line[]): Line[] {
  const suggested = (): string[] => entryPoints(store.project, task).map(({ path }) => path);
  const contract = routeFor(store, task, { thread, suggested });
  if (contract) return [routeLine(contract)];
  const check = observedCheck(store, "test");
  if (!check || said.some(({ text }) => text.includes(`\`${check.command}\``))) return [];
  return [workLine("knowledge", `Tests: \`${check.command}\` [observed]`, "observed", 60)];
}

export function workBrief(store: Store, request: BriefRequest): Line[] {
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

  const lines = [
    ...(thread ? threadLines(thread, request) : []),
    ...shown.map((one, index) =>
      otherWorkLine(one, Boolean(asked) && !isWanted(one), (one.open ? 90 : 65) - index * 5),
    ),
    ...checkLines(store, validations(store, request), [...new Set([thread ?? threads[0] ?? [], shown].flat())], thread),
    ...constraintLines(request, thread, own?.progress.constraints),
    ...lockFileBrief(store),
    ...(more.length > 0 ? [workLine("warnings", `Other work: ${more.join("; ")}`, "observed", 35)] : []),
  ];
  return asked ? [...lines, ...routeLines(store, request.task ?? asked, thread, lines)] : lines;
}

/** Earlier work that the prompt takes up, and the route that such work has followed. */
export function workForPrompt(store: Store, prompt: string, listener?: Listener): Line[] {
  const asked = requestOf(prompt);
  if (!asked || isInquiry(asked)) return [];
  const { threads } = workHere(store, { deadline: deadlineIn(GIT_DEADLINE_MS) });
  const subject = subjectOf(asked);
  const thread = threads.find((one) => isAbout(one, subject));
  // A session needs no reminder of its own work.
  if (thread?.episodes.some((episode) => episode.session === listener?.key && editedIn(thread).length > 0)) return [];
  const isOthers = thread?.task || thread?.handoff || thread?.episodes.some(({ session }) => session !== listener?.key);
  const contract = routeFor(store, prompt, { thread });
  return [
    ...(thread?.open && isOthers ? [otherWorkLine(thread, false, 90)] : []),
    ...(thread && isOthers
      ? constraintsOf(thread)
          .filter(({ git }) => !git)
          .map(constraintLine)
      : []),
    ...(contract ? [routeLine(contract)] : []),
  ];
}

export function workForCommand(store: Store, planned: PlannedCommand, listener?: Listener): Line[] {
  const commands = parseCommand(planned, store.project.root);
  return [
    ...commands.filter((command) => !isPassive(command)).flatMap((command) => toolRuleLines(store, command)),
    ...constraintsOnCommands(store, commands, listener),
  ];
}

export function workForPaths(store: Store, paths: readonly string[], listener?: Listener): Line[] {
  return constraintsOnPaths(store, paths, listener);
}

/** Why the agent should not stop yet: it has just claimed a success that no run bears out. */
export function workForTurnEnd(store: Store, { key }: Listener): Line[] {
  const progress = findSession(store, key)?.progress;
  const claims = progress?.episode.claims.filter(({ at, supported }) => !supported && at === progress.lastAt) ?? [];
  if (!progress || claims.length === 0) return [];
  const known = validations(store, { snapshot: progress.snapshot, deadline: deadlineIn(GIT_DEADLINE_MS) });
  const [doubt] = doubtsOn(store, claims, known);
  if (!doubt) return [];
  const line = doubtLine(doubt);
  const text = `${line.text}. Make the check pass, or correct the claim.`;
  return [{ ...line, text, id: `send-back:${progress.episode.number}` }];
}
