import { recordsNamed } from "../memory/records.ts";
import type { Store } from "../memory/store.ts";
import { CarryoverError } from "../project/errors.ts";
import { requireWritable } from "../project/project.ts";
import { oneLine } from "../project/text.ts";
import { isRule } from "../rules/rule.ts";
import { pendingRecords } from "./records.ts";
import { pendingRecurring } from "./recurring.ts";
import { pendingRoutines } from "./routines.ts";
import { pendingRepeats, pendingRule, pendingRules } from "./rules.ts";
import type { Choice, Decision, Pending, Suggestion } from "./suggestion.ts";

/** Each may read the journals, so none is for a hook. */
const SOURCES: ((store: Store) => Pending[])[] = [
  pendingRecords,
  pendingRecurring,
  pendingRules,
  pendingRepeats,
  pendingRoutines,
];

export interface ReviewOptions {
  /** The ids to keep, and those never to suggest again. */
  accept?: string | string[];
  reject?: string | string[];
}

export interface Decided {
  id: string;
  choice: Choice;
  /** What was done, for a person. */
  message: string;
}

export interface Review {
  /** What is still to be decided, the best first. */
  suggestions: Suggestion[];
  decided: Decided[];
}

const DONE: Record<Choice, string> = {
  keep: "Kept",
  reword: "Reworded and kept",
  share: "Shared",
  global: "Kept for all your projects:",
  enforce: "Made a rule of",
  reject: "Rejected",
};

const MIN_ID_CHARACTERS = 4;

function pendingSuggestions(store: Store): Pending[] {
  const weightOf = ({ weight, sessions }: Pending): number => weight ?? sessions;
  return SOURCES.flatMap((source) => source(store)).sort((a, b) => weightOf(b) - weightOf(a));
}

export function findPending(store: Store, id: string, pending: Pending[] = pendingSuggestions(store)): Pending {
  const named = pending.filter((one) => id.length >= MIN_ID_CHARACTERS && one.id.startsWith(id));
  const found = pending.find((one) => one.id === id) ?? (named.length === 1 ? named[0] : undefined);
  if (found) return found;
  const [record, another] = recordsNamed(store, id);
  // `show` says how to accept a rule, also one that was once rejected.
  const rule = record && !another && isRule(record) ? pendingRule(store, record) : undefined;
  if (rule) return rule;
  const problem =
    named.length > 1
      ? `More than one suggestion's id starts with "${id}".`
      : record
        ? `${record.id} is not waiting for review.`
        : `No suggestion has the id "${id}".`;
  throw new CarryoverError("NOT_FOUND", `${problem} List them with: carryover review`);
}

export function decide(store: Store, pending: Pending, decision: Decision): Decided {
  const { id, text, choices } = pending;
  const { choice } = decision;
  if (!choices.includes(choice))
    throw new CarryoverError("REFUSED", `"${choice}" does not apply to ${id}. Choose from: ${choices.join(", ")}.`);
  requireWritable(store.project);
  const notes = pending.decide(decision);
  const kept = oneLine(decision.choice === "reword" ? decision.text : text, 60);
  return { id, choice, message: [`${DONE[choice]} “${kept}”.`, ...notes].join(" ") };
}

/** Every id is checked before anything changes. */
export function review(store: Store, options: ReviewOptions = {}): Review {
  const pending = pendingSuggestions(store);
  const named = (ids: string | string[] = []): Map<string, Pending> =>
    new Map(
      [ids]
        .flat()
        .map((id) => findPending(store, id, pending))
        .map((one) => [one.id, one]),
    );
  const [accepted, rejected] = [named(options.accept), named(options.reject)];
  const both = [...accepted.keys()].find((id) => rejected.has(id));
  if (both) throw new CarryoverError("USAGE", `${both} cannot be both accepted and rejected.`);
  const decided = [
    ...[...accepted.values()].map((one) => decide(store, one, { choice: "keep" })),
    ...[...rejected.values()].map((one) => decide(store, one, { choice: "reject" })),
  ];
  const left = decided.length > 0 ? pendingSuggestions(store) : pending;
  return { suggestions: left.map(({ decide: _decide, weight: _weight, ...suggestion }) => suggestion), decided };
}
