import { redactionNotice } from "../journal/redact.ts";
import { MAX_RECORD_BYTES } from "../memory/record-format.ts";
import type { Store } from "../memory/store.ts";
import { CarryoverError } from "../project/errors.ts";
import { handOff } from "../work/hand-off.ts";
import { reviewWork } from "../work/review.ts";
import { treeNow } from "./tree-now.ts";

export interface FinalizeOptions {
  /** What was done. Any success that it claims is compared with the runs. */
  summary?: string;
  /** What the next agent should do first. */
  next?: string;
}

export interface Finalized {
  /** The handoff, in the working tree; null when there was nothing to hand off. */
  file: string | null;
  /** Where the work departs from its contract, and what is claimed without proof. */
  gaps: string[];
  /** Present when something that looked like a secret was left out. */
  redacted?: string;
}

/** Writes a handoff that a teammate's clone can resume from. Gaps never stop it. */
export function finalize(store: Store, options: FinalizeOptions = {}): Finalized {
  const [summary, next] = [options.summary?.trim(), options.next?.trim()];
  if ((summary?.length ?? 0) + (next?.length ?? 0) > MAX_RECORD_BYTES) {
    throw new CarryoverError(
      "TOO_LARGE",
      `A handoff holds at most ${MAX_RECORD_BYTES / 1024} KB. Say it more briefly.`,
    );
  }
  const review = reviewWork(store, treeNow(store), summary);
  return {
    file: handOff(store, review, summary, next)?.file ?? null,
    gaps: review.gaps,
    redacted: redactionNotice(summary, next),
  };
}
