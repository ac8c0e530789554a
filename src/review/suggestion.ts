import type { Enforce } from "../memory/enforce.ts";
import type { Moment, Quote, StoredRecord } from "../memory/record.ts";
import type { Store } from "../memory/store.ts";
import { proofLines } from "../rules/account.ts";
import { type Proof, proofOf } from "../rules/proof.ts";
import { isRule } from "../rules/rule.ts";

/** `global` keeps it for all the user's projects, and `enforce` keeps it with a rule that the person gives. */
export const CHOICES = ["keep", "reword", "share", "global", "enforce", "reject"] as const;
export type Choice = (typeof CHOICES)[number];

export type Decision =
  | { choice: Exclude<Choice, "reword" | "enforce"> }
  | { choice: "reword"; text: string }
  | { choice: "enforce"; enforce: Enforce | string };

/** Something that waits for a person's word. */
export interface Suggestion {
  id: string;
  text: string;
  /** The user's words on which it rests, oldest first. */
  quotes: Quote[];
  /** In how many sessions it came up. */
  sessions: number;
  /** Why it is here, in a sentence. */
  why: string;
  /** What keeping it does, in a sentence. */
  effect: string;
  when?: Moment[];
  enforce?: Enforce;
  /** A rule's terms, what it would have stopped, and its results so far, in sentences. */
  proof?: string[];
  /** The latest actions that the rule would have stopped. */
  stopped?: Proof["examples"];
  choices: Choice[];
}

export interface Pending extends Suggestion {
  /** Higher comes first. One is worth what a single session's "maybe" is. Default: `sessions`. */
  weight?: number;
  /** Carries out one of `choices`. Returns what else came of it, in sentences. It must not wait for anything. */
  decide(decision: Decision): string[];
}

/** What a record shows of itself. A rule must have been proved first. */
export function suggestionOf(store: Store, record: StoredRecord): Omit<Suggestion, "why" | "effect" | "choices"> {
  const { id, text, quotes = [], when, enforce } = record;
  const proved = isRule(record) && { proof: proofLines(store, record), stopped: proofOf(store, record)?.examples };
  return { id, text, quotes, sessions: new Set(quotes.map(({ session }) => session)).size, when, enforce, ...proved };
}
