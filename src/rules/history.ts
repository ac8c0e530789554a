import type { Event, Session, Step } from "../journal/event.ts";
import { enforceKey } from "../memory/enforce.ts";
import { turnsIn } from "../statements/turns.ts";
import { type Action, actionOf } from "./action.ts";
import { afterStep, NO_EDITS } from "./passes.ts";
import { enforceKeysOf, type Rule } from "./rule.ts";
import { violationOf } from "./verdict.ts";

export interface PastSession {
  key: string;
  session: Session;
  events: readonly Event[];
}

/** A past action that breaks a rule. */
export interface PastViolation {
  session: string;
  step: number;
  at: string;
  callId?: string;
  what: string;
  /** False if the user had asked for it, or if the rule had already stopped the same action in that session. */
  stopped: boolean;
}

export interface Replay {
  /** The commands and edits that were replayed. */
  actions: number;
  violations: Map<Rule, PastViolation[]>;
}

interface PastAction {
  step: Step;
  action: Action;
  keys: string[];
}

function actionsIn(steps: readonly Step[], root: string): PastAction[] {
  return steps.flatMap((step) => {
    const action = actionOf(step.event, root);
    return action ? { step, action, keys: enforceKeysOf(action) } : [];
  });
}

function callIdOf({ event }: Step): string | undefined {
  return "callId" in event ? event.callId : undefined;
}

/** Plays past sessions against rules, as if each had always been in force. Nothing is run. */
export function replayRules(rules: readonly Rule[], sessions: Iterable<PastSession>): Replay {
  const replay: Replay = { actions: 0, violations: new Map(rules.map((rule) => [rule, []])) };
  if (rules.length === 0) return replay;
  const indexKeys = new Map(rules.map((rule) => [rule, enforceKey(rule.enforce)]));
  for (const { key, session, events } of sessions) {
    const steps = events.map((event, index) => ({ number: index + 1, event }));
    const actions = actionsIn(steps, session.root);
    const turns = turnsIn(key, session, steps);
    // A second event with the same call id only settles a command that was left running.
    const firstSteps = new Map(actions.toReversed().map(({ step }) => [callIdOf(step) ?? step.number, step]));
    const attempts = new Set(firstSteps.values());
    replay.actions += actions.filter(({ step, action }) => attempts.has(step) && !action.finishes).length;

    for (const [rule, found] of replay.violations) {
      const { enforce } = rule;
      const seen = new Set<string>();
      let check = NO_EDITS;
      for (const { step, action, keys } of actions) {
        const mayBreak = attempts.has(step) && keys.includes(indexKeys.get(rule) ?? "");
        const request = mayBreak ? turns.findLast((turn) => turn.step < step.number) : undefined;
        const violation = mayBreak && violationOf(rule, action, { key, request, check });
        if (violation) {
          const stopped = !violation.requested && !violation.occasions.some((occasion) => seen.has(occasion));
          for (const occasion of stopped ? violation.occasions : []) seen.add(occasion);
          const { number, event } = step;
          found.push({
            session: key,
            step: number,
            at: event.at,
            callId: callIdOf(step),
            what: violation.what,
            stopped,
          });
        }
        if ("passes" in enforce) check = afterStep(check, { ...rule, enforce }, step, session.root, action);
      }
    }
  }
  return replay;
}
