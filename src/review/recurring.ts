import type { Store } from "../memory/store.ts";
import { proveRules } from "../rules/prove.ts";
import { isRule } from "../rules/rule.ts";
import { draftOf, findRecurring } from "../statements/recurrence/recurring.ts";
import { choicesFor, decideOnRecord, toldWhen } from "./records.ts";
import { type Pending, suggestionOf } from "./suggestion.ts";

/** What the user keeps asking for, and the checks that keep failing. */
export function pendingRecurring(store: Store): Pending[] {
  const found = findRecurring(store).map((recurring) => ({ recurring, draft: draftOf(store, recurring) }));
  proveRules(store, found.map(({ draft }) => draft).filter(isRule));
  return found.map(({ recurring, draft }) => ({
    ...suggestionOf(store, draft),
    sessions: recurring.sessions,
    weight: recurring.weight,
    why: recurring.why,
    effect: toldWhen(draft),
    choices: choicesFor(draft),
    decide: (decision) => decideOnRecord(store, draft, decision),
  }));
}
