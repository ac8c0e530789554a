import { sightingOf } from "../../evidence/episodes/sighting.ts";
import { readRun } from "../../evidence/outcome.ts";
import type { CommandEvent } from "../../journal/event.ts";
import type { StoredRecord } from "../record.ts";
import type { Store } from "../store.ts";
import type { Recognition } from "./failure.ts";
import { isHeeded } from "./list.ts";
import { savedRecordOf } from "./records.ts";
import { findFailure, isNoise, selectFailures } from "./tables.ts";

const MOST_CANDIDATES = 20;

function sessionsBefore(store: Store, id: string, key: string): number {
  const sql =
    "select count(distinct session) n from failure_history where failure = ? and session != ? and what = 'failed'";
  return store.db.get<{ n: number }>(sql, id, key)?.n ?? 0;
}

/** What is known of a failed run: from this clone's other sessions, or else from a teammate's record. */
export function recognise(
  store: Store,
  event: CommandEvent,
  key: string,
  root: string,
): Recognition | StoredRecord | undefined {
  const sighting = sightingOf(event, readRun(event, root), (signature) => isNoise(store, signature));
  if (!sighting) return undefined;
  const same = findFailure(store, sighting.id);
  const candidates = same ? [{ failure: same, problem: sighting.problem }] : [];
  for (const [signature, problem] of Object.entries(sighting.errors)) {
    const sql = `select json from failures where id in (
      select failure from failure_errors where signature = ? and session != ? limit ${MOST_CANDIDATES}) order by last_at desc`;
    candidates.push(...selectFailures(store, sql, signature, key).map((failure) => ({ failure, problem })));
  }
  const known = candidates
    .map((candidate) => ({
      ...candidate,
      command: sighting.command.text,
      sessions: sessionsBefore(store, candidate.failure.id, key),
    }))
    .filter(
      ({ failure, problem, sessions }) => sessions > 0 && (problem.kind !== "summary" || failure.fix?.kind !== "edit"),
    )
    .filter(({ failure }) => isHeeded(store, failure));
  const record = savedRecordOf(store, sighting.id);
  return known.find(({ failure }) => failure.fix) ?? known[0] ?? (record?.origin === "here" ? undefined : record);
}
