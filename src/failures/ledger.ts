import type { Fix } from "../evidence/episodes/fix.ts";
import type { Finding, Fixes } from "../evidence/episodes/follow.ts";
import { complaintOf } from "../evidence/signature.ts";
import type { Batch, Store } from "../memory/store.ts";
import type { Failure, FailureEvent } from "./failure.ts";
import { exposuresOfFix } from "./remedy.ts";
import { findFailure, isForgotten, saveFailure } from "./tables.ts";
import type { Watch } from "./watch.ts";

/** One step of one session, at which the ledger is written. */
export interface Entry {
  store: Store;
  batch: Batch;
  step: number;
  at: string;
  /** The failures written so far in this batch. */
  changed: Map<string, Failure>;
  watched: Watch;
}

const MOST_ATTEMPTS = 4;

function write(
  { store, batch, step, at, changed, watched }: Entry,
  failure: Failure,
  what: FailureEvent["what"],
): void {
  watched.add(saveFailure(store, failure));
  store.db.run("insert into failure_history values (?, ?, ?, ?, ?)", failure.id, batch.key, step, what, at);
  changed.set(failure.id, failure);
}

export function recordFailure(entry: Entry, { sighting, attempt, flaky }: Finding & { kind: "failed" }): void {
  const { store, batch, at } = entry;
  const { id, command, problem, trigger } = sighting;
  if (isForgotten(store, id)) return;
  const { host, platform } = batch.session;
  const source = { host, session: batch.session.id, step: `${entry.step}` };
  const known: Failure = findFailure(store, id) ?? {
    ...{ id, command, problem, trigger, source, status: "open", unless: [], attempts: [], flaky: false },
    ...{ occurrences: 0, sessions: 0, firstAt: at, lastAt: at },
  };
  const sql = "select 1 from failure_history where failure = ? and session = ? and what = 'failed'";
  const failure: Failure = {
    ...known,
    attempts: attempt ? [...known.attempts, attempt].slice(-MOST_ATTEMPTS) : known.attempts,
    flaky: known.flaky || flaky,
    occurrences: known.occurrences + 1,
    sessions: known.sessions + (store.db.get(sql, id, batch.key) ? 0 : 1),
  };
  if (at < known.firstAt) failure.firstAt = at;
  // Sessions overlap, and old ones can be imported late: only the newest evidence says how things stand.
  if (at >= known.lastAt)
    Object.assign(failure, { command, problem, host, platform, lastAt: at, wasOffPath: undefined });
  if (at >= (known.retiredAt ?? "")) {
    const { occurrences = 0, sessions = 0, lastSession = "", workedAround = false } = known.streak ?? {};
    const isNewSession = lastSession !== batch.key;
    failure.streak = {
      occurrences: occurrences + 1,
      sessions: sessions + Number(isNewSession),
      lastSession: batch.key,
      workedAround,
    };
    if (at >= known.lastAt) failure.status = "open";
  }
  for (const [signature, error] of Object.entries(sighting.errors)) {
    store.db.run(
      "insert into failure_errors values (?1, ?2, ?3, ?4, ?5, ?6, null) on conflict do update set file = ?5, complaint = coalesce(?6, complaint) where fix is null",
      signature,
      batch.key,
      id,
      at,
      error.file ?? null,
      complaintOf(error) ?? null,
    );
  }
  write(entry, failure, "failed");
}

/** Whether the fix that is known serves the next session better than a newer one would. */
function isMoreUseful({ fix: known, problem }: Failure, newer: Fix): boolean {
  // A formatter's run can be repeated; the edits with which one session did the same by hand cannot.
  if (known?.kind === "setup") return newer.kind === "edit" && problem.kind === "format";
  if (known?.kind !== "command" || newer.kind !== "command" || !known.swap) return false;
  if (newer.unproven && !known.unproven && newer.swap?.to === known.swap.to) return true;
  // The fewer words a swap needs, the more commands it fits.
  if (newer.swap?.from.startsWith(`${known.swap.from} `) && newer.swap.to.startsWith(known.swap.to)) return true;
  // `-vet` does all that `-v` does, and so is the likelier to do what the refused flag was for.
  const { to } = known.swap;
  return (
    !newer.swap ||
    (/^-\w+$/.test(newer.swap.to) && to !== newer.swap.to && to.startsWith(newer.swap.to) && !to.includes(" "))
  );
}

export function recordFixes({ store, batch }: Entry, id: string, fixes: Fixes): void {
  const sql = "update failure_errors set fix = ? where signature = ? and session = ? and failure = ?";
  for (const [signature, fix] of Object.entries(fixes))
    if (fix) store.db.run(sql, JSON.stringify(fix), signature, batch.key, id);
}

export function recordEnd(
  entry: Entry,
  { id, fix, fixes = {}, unless, reach, flaky }: Finding & { kind: "ended" },
): void {
  const failure = findFailure(entry.store, id);
  if (!failure) return;
  const keepsFix = !fix || isMoreUseful(failure, fix);
  if (!keepsFix) {
    Object.assign(failure, { fix, unless: unless ?? [], reach });
    failure.fixExposures = exposuresOfFix(failure, entry.batch.session.root);
  }
  // That a flaky test passed after an edit does not show that the edit cured it.
  failure.flaky = flaky === true || (failure.flaky && fix?.kind !== "command");
  recordFixes(entry, id, fixes);
  if (entry.at >= failure.lastAt) failure.status = "resolved";
  if (unless && failure.streak) failure.streak.workedAround = true;
  if (!unless && entry.at >= failure.lastAt) Object.assign(failure, { streak: undefined, retiredAt: entry.at });
  write(entry, failure, "resolved");
}

export function recordOffPath({ store }: Entry, failure: Failure): void {
  saveFailure(store, { ...failure, wasOffPath: true });
}

/** The cause of a trap is gone. That proves no pass, so an open failure stays open. */
export function retire(entry: Entry, failure: Failure): void {
  if (entry.at >= failure.lastAt) write(entry, { ...failure, streak: undefined, retiredAt: entry.at }, "retired");
}
