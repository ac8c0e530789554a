// Replays rules over the journals. It reads all of them, so it never runs in a hook.
import type { Event } from "../journal/event.ts";
import type { Store } from "../memory/store.ts";
import { oneLine } from "../project/text.ts";
import { readSteps } from "../work/session-lookup.ts";
import { findSession, selectSessions } from "../work/sessions.ts";
import { actionOf, commandAction } from "./action.ts";
import { breachOf } from "./breach.ts";
import { type PastSession, replayRules } from "./history.ts";
import { historySize, leastStepsProved, proofOf, saveProof } from "./proof.ts";
import { allRules, type Rule } from "./rule.ts";

const MAX_EXAMPLES = 5;

function* pastSessions(store: Store): Generator<PastSession> {
  for (const { key, session } of selectSessions(store).reverse()) {
    if (session.task === undefined) yield { key, session, events: readSteps(store, key).map(({ event }) => event) };
  }
}

function isRefusal(event: Event): boolean {
  if (event.kind === "feedback") return event.command !== undefined || event.paths !== undefined;
  return event.kind === "command" && event.status === "rejected";
}

/** The action that the user refused as they first stated a rule, unless the rule catches it. */
function missedProvocation(store: Store, rule: Rule): string | undefined {
  const [quote] = rule.quotes ?? [];
  const root = quote && findSession(store, quote.session)?.session.root;
  if (!quote?.step || !root) return undefined;
  const events = readSteps(store, quote.session)
    .slice(0, Number(quote.step))
    .map(({ event }) => event);
  const said = events.pop();
  // The words come with the refusal, or in the prompt that follows it.
  const refused =
    said?.kind === "feedback" ? said : events.findLast(({ kind }) => ["command", "edit", "prompt"].includes(kind));
  if (!refused || !isRefusal(refused)) return undefined;
  const { command, paths = [] } = refused as { command?: string; paths?: string[] };
  // The text of a refused edit is not in the journal, so only its place can be compared.
  const { enforce } = rule;
  const terms = !command && "text" in enforce ? { ...rule, enforce: { edit: enforce.in ?? "." } } : rule;
  const action = command ? commandAction({ ...refused, command }, root) : actionOf(refused, root);
  const isFinishRule = "passes" in enforce && enforce.before === "finish";
  return !action || isFinishRule || breachOf(terms, action) ? undefined : oneLine(command ?? paths.join(", "), 100);
}

/** Proves every rule whose proof is missing or out of date. Given rules, it brings theirs up to the latest step. */
export function proveRules(store: Store, only?: Rule[]): void {
  const candidates = only ?? allRules(store);
  const steps = candidates.length > 0 ? historySize(store) : 0;
  const rules = candidates.filter((rule) => {
    const proved = proofOf(store, rule)?.steps;
    return proved === undefined || proved < (only ? steps : leastStepsProved(steps));
  });
  if (rules.length === 0) return;
  const { actions, violations } = replayRules(rules, pastSessions(store));
  for (const [rule, matched] of violations) {
    const stopped = matched.filter((violation) => violation.stopped);
    const examples = stopped
      .slice(-MAX_EXAMPLES)
      .map(({ session, step, at, what }) => ({ session, step, at, what: oneLine(what, 100) }));
    const misses = missedProvocation(store, rule);
    saveProof(store, rule, { actions, matched: matched.length, stopped: stopped.length, examples, misses, steps });
  }
}
