import { isAimedAt } from "../evidence/episodes/edits.ts";
import type { Fix } from "../evidence/episodes/fix.ts";
import type { Finding, Fixes } from "../evidence/episodes/follow.ts";
import type { Sighting } from "../evidence/episodes/sighting.ts";
import { marksOf } from "../evidence/episodes/workaround.ts";
import { complaintOf, isSameError } from "../evidence/signature.ts";
import { faultsCode } from "../evidence/toolchains/problem.ts";
import type { Batch, Store } from "../memory/store.ts";
import { pathsDownTo } from "../project/paths.ts";
import { hasHazard, hazardsOfText } from "../safety/hazards.ts";
import type { Failure, FailureEvent } from "./failure.ts";
import { isExemptFrom } from "./reach.ts";
import { recordOf } from "./records.ts";
import { failureSeenAs, failuresByKeys, isForgotten, saveFailure, searchedLine, wordingKey } from "./tables.ts";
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

function write(entry: Entry, failure: Failure, what: FailureEvent["what"], change?: FailureEvent["change"]): void {
  const { store, batch, step, at, changed, watched } = entry;
  watched.add(saveFailure(store, failure));
  const sql = "insert into failure_history values (?, ?, ?, ?, ?, ?)";
  store.db.run(sql, failure.id, batch.key, step, what, at, change ? JSON.stringify(change) : null);
  changed.set(failure.id, failure);
}

/** The same fault under another id: its tool was run from a folder above or below, or its report was cut. */
function twinOf(store: Store, sighting: Sighting): Failure | undefined {
  const key = wordingKey(sighting);
  const holds = (outer: string, inner: string): boolean => outer === "." || pathsDownTo(inner).includes(outer);
  const { folder } = sighting.command;
  const twin = failuresByKeys(store, key ? [key] : []).find(
    ({ command, problem }) =>
      isSameError(problem, sighting.problem) && (holds(command.folder, folder) || holds(folder, command.folder)),
  );
  // A person may have edited or archived a record under this id.
  if (!twin || recordOf(store, sighting)) return undefined;
  return { ...twin, aliases: [...(twin.aliases ?? []), sighting.id] };
}

/** Work on other files is no attempt at an error that an earlier session left behind. */
function isAttempt(attempt: Fix, { problem, streak }: Failure): boolean {
  const wasThere = (streak?.sessions ?? 0) > 1;
  return !wasThere || attempt.kind !== "edit" || attempt.paths.some((path) => isAimedAt(problem, path));
}

/** Whether the command that has just failed is the one that is told as this failure's working form. */
function isWorkingFormOf(failure: Failure, { command, escalated }: Sighting): boolean {
  const { fix } = failure;
  if (fix?.kind !== "command" || !fix.escalated !== !escalated) return false;
  return fix.command.endsWith(command.text) && isExemptFrom(failure, marksOf(command, escalated));
}

export function recordFailure(entry: Entry, finding: Finding & { kind: "failed" }, line: string): void {
  const { store, batch, at } = entry;
  const { sighting, flaky, made } = finding;
  const { command, trigger, beside } = sighting;
  if (isForgotten(store, sighting.id)) return;
  const { host, platform, worktree } = batch.session;
  const source = { host, session: batch.session.id, step: `${entry.step}` };
  const known: Failure = failureSeenAs(store, sighting.id) ??
    twinOf(store, sighting) ?? {
      ...{ id: sighting.id, command, problem: sighting.problem, trigger, source, beside, status: "open" },
      ...{ unless: [], flaky: false, occurrences: 0, sessions: 0, firstAt: at, lastAt: at },
    };
  const { id } = known;
  // A filter can cut off the lines that show an error to be a compiler's.
  const problem =
    faultsCode(known.problem.kind) && sighting.problem.kind === "other" ? known.problem : sighting.problem;
  const sql = "select 1 from failure_history where failure = ? and session = ? and what = 'failed'";
  const attempt = finding.attempt && isAttempt(finding.attempt, known) ? finding.attempt : undefined;
  const failure: Failure = {
    ...known,
    attempt: attempt ?? known.attempt,
    beside: known.beside && beside,
    occurrences: known.occurrences + 1,
    sessions: known.sessions + (store.db.get(sql, id, batch.key) ? 0 : 1),
  };
  if (flaky) markFlaky(failure);
  if (at < known.firstAt) failure.firstAt = at;
  // Sessions overlap, and old ones can be imported late: only the newest evidence says how things stand.
  if (at >= known.lastAt)
    Object.assign(failure, { command, problem, trigger, host, platform, worktree, lastAt: at, wasOffPath: undefined });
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
    if (at >= (known.fixedAt ?? "") && isWorkingFormOf(known, sighting)) {
      Object.assign(failure, { fix: undefined, unless: [] });
      failure.streak.workedAround = false;
    }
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
  store.db.run("insert or ignore into failure_lines values (?, ?)", id, searchedLine(line));
  write(entry, failure, "failed", attempt && made && { ...made, fix: attempt });
}

/** That a flaky test passed after an edit does not show that the edit cured it. */
function markFlaky(failure: Failure): void {
  failure.flaky = true;
  if (failure.fix?.kind === "edit") failure.fix = undefined;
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

/** A file that the agent read may have dictated a step. One that could do harm is not passed on, whatever followed it. */
function isSafeToTell(fix: Fix | undefined): fix is Fix {
  if (fix?.kind !== "setup") return fix !== undefined;
  const hazards = fix.steps.flatMap((step) => hazardsOfText(`\`${step}\``));
  return !hasHazard(hazards, "runs-download", "credentials", "publishes");
}

export function recordFixes({ store, batch }: Entry, sighted: string, fixes: Fixes): void {
  const id = failureSeenAs(store, sighted)?.id ?? sighted;
  const sql = "update failure_errors set fix = ? where signature = ? and session = ? and failure = ?";
  for (const [signature, fix] of Object.entries(fixes))
    if (isSafeToTell(fix)) store.db.run(sql, JSON.stringify(fix), signature, batch.key, id);
}

export function recordEnd(
  entry: Entry,
  { id, fix: seen, fixes = {}, made, unless, reach, flaky }: Finding & { kind: "ended" },
): void {
  const failure = failureSeenAs(entry.store, id);
  if (!failure) return;
  const fix = isSafeToTell(seen) ? seen : undefined;
  const keepsFix = !fix || isMoreUseful(failure, fix);
  if (!keepsFix) Object.assign(failure, { fix, fixedAt: entry.at, unless: unless ?? [], reach });
  if (fix?.kind === "command") Object.assign(failure, { flaky: false, fixedAt: entry.at });
  if (flaky || failure.flaky) markFlaky(failure);
  recordFixes(entry, id, fixes);
  if (entry.at >= failure.lastAt) failure.status = "resolved";
  if (unless && failure.streak) failure.streak.workedAround = true;
  if (!unless && entry.at >= failure.lastAt) Object.assign(failure, { streak: undefined, retiredAt: entry.at });
  const isCredited = fix && !(failure.flaky && fix.kind === "edit");
  write(entry, failure, "resolved", isCredited ? { step: entry.step, at: entry.at, ...made, fix } : undefined);
}

export function recordOffPath({ store }: Entry, failure: Failure): void {
  saveFailure(store, { ...failure, wasOffPath: true });
}

/** The cause of a trap is gone. That proves no pass, so an open failure stays open. */
export function retire(entry: Entry, failure: Failure): void {
  if (entry.at >= failure.lastAt) write(entry, { ...failure, streak: undefined, retiredAt: entry.at }, "retired");
}
