import type { Store } from "../memory/store.ts";
import { checksIn } from "./checks/check.ts";
import { validationFor } from "./checks/history.ts";
import { isProse } from "./checks/ledger.ts";
import { type Doubt, doubtsOn, isVerified, type Validation } from "./checks/validation.ts";
import type { Thread } from "./threads.ts";
import { claimsIn } from "./words/claims.ts";

/** The check that these edits call for and that has not passed on this code. */
export function missingValidation(
  store: Store,
  edited: readonly string[],
  known: readonly Validation[],
  agreed?: string,
): string | undefined {
  const wanted = agreed ? checksIn(agreed)[0] : edited.some((path) => !isProse(path)) && validationFor(store, edited);
  return wanted && !isVerified(wanted, known) ? wanted.command : undefined;
}

/** The claims made in a piece of work that no run bore out, then or since. */
export function doubtsIn(store: Store, { episodes, handoff }: Thread, known: readonly Validation[]): Doubt[] {
  const wasDoubted =
    handoff && (handoff.passed.length === 0 || handoff.gaps.some((gap) => /^(?:unproven|contradicted)/.test(gap)));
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
