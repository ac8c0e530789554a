import { covers } from "../evidence/checks.ts";
import type { Fix } from "../evidence/episodes/fix.ts";
import { type Sighting, sightingOf } from "../evidence/episodes/sighting.ts";
import { marksOf } from "../evidence/episodes/workaround.ts";
import { readRun } from "../evidence/outcome.ts";
import { complaintOf, namesCause, signatureOf } from "../evidence/signature.ts";
import type { Problem } from "../evidence/toolchains/problem.ts";
import { faultsCode } from "../evidence/toolchains/problem.ts";
import type { CommandEvent } from "../journal/event.ts";
import type { StoredRecord } from "../memory/record.ts";
import type { Store } from "../memory/store.ts";
import { fixFor } from "./adapt.ts";
import type { Failure, Recognition } from "./failure.ts";
import { isHeeded } from "./list.ts";
import { isExemptFrom } from "./reach.ts";
import { savedRecordOf } from "./records.ts";
import { hasItsTools, withCurrentFix } from "./remedy.ts";
import { failureSeenAs, failuresByKeys, findFailure, isNoise, passKey, setUpKey } from "./tables.ts";

interface ErrorRow {
  session: string;
  failure: string;
  file: string | null;
  complaint: string | null;
  fix: string | null;
}

const MOST_SIGHTINGS = 200;

function withSessions(store: Store, known: Failure, key: string): Recognition {
  const failure = withCurrentFix(store, known);
  const sql = "select 1 from failure_history where failure = ? and session = ? and what = 'failed'";
  return { failure, fix: failure.fix, sessions: failure.sessions - (store.db.get(sql, failure.id, key) ? 1 : 0) };
}

/** A test is known by its name. Of its earlier failures, those that made the same complaint, or else the nearest. */
function failingAlike(rows: ErrorRow[], problem: Problem): { rows: ErrorRow[]; complaint?: Recognition["complaint"] } {
  if (problem.failingTests.length === 0) return { rows };
  const now = complaintOf(problem);
  const same = rows.filter(({ complaint }) => complaint === (now ?? null));
  // With no complaint to compare, a test that has failed only once before is taken to fail alike.
  if (now ? same.length > 0 : same.length === 1 && rows.length === 1) return { rows: same };
  return { rows, complaint: now && rows.every(({ complaint }) => complaint) ? "other" : "unknown" };
}

/** The same error, from whichever command. A fix made in the same file is the likeliest to fit. */
function byError(store: Store, signature: string, problem: Problem, key: string): Recognition | undefined {
  const sql = `select * from (select * from failure_errors where signature = ? and session != ? limit ${MOST_SIGHTINGS})
    order by fix is null, file is not ?, at desc`;
  const { rows, complaint } = failingAlike(store.db.all<ErrorRow>(sql, signature, key, problem.file ?? null), problem);
  const [best] = rows;
  const failure = best && findFailure(store, best.failure);
  if (!best || !failure) return undefined;
  // The variable, approval or launcher that got one command past its surroundings is the best lead for another.
  const carriesOver = failure.unless.length > 0 || /^missing-(?:module|command)$/.test(problem.kind);
  const condition = carriesOver && !faultsCode(problem.kind) ? withCurrentFix(store, failure).fix : undefined;
  const seen: Fix | undefined = best.fix ? JSON.parse(best.fix) : undefined;
  const fix = seen && hasItsTools(store, seen, failure) ? seen : condition;
  // A test is known by its name. Another error whose place was cut off may be in any file.
  const isInSameFile = problem.file ? best.file === problem.file : problem.failingTests.length > 0;
  const elsewhere = fix?.kind === "edit" && !isInSameFile ? best.file : undefined;
  return {
    failure,
    problem,
    fix,
    complaint,
    sessions: new Set(rows.map((row) => row.session)).size,
    elsewhere: elsewhere ?? undefined,
  };
}

/** When the output names no cause: what this check usually needs, or what it has been failing with since before. */
function byCommand(store: Store, { id, command, trigger }: Sighting, key: string): Recognition[] {
  const same = findFailure(store, id);
  if (same?.fix?.kind === "command") return [withSessions(store, same, key)];
  const usual = failuresByKeys(store, [setUpKey(trigger)])
    .map((failure) => withSessions(store, failure, key))
    .filter(({ sessions }) => sessions > 1);
  const standing = failuresByKeys(store, [passKey(command)])
    .filter((failure) => failure.trigger.key === trigger.key)
    .filter((failure) => !failure.fix && namesCause(failure.problem) && covers(command, failure.command))
    .map((failure) => withSessions(store, failure, key));
  return [...usual, ...standing].sort((a, b) => b.sessions - a.sessions);
}

/** How many other sessions met this failure with this very error. */
function sessionsWith(store: Store, { id, problem }: Sighting, key: string): number {
  const sql = "select count(*) as count from failure_errors where signature = ? and failure = ? and session != ?";
  return store.db.get<{ count: number }>(sql, signatureOf(problem), id, key)?.count ?? 0;
}

function matchesOf(store: Store, sighting: Sighting, key: string): Recognition[] {
  const { id, problem, errors, trigger } = sighting;
  if (!namesCause(problem) && Object.keys(errors).length === 0) return byCommand(store, sighting, key);
  const known = failureSeenAs(store, id);
  const same = known && namesCause(problem) ? [{ ...withSessions(store, known, key), problem }] : [];
  // Two commands can draw one complaint for different reasons: an unknown `-n` is one tool's, not all tools'.
  if (trigger.role === "flag" || trigger.role === "subcommand")
    return same.map((match) => ({ ...match, saidOtherwise: sessionsWith(store, sighting, key) < match.sessions }));
  if (!/^(?:command|program|module)$/.test(trigger.role)) return same;
  const shared = Object.entries(errors).flatMap(([signature, error]) => byError(store, signature, error, key) ?? []);
  // Edits are best told error by error.
  const isByError = known?.fix ? known.fix.kind === "edit" : problem.failingTests.length > 0;
  return isByError && shared.length > 0 ? shared : [...same, ...shared];
}

/** Whether what ended the error then bears on this run. */
function fitsNow({ failure, fix, complaint, elsewhere }: Recognition, output: string, marks: string[]): boolean {
  if (fix?.kind === "command") return !isExemptFrom(failure, marks);
  if (fix?.kind === "setup") return !fix.about || output.includes(fix.about);
  if (!fix || fix.unsure || complaint) return false;
  // The name of another file is no help without the change.
  return !elsewhere || fix.diff !== undefined;
}

/** What is known of a failed run: from this clone's other sessions, or else from a teammate's record. */
export function recognise(
  store: Store,
  event: CommandEvent,
  key: string,
  root: string,
): Recognition | StoredRecord | undefined {
  const sighting = sightingOf(event, readRun(event, root), root, (signature) => isNoise(store, signature));
  if (!sighting) return undefined;
  const marks = marksOf(sighting.command, event.escalated);
  const matches = matchesOf(store, sighting, key)
    .map((match) => (fitsNow(match, event.output, marks) ? match : { ...match, fix: undefined }))
    .filter(({ sessions, failure }) => sessions > 0 && isHeeded(store, failure));
  const best =
    matches.find(({ fix, failure, complaint }) => fix || (failure.flaky && complaint !== "other")) ??
    matches.find(({ elsewhere, complaint }) => !elsewhere && !complaint) ??
    matches[0];
  if (best) {
    const others = Object.values(sighting.errors).filter((error) => faultsCode(error.kind) && error !== best.problem);
    const isPartial =
      best.problem?.kind === "format"
        ? others.some(({ kind }) => kind !== "format")
        : best.fix?.kind === "edit" && others.length > 0;
    const isUnsolved = matches.every(({ failure }) => !failure.fix);
    return { ...best, isUnsolved, fix: fixFor(sighting.command, best.fix, best.failure.trigger, root), isPartial };
  }
  const record = savedRecordOf(store, sighting.id);
  return record?.origin === "here" ? undefined : record;
}
