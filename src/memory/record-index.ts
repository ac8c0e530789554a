import type { Stats } from "node:fs";
import { join } from "node:path";
import { CarryoverError, messageOf } from "../project/errors.ts";
import { lstatOf, readText, statOf } from "../project/files.ts";
import { fingerprint } from "../project/text.ts";
import { claimsOf } from "./claims.ts";
import { type Enforce, enforceKey } from "./enforce.ts";
import { ARCHIVE_FOLDER, DERIVED, linkOnTheWay, type Place } from "./places.ts";
import { type MemoryRecord, STATEMENT_KINDS } from "./record.ts";
import { MAX_RECORD_BYTES, parseRecord } from "./record-format.ts";
import { searchableText, TEXT_INDEX } from "./search/text-index.ts";
import { markSettled } from "./settled.ts";
import type { Store } from "./store.ts";
import { isReworded, withDerivedKeys } from "./wording.ts";

export const RECORD_SCHEMA: string = `
  create table records(
    row integer primary key, place text not null, file text not null, stamp text not null,
    id text, kind text, basis text, created text, pinned integer, twin text, json text, problem text,
    unique(place, file));
  create index record_stamps on records(place, file, stamp);
  create index records_by_id on records(id);
  create index records_by_kind on records(kind, created desc, id, place, file);
  create index records_by_twin on records(twin);
  create index pinned_records on records(created desc, id) where pinned;
  create index broken_records on records(place) where problem is not null;
  -- The key of a rule on edits ends with a needle.
  create table record_keys(key text, row integer, primary key(key, row)) without rowid;
  create index record_keys_by_row on record_keys(row);
  create table record_counts(query text primary key, count integer) without rowid;
  create table record_vectors(twin text primary key, model text, vector blob);
  create table record_folders(place text, folder text, stamp text, primary key(place, folder)) without rowid;
  create table record_scans(place text primary key, files integer, checksum integer) without rowid;
  create virtual table record_text using ${TEXT_INDEX}`;

export function twinKeyOf(record: Pick<MemoryRecord, "kind" | "text" | "paths" | "applies">): string {
  const words = record.text.toLowerCase().replace(/\s+/g, " ").replace(/[.!]$/, "");
  const paths = record.paths.map((anchor) => anchor.path).sort();
  return fingerprint(JSON.stringify([record.kind, words, paths, record.applies?.platform, record.applies?.folder]));
}

/** The part of an anchor before any wildcard: the folder or file under which a touched path finds it. */
export function anchorBase(path: string): string {
  const segments = path.split("/");
  const wild = segments.findIndex((segment) => /[*?{]/.test(segment));
  return (wild < 0 ? segments : segments.slice(0, wild)).join("/") || ".";
}

/** Ends the key of a rule on edits with text that an edit must hold, in its path or its new lines, to break it. */
function needleOf(enforce: Enforce): string {
  if ("text" in enforce) return `:${enforce.text}`;
  return "edit" in enforce ? `:${anchorBase(enforce.edit).replace(/^\.$/, "")}` : "";
}

/** Returns the record that the row held. */
function removeRow(store: Store, place: string, file: string): MemoryRecord | undefined {
  const found = store.db.get<{ row: number; json: string | null }>(
    "delete from records where place = ? and file = ? returning row, json",
    place,
    file,
  );
  if (!found) return undefined;
  store.db.run("delete from record_keys where row = ?", found.row);
  store.db.run("delete from record_text where rowid = ?", found.row);
  return found.json ? JSON.parse(found.json) : undefined;
}

/** A statement is found by the sessions in which it was said. So is an order that binds only their work. */
function sessionKeysOf({ kind, source, quotes = [], suggested, extra }: MemoryRecord): string[] {
  const sessions = STATEMENT_KINDS.includes(kind) ? [source, ...quotes].flatMap((place) => place?.session ?? []) : [];
  const holds = suggested && extra.holds ? [`holds:${extra.holds}`] : [];
  return [...holds, ...["said-in", ...holds].flatMap((key) => sessions.map((session) => `${key}:${session}`))];
}

function insertRow(store: Store, place: string, file: string, stamp: string, record: MemoryRecord): void {
  const row = store.db.run(
    "insert into records(place, file, stamp, id, kind, basis, created, pinned, twin, json) values (?,?,?,?,?,?,?,?,?,?)",
    ...[place, file, stamp, record.id, record.kind, record.basis, record.created ?? "", Number(record.pinned)],
    ...[twinKeyOf(record), JSON.stringify(record)],
  );
  const paths = record.paths.map((anchor) => anchor.path);
  const keys = [
    ...record.triggers.map((trigger) => `trigger:${trigger}`),
    ...record.supersedes.map((id) => `supersedes:${id}`),
    ...(record.contradicts ?? []).map((id) => `contradicts:${id}`),
    ...sessionKeysOf(record),
    ...(record.suggested ? ["suggested"] : []),
    ...(record.enforce ? [enforceKey(record.enforce) + needleOf(record.enforce)] : []),
    ...(record.when ?? []).map((moment) => `when:${moment}`),
    ...(record.source?.by && !record.suggested ? ["proposed"] : []),
    ...claimsOf(record).map((claim) => `claim:${claim.subject}`),
    ...paths.map((path) => `path:${anchorBase(path)}`),
  ];
  for (const key of keys) store.db.run("insert or ignore into record_keys values (?, ?)", key, row);
  store.db.run(
    "insert into record_text(rowid, text) values (?, ?)",
    row,
    searchableText([record.text, ...paths].join(" ")),
  );
}

/** Makes something that the journals hold visible to search, `show` and the viewer, replacing its earlier version. */
export function indexDerived(store: Store, record: MemoryRecord): void {
  store.db.transaction(() => {
    removeRow(store, DERIVED, record.id);
    insertRow(store, DERIVED, record.id, "", record);
  });
}

export function removeDerived(store: Store, id: string): void {
  store.db.transaction(() => removeRow(store, DERIVED, id));
}

export function stampOf(stats: Stats | undefined): string {
  return stats ? `${stats.mtimeMs}:${stats.size}` : "";
}

export function stampAt(path: string): string {
  return stampOf(statOf(path));
}

/** Undefined unless a plain file is there, with no link on the way. */
export function statRecord(place: Place, file: string): Stats | undefined {
  const stats = linkOnTheWay(place, file) ? undefined : lstatOf(join(place.folder, file));
  return stats?.isFile() ? stats : undefined;
}

/** The stamp of a file whose problem does not lie in its text. It matches none, so every scan tries the file again. */
export const TRY_AGAIN = "try again";

function readRecord(place: Place, file: string, { size }: Stats): MemoryRecord {
  if (size > MAX_RECORD_BYTES) {
    throw new CarryoverError("TOO_LARGE", `It is over ${MAX_RECORD_BYTES / 1024} KB. Split it up.`);
  }
  // The id of a file that has none follows its name, so that it is the same in every clone.
  const id = fingerprint(file.replace(/^archive\//, "")).slice(0, 10);
  return parseRecord(readText(join(place.folder, file), { strict: true }) ?? "", id);
}

/** People start a record by copying another. With its id, one would hide the other, and `forget` delete both. */
function requireOwnId({ db }: Store, place: Place, record: MemoryRecord): void {
  const sql = `select file from records where id = ? and +place = ? and twin != ? and file not like '${ARCHIVE_FOLDER}/%'`;
  const other = db.get<{ file: string }>(sql, record.id, place.name, twinKeyOf(record));
  if (other) throw new Error(`It has the same id as ${other.file}. Delete the "id" line of the copy.`);
}

/** Every edit passes through here, whether it was made in an editor or in the viewer. */
function noteRewording(store: Store, record: MemoryRecord, earlier: MemoryRecord | undefined, editedAt: Date): void {
  const oldQuotes = (isReworded(record) && record.quotes) || [];
  const oldText = earlier?.id === record.id && earlier.text !== record.text ? [earlier] : [];
  if (!STATEMENT_KINDS.includes(record.kind) || oldQuotes.length + oldText.length === 0) return;
  markSettled(store, { id: record.id, text: oldText[0]?.text ?? "", quotes: oldQuotes }, editedAt);
}

/** Brings one file's row up to date. A broken file gets a row that names its problem. */
export function indexFile(store: Store, place: Place, file: string): void {
  store.db.transaction(() => {
    const earlier = removeRow(store, place.name, file);
    store.db.run("delete from record_counts");
    store.db.run("update record_scans set checksum = null where place = ?", place.name);
    const stats = statRecord(place, file);
    if (!stats) return;
    let record: MemoryRecord;
    try {
      record = readRecord(place, file, stats);
      if (place.role === "tree" && !file.startsWith(`${ARCHIVE_FOLDER}/`)) requireOwnId(store, place, record);
    } catch (error) {
      const stamp = error instanceof CarryoverError ? stampOf(stats) : TRY_AGAIN;
      const sql = "insert into records(place, file, stamp, problem) values (?, ?, ?, ?)";
      store.db.run(sql, place.name, file, stamp, messageOf(error));
      return;
    }
    if (place.role !== "library") noteRewording(store, record, earlier, stats.mtime);
    insertRow(store, place.name, file, stampOf(stats), withDerivedKeys(record));
  });
}
