import type { Firing, Step } from "../journal/event.ts";
import type { Store } from "../memory/store.ts";
import { type Turn, turnsIn } from "../statements/turns.ts";
import { readSteps } from "../work/session-lookup.ts";
import { findSession } from "../work/sessions.ts";
import type { Action } from "./action.ts";
import { type Breach, breachOf } from "./breach.ts";
import { checkNow } from "./check-now.ts";
import { type CheckSinceEdit, isGatedByCheck, NO_EDITS } from "./passes.ts";
import { whyOnlyAdvises } from "./power.ts";
import { askForProof } from "./proof.ts";
import { outranks } from "./request.ts";
import { wasOverriddenSince } from "./results.ts";
import { type Rule, rulesTouchedBy, versionOf } from "./rule.ts";

/** What a session has come to when an action is about to happen. */
export interface Situation {
  key: string;
  /** The user's latest turn. */
  request?: Turn;
  /** For a `passes` rule. */
  check: CheckSinceEdit;
}

/** An action that breaks a rule. */
export interface Violation extends Breach {
  /** A session is stopped only once for each of these. */
  occasions: string[];
  /** The current request asks for it. */
  requested: boolean;
}

/** Whether an action breaks a rule. The hook and the proof on history both decide it here. */
export function violationOf(rule: Rule, action: Action, { key, request, check }: Situation): Violation | undefined {
  const { enforce, quotes = [] } = rule;
  const breach = breachOf(rule, action);
  if (!breach) return undefined;
  const statesRule = quotes.some(({ session, at }) => session === key && at === request?.at);
  const requested = request !== undefined && !statesRule && outranks(request, enforce, breach);
  if (!("passes" in enforce)) return { ...breach, occasions: [breach.what], requested };

  if (check.outcome === "passed" || check.outcome === "unknown") return undefined;
  if (!breach.command) {
    const turnBegan = request?.step ?? 0;
    return check.editedAt > turnBegan ? { ...breach, occasions: [`finish:${turnBegan}`], requested } : undefined;
  }
  const hasEdits = check.editedAt > 0 || check.outcome === "failed" || action.edits.length > 0;
  if (!hasEdits || isGatedByCheck(action, breach.command, enforce)) return undefined;
  // A retry may word the commit differently, so the state of the code is an occasion too.
  return { ...breach, occasions: [breach.what, `edit:${check.editedAt}`], requested };
}

export interface Verdict {
  rule: Rule;
  violation: Violation;
  stops: boolean;
  /** What the journal keeps of it. */
  firing: Firing;
}

function wasStopped(steps: readonly Step[], { id, occasions }: Firing): boolean {
  return steps.some(
    ({ event }) =>
      event.kind === "told" &&
      event.denied &&
      event.rules?.some((earlier) => earlier.id === id && earlier.occasions.some((one) => occasions.includes(one))),
  );
}

/** The rules that an action is about to break, less those that have already stopped it in the session `key`. */
export function verdictsOn(store: Store, action: Action, key = ""): Verdict[] {
  const rules = rulesTouchedBy(store, action, key || undefined);
  if (rules.length === 0) return [];
  // The journal says what was stopped even while the index lags behind it.
  const steps = key ? readSteps(store, key) : [];
  const session = findSession(store, key)?.session;
  const request = session && turnsIn(key, session, steps).at(-1);
  return rules.flatMap((rule) => {
    const { enforce } = rule;
    const check = "passes" in enforce ? checkNow(store, { ...rule, enforce }, steps) : NO_EDITS;
    const violation = violationOf(rule, action, { key, request, check });
    if (!violation) return [];
    const firing = { id: rule.id, version: versionOf(rule), enforce, occasions: violation.occasions };
    if (wasStopped(steps, firing)) return [];
    // An agent that has just insisted has its reason, which will hold for the rest of the turn.
    const isWaived = violation.requested || wasOverriddenSince(store, rule, key, request?.step ?? 0);
    const onlyAdvises = whyOnlyAdvises(store, rule);
    if (onlyAdvises?.code === "unproved" && key) askForProof(store);
    return { rule, violation, firing, stops: !isWaived && !onlyAdvises };
  });
}
