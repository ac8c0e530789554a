import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Session } from "../journal/event.ts";
import { DERIVED } from "../memory/places.ts";
import type { StoredRecord } from "../memory/record.ts";
import { indexDerived, removeDerived } from "../memory/record-index.ts";
import { findRecord, loadRecords, recordsByTriggers, visibleRows } from "../memory/records.ts";
import { completeRecord, type NewRecord, saveRecord } from "../memory/save.ts";
import type { Store } from "../memory/store.ts";
import { BY_PERSON, wordingOf } from "../memory/wording.ts";
import { isInitialised } from "../project/config.ts";
import { statOf } from "../project/files.ts";
import { asString, asStrings } from "../project/json.ts";
import { localFolder } from "../project/project.ts";
import type { Failure } from "./failure.ts";
import { leanMarks, leanStory } from "./lean-story.ts";
import { type Lapse, lapseOfSentence, withCurrentFix } from "./remedy.ts";
import { failureKey, findFailure } from "./tables.ts";
import { isTrap, isWorthSharing } from "./traps.ts";
import { describeFailure, describeFix } from "./wording.ts";

// Failures as records: every one can be searched, and the few that a team should know get a file.

/** Holds an empty file for each failure that was saved, so that rebuilding the index never saves it again. */
const SAVED_FOLDER = "saved-failures";

function draftOf(failure: Failure): NewRecord {
  const { firstAt: created, source, command } = failure;
  const applies = command.folder === "." ? undefined : { folder: command.folder };
  const text = describeFailure(failure, 200);
  return {
    kind: "failure",
    basis: "observed",
    text,
    created,
    source: { ...source, wording: wordingOf({ text }) },
    applies,
  };
}

/** Why what a record recommends no longer holds. What a person wrote is theirs to change. */
export function lapseOfRecord(store: Store, record: StoredRecord): Lapse | undefined {
  if (record.kind !== "failure" || isReworded(record)) return undefined;
  return lapseOfSentence(store, record.text, record.applies?.folder);
}

/** Whether a record's advice has lapsed for everyone, and a session has since found another way. */
function isOvertaken(store: Store, record: StoredRecord, { fixedAt = "" }: Failure): boolean {
  return fixedAt > (record.created ?? "") && lapseOfRecord(store, record)?.isLocal === false;
}

function saveOnce(store: Store, failure: Failure, session: Session): void {
  const { project } = store;
  const { id, trigger } = failure;
  const lapsed = savedRecordOf(store, id);
  const name = lapsed ? `${id}-after-${lapsed.id}` : id;
  if ([project.localDir, project.writableDir].some((dir) => existsSync(join(dir, SAVED_FOLDER, name)))) return;
  if (lapsed && !isOvertaken(store, lapsed, failure)) return;
  // Old sessions may be imported long after their advice has lapsed.
  if (withCurrentFix(store, failure).fix !== failure.fix) return;
  writeFileSync(join(localFolder(project, SAVED_FOLDER), name), "");
  const triggers = [failureKey(id), ...(isTrap(failure) && !failure.reach ? [trigger.key] : [])];
  const lean = leanStory(failure);
  const fix = lean.fix && describeFix(lean.fix);
  const unless = leanMarks(failure.unless, fix ?? "");
  const extra = { ...(fix && { fix }), ...(unless.length > 0 && { unless }) };
  const share = session.origin === "live" && isInitialised(project);
  const succession = lapsed && { supersedes: [lapsed.id], created: failure.fixedAt };
  saveRecord(store, { ...draftOf(lean), triggers, extra, ...succession }, { scope: "project", share });
}

/** The record with a file that stands for a failure, ours or a teammate's. */
export function savedRecordOf(store: Store, id: string): StoredRecord | undefined {
  const [record] = recordsByTriggers(store, [failureKey(id)], 1);
  return record;
}

export function recordOf(store: Store, { id }: Pick<Failure, "id">): StoredRecord | undefined {
  return savedRecordOf(store, id) ?? findRecord(store, id);
}

/** Brings a failure's record up to date with the ledger. */
export function publishFailure(store: Store, failure: Failure, session: Session): void {
  if (isWorthSharing(failure)) saveOnce(store, failure, session);
  if (savedRecordOf(store, failure.id)) removeDerived(store, failure.id);
  else indexDerived(store, completeRecord(store, { ...draftOf(failure), id: failure.id }));
}

/** The newest failure records that have a file, whoever wrote them. */
export function savedFailureRecords(store: Store, limit: number): Generator<StoredRecord> {
  const sql = `select id from records indexed by failure_records
    where kind = 'failure' and place != '${DERIVED}' and ${visibleRows(store)} order by created desc limit ?`;
  return loadRecords(
    store,
    store.db.all<{ id: string }>(sql, limit).map((row) => row.id),
  );
}

/** The id of the failure that a record came from. */
export function failureIdOf({ triggers, id }: StoredRecord): string {
  const prefix = failureKey("");
  return triggers.find((trigger) => trigger.startsWith(prefix))?.slice(prefix.length) ?? id;
}

export function isExempt(record: StoredRecord, marks: readonly string[]): boolean {
  return asStrings(record.extra.unless).some((mark) => marks.includes(mark));
}

/** A command passed here: the records that say it fails no longer hold in this clone. */
export function disproveRecords(store: Store, keys: readonly string[], marks: readonly string[], at: string): void {
  for (const record of recordsByTriggers(store, keys, 10)) {
    if (record.kind !== "failure" || isExempt(record, marks) || at < (record.created ?? "")) continue;
    store.db.run("insert or ignore into disproved_failures values (?)", failureIdOf(record));
  }
}

/** A record speaks only while this clone has no better evidence of its own. */
export function isOutweighed(store: Store, record: StoredRecord): boolean {
  const id = failureIdOf(record);
  const failure = findFailure(store, id);
  // A person's correction is told even where the ledger would say nothing, until the command is next seen to work.
  const correctedAt =
    record.source?.by === BY_PERSON && record.origin === "here" && record.file && statOf(record.file)?.mtime;
  if (failure && correctedAt) return (failure.retiredAt ?? "") > correctedAt.toISOString();
  if (failure) return failure.fix !== undefined || failure.streak === undefined;
  return store.db.get("select 1 from disproved_failures where id = ?", id) !== undefined;
}

export function fixOf(record: StoredRecord): string | undefined {
  return asString(record.extra.fix);
}

/** Whether a person has put the record in their own words, which then stand in place of the ledger's. */
export function isReworded(record: StoredRecord): boolean {
  if (record.source?.wording) return false;
  // A record of the first release does not say what its text was, so its form must tell.
  return (
    record.source?.by === BY_PERSON || !record.text.startsWith("`") || !record.text.endsWith(`); ${fixOf(record)}`)
  );
}
