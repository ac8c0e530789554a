import type { Store } from "../memory/store.ts";
import { checksIn } from "./checks/check.ts";
import { validationFor } from "./checks/history.ts";
import { isProse } from "./checks/ledger.ts";
import { type Doubt, doubtsOn, latestOf, type Validation } from "./checks/validation.ts";
import type { Thread } from "./threads.ts";
import { claimsIn } from "./words/claims.ts";

/** A handoff file keeps each gap as `name: details`. This says what its name is about. */
export function topicOfGap(gap: string): "claim" | "validation" | "other" {
  const [name] = gap.split(":", 1);
  if (name === "unproven" || name === "contradicted") return "claim";
  return name === "validation failed" || name === "validation not observed" ? "validation" : "other";
}

/** The check that these edits call for, unless it is known to pass on this code, and its latest run. */
export function missingValidation(
  store: Store,
  edited: readonly string[],
  known: readonly Validation[],
  agreed?: string,
): { command: string; latest?: Validation } | undefined {
  const wanted = agreed ? checksIn(agreed)[0] : edited.some((path) => !isProse(path)) && validationFor(store, edited);
  if (!wanted) return undefined;
  const latest = latestOf(wanted, known);
  return latest?.state === "verified" ? undefined : { command: wanted.command, latest };
}

/** The claims made in a piece of work that no run bore out, then or since. */
export function doubtsIn(store: Store, { episodes, handoff }: Thread, known: readonly Validation[]): Doubt[] {
  const wasDoubted =
    handoff && (handoff.passed.length === 0 || handoff.gaps.some((gap) => topicOfGap(gap) === "claim"));
  const made = [
    ...(wasDoubted ? claimsIn(handoff.summary).map((claim) => ({ ...claim, supported: false })) : []),
    ...episodes.flatMap(({ claims }) => claims),
  ];
  const latest = new Map(made.map((claim) => [claim.kind, claim]));
  return doubtsOn(
    store,
    [...latest.values()].filter(({ supported }) => !supported),
    known,
  );
}
