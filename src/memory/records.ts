import { join } from "node:path";
import { CarryoverError } from "../project/errors.ts";
import type { SqlValue } from "../project/sqlite.ts";
import { appliesHere } from "./applies.ts";
import { forgottenIds } from "./forgotten.ts";
import { ARCHIVE_FOLDER, DERIVED, type Place } from "./places.ts";
import type { Kind, MemoryRecord, StoredRecord } from "./record.ts";
import { anchorBase, indexFile, stampAt } from "./record-index.ts";
import type { Store } from "./store.ts";

interface Row {
  place: string;
  file: string;
  stamp: string;
  twin: string;
  json: string;
}

const visibility = new WeakMap<Place[], string>();

/** SQL that is true for the rows of `records` that this checkout sees. */
export function visibleRows({ places }: Store): string {
  let sql = visibility.get(places);
  if (!sql) {
    const names = [...places.map((place) => place.name), DERIVED].map((name) => `'${name.replaceAll("'", "''")}'`);
    // The pluses keep SQLite from choosing the indexes on place and id, which select nearly everything.
    sql = `+place in (${names.join(",")}) and +id is not null`;
    visibility.set(places, sql);
  }
  return sql;
}

/** Every copy of a record, the most authoritative first. A file that changed since it was indexed is read again. */
function copiesOf(store: Store, id: string): { row: Row; place?: Place }[] {
  const rank = (row: Row): number => store.places.findIndex((place) => place.name === row.place) >>> 0;
  const select = () =>
    store.db
      .all<Row>(`select place, file, stamp, twin, json from records where id = ? and ${visibleRows(store)}`, id)
      .sort((a, b) => rank(a) - rank(b))
      .map((row) => ({ row, place: store.places[rank(row)] }));
  const copies = select();
  let outdated = false;
  for (const { row, place } of copies) {
    if (!place || row.stamp === stampAt(`${place.folder}/${row.file}`)) continue;
    indexFile(store, place, row.file);
    outdated = true;
  }
  return outdated ? select() : copies;
}

export function findRecord(store: Store, id: string): StoredRecord | undefined {
  const copies = copiesOf(store, id);
  if (!copies[0]) return undefined;
  const { row, place } = copies[0];
  // What has no file of ours to delete is forgotten by name.
  if ((!place || place.role === "library") && forgottenIds(store).has(id)) return undefined;
  const record: MemoryRecord = JSON.parse(row.json);
  const conditions = { ...record.applies, paths: record.paths.map((anchor) => anchorBase(anchor.path)) };
  if (place?.role === "library" && !appliesHere(store.project, conditions)) return undefined;
  const own = place ? copies.find((copy) => copy.place?.role === "local")?.row : row;
  const learnedHere = !place || own !== undefined;
  // Only this clone's copy holds quotes, and they speak for the shared file only until someone rewords that.
  const isQuoted = own && own !== row && (own.twin === row.twin || record.source?.wording);
  return {
    ...record,
    quotes: own === row ? record.quotes : isQuoted ? JSON.parse(own.json).quotes : undefined,
    // Only this project decides what comes first in its brief.
    pinned: record.pinned && place?.role !== "library",
    scope: place?.scope ?? "personal",
    file: place && join(place.folder, row.file),
    shared: place?.role === "tree",
    origin: learnedHere ? "here" : place.role === "tree" ? "team" : (place.name as `library:${string}`),
    archived: row.file.startsWith(`${ARCHIVE_FOLDER}/`),
    twinKey: row.twin,
  };
}

/** The record with this id, and failing that those whose ids start with it. */
export function recordsNamed(store: Store, id: string): StoredRecord[] {
  const exact = findRecord(store, id);
  if (exact) return [exact];
  return id.length < 4 ? [] : [...selectRecords(store, "id > ?1 and id < ?1 || '~'", [id])];
}

/** The record with this id, or with an id that only it starts with. */
export function getRecord(store: Store, id: string): StoredRecord {
  const matches = recordsNamed(store, id);
  if (matches[0] && matches.length === 1) return matches[0];
  const problem =
    matches.length > 1 ? `More than one record's id starts with "${id}".` : `No record has the id "${id}".`;
  throw new CarryoverError("NOT_FOUND", `${problem} List ids with: carryover recall --all`);
}

/** The files that hold a record and that we may change: the one in the tree, and this clone's copy. */
export function filesOf(store: Store, id: string): { place: Place; file: string }[] {
  return copiesOf(store, id).flatMap(({ row, place }) =>
    place && place.role !== "library" ? { place, file: row.file } : [],
  );
}

/** Records by id, each once and loaded only when it is reached. */
export function* loadRecords(store: Store, ids: Iterable<string>): Generator<StoredRecord> {
  for (const id of new Set(ids)) {
    const record = findRecord(store, id);
    if (record) yield record;
  }
}

/** Records that match a condition on the `records` table, newest first. Superseded and archived ones are included. */
export function selectRecords(
  store: Store,
  where: string,
  values: SqlValue[] = [],
  limit = -1,
): Generator<StoredRecord> {
  const sql = `select distinct id from records where (${where}) and ${visibleRows(store)} order by created desc, id limit ${limit}`;
  return loadRecords(
    store,
    store.db.all<{ id: string }>(sql, ...values).map((row) => row.id),
  );
}

export function recordsOfKind(store: Store, kind: Kind, limit?: number): Generator<StoredRecord> {
  return selectRecords(store, "kind = ?", [kind], limit);
}

/** Records filed under any of these keys, leaving out those whose twin key is `exceptTwin`. */
export function recordsByKeys(
  store: Store,
  keys: readonly string[],
  limit?: number,
  exceptTwin = "",
): Generator<StoredRecord> {
  const where = "row in (select row from record_keys where key in (select value from json_each(?))) and twin != ?";
  return selectRecords(store, where, [JSON.stringify(keys), exceptTwin], limit);
}

/** The ids of the records that say the same as this one, its own included. */
export function twinIds(store: Store, record: StoredRecord): string[] {
  const sql = `select distinct id from records where twin = ? and ${visibleRows(store)}`;
  return store.db.all<{ id: string }>(sql, record.twinKey).map((row) => row.id);
}

export function recordsByTriggers(store: Store, triggers: readonly string[], limit?: number): Generator<StoredRecord> {
  return recordsByKeys(
    store,
    triggers.map((trigger) => `trigger:${trigger}`),
    limit,
  );
}

/** SQL that is true for the rows of `records` that are not archived, suggested or named as superseded. */
export const UNREPLACED: string = `file not like '${ARCHIVE_FOLDER}/%'
  and not exists (select 1 from record_keys where key = 'suggested' and record_keys.row = records.row)
  and not exists (select 1 from record_keys where key = 'supersedes:' || id
    and row not in (select row from record_keys where key = 'suggested'))`;

/** How many different things the files of these kinds say. Counting is slow, so it is kept until a file changes. */
export function countRecords(store: Store, kinds: readonly Kind[]): number {
  const query = `select count(distinct twin) count from records
    where kind in ('${kinds.join("','")}') and ${visibleRows(store)} and +place != '${DERIVED}' and ${UNREPLACED}`;
  const kept = store.db.get<{ count: number }>("select count from record_counts where query = ?", query);
  const counted =
    kept ?? store.db.get<{ count: number }>(`replace into record_counts select ?, (${query}) returning count`, query);
  return counted?.count ?? 0;
}

/** Files that could not be read as records. */
export function brokenRecords(store: Store): { file: string; problem: string }[] {
  const sql = "select file, problem from records indexed by broken_records where problem is not null and place = ?";
  return store.places.flatMap((place) =>
    store.db
      .all<{ file: string; problem: string }>(sql, place.name)
      .map(({ file, problem }) => ({ file: join(place.folder, file), problem })),
  );
}
