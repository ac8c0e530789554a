import { withStore } from "../../src/lifecycle/open.ts";
import { decide, findPending, type ReviewOptions, review } from "../../src/review/review.ts";
import type { Decision } from "../../src/review/suggestion.ts";
import type { Proposal } from "../../src/statements/proposal.ts";
import { propose } from "../../src/statements/propose.ts";
import { type Turn, turnsOf } from "../../src/statements/turns.ts";
import { LiveSession } from "../support/live-session.ts";
import type { Scratch } from "../support/scratch.ts";

export function reviewed(repo: Scratch, options?: ReviewOptions) {
  return withStore(repo.root, (store) => review(store, options));
}

export async function suggested(repo: Scratch) {
  return (await reviewed(repo)).suggestions;
}

export function decided(repo: Scratch, id: string, decision: Decision) {
  return withStore(repo.root, (store) => decide(store, findPending(store, id), decision));
}

/** The user types the words, and the reader makes a "maybe" of them. */
export function said(repo: Scratch, words: string, reading: Partial<Proposal> = {}, session = new LiveSession(repo)) {
  session.prompt(words);
  return withStore(repo.root, (store) => {
    const turn = turnsOf(store, `claude-code-${session.id}`).at(-1) as Turn;
    const base = { by: "reader", operation: "add", basis: "user", sure: false } as const;
    const outcome = propose(store, { ...base, text: words, quote: words, turn, ...reading });
    return { result: outcome.result, id: outcome.result === "refused" ? outcome.code : outcome.record.id };
  });
}
