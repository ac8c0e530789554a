import { isInForce, standingOf } from "../memory/state.ts";
import type { Store } from "../memory/store.ts";
import type { Failure, FailureEvent } from "./failure.ts";
import { recordOf } from "./records.ts";
import { withCurrentFix } from "./remedy.ts";
import { selectFailures } from "./tables.ts";
import { briefRank, isProven } from "./traps.ts";

/** False once the user has archived or replaced its record. */
export function isHeeded(store: Store, failure: Failure): boolean {
  const record = recordOf(store, failure);
  return !record || isInForce(standingOf(store, record));
}

/** Every failure that this clone has seen, the most recent first. */
export function listFailures(store: Store, limit = -1): Failure[] {
  return selectFailures(store, "select json from failures order by last_at desc, id limit ?", limit);
}

/** What is most likely to bite the next session, the likeliest first. Each is looked into only when it is asked for. */
export function* eachLikelyFailure(
  store: Store,
  limit: number,
  isWanted: (known: Failure) => boolean = () => true,
): Generator<Failure> {
  const sql = "select json from failures where rank > 0 order by rank desc, last_at desc limit ?";
  for (const known of selectFailures(store, sql, limit)) {
    // Checking that a fix still holds may ask git.
    if (!isWanted(known)) continue;
    const failure = withCurrentFix(store, known);
    if (briefRank(failure) > 0 && isHeeded(store, failure)) yield failure;
  }
}

export function likelyFailures(store: Store, limit = -1): Failure[] {
  return [...eachLikelyFailure(store, limit)];
}

/** The proven traps that still stand. */
export function listTraps(store: Store): Failure[] {
  return likelyFailures(store).filter(isProven);
}

/** Each time that a failure came, was resolved or retired, oldest first. */
export function historyOf(store: Store, id: string): FailureEvent[] {
  const sql = "select what, at, session, step, change from failure_history where failure = ? order by at, step";
  return store.db
    .all<Omit<FailureEvent, "change"> & { change: string | null }>(sql, id)
    .map(({ change, ...event }) => ({ ...event, change: change ? JSON.parse(change) : undefined }));
}
