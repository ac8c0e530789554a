import { isFixer } from "../evidence/checks.ts";
import { followRun } from "../evidence/episodes/follow.ts";
import { sightingOf } from "../evidence/episodes/sighting.ts";
import { emptyTrail, followEvent, isNews, type Trail } from "../evidence/episodes/trail.ts";
import { type Run, readRun } from "../evidence/outcome.ts";
import { signatureOf } from "../evidence/signature.ts";
import { faultsCode } from "../evidence/toolchains/problem.ts";
import type { CommandEvent } from "../journal/event.ts";
import type { Batch, Digester, Store } from "../memory/store.ts";
import type { Failure } from "./failure.ts";
import { type Entry, recordEnd, recordFailure, recordFixes, recordOffPath, retire } from "./ledger.ts";
import { publishFailure } from "./records.ts";
import { retireByEdit, retireByRun } from "./retirement.ts";
import { FAILURE_SCHEMA, failuresByKeys, isNoise } from "./tables.ts";
import { watchOn } from "./watch.ts";

/** Error lines of a healthy run. What a linter only warns of today may be what fails it tomorrow, so that is left out. */
function noteNoise({ db }: Store, { outcome, problems, commands }: Run): void {
  if (outcome !== "passed" || problems.length === 0 || commands.some(isFixer)) return;
  for (const problem of problems) {
    if (faultsCode(problem.kind) || problem.kind === "summary") continue;
    db.run("insert or ignore into failure_noise values (?)", signatureOf(problem));
  }
}

function digestCommand(entry: Entry, trail: Trail, event: CommandEvent): void {
  const { store, batch } = entry;
  const { root } = batch.session;
  const run = readRun(event, root);
  if (!isNews(trail, event, run)) return;
  noteNoise(store, run);
  const sighting = sightingOf(event, run, root, (signature) => isNoise(store, signature));
  for (const finding of followRun(trail, entry.step, event, run, sighting, root)) {
    if (finding.kind === "failed") recordFailure(entry, finding, event.command);
    else if (finding.kind === "quiet") recordFixes(entry, finding.id, finding.fixes);
    else recordEnd(entry, finding);
  }
  retireByRun(entry, event, run);
}

function digest(store: Store, batch: Batch): void {
  const stored = store.db.get<{ json: string }>("select json from failure_trails where session = ?", batch.key)?.json;
  const trail: Trail = stored ? JSON.parse(stored) : emptyTrail();
  const changed = new Map<string, Failure>();
  const watched = watchOn(store.db);
  for (const { number, event } of batch.steps) {
    const entry: Entry = { store, batch, step: number, at: event.at, changed, watched };
    followEvent(trail, { number, event });
    if (event.kind === "command") digestCommand(entry, trail, event);
    if (event.kind === "edit") retireByEdit(entry, event);
    if (event.kind === "probe") {
      const record = event.exists ? retire : recordOffPath;
      for (const failure of failuresByKeys(store, [event.subject])) record(entry, failure);
    }
  }
  for (const failure of changed.values()) publishFailure(store, failure, batch.session);
  const json = JSON.stringify(trail);
  if (json !== stored) store.db.run("insert or replace into failure_trails values (?, ?)", batch.key, json);
}

export const failureDigesters: Digester[] = [{ schema: FAILURE_SCHEMA, digest }];
