import type { Stats } from "node:fs";
import { join } from "node:path";
import { type Deadline, NO_DEADLINE } from "../project/deadline.ts";
import { listFolder, lstatOf } from "../project/files.ts";
import { hashOf } from "../project/text.ts";
import { archiveWithdrawn } from "./archive.ts";
import { linkOnTheWay, type Place } from "./places.ts";
import { indexFile, stampAt, stampOf, statRecord, TRY_AGAIN } from "./record-index.ts";
import type { Store } from "./store.ts";

/** Files indexed under one hold of the write lock, so that hooks get their turn. */
const FILES_PER_TRANSACTION = 100;
const FILES_PER_CLOCK_READING = 256;

const RECORD_NAME = /^(?!readme\.md$).*\.md$/i;

/** What a walk over a place found. */
interface Survey {
  /** Each folder's stamp, which moves when a file in it is added, removed or replaced. */
  folders: Map<string, string>;
  files: number;
  /** Of every file's name, time and size, which move when it is edited in place. */
  checksum: number;
}

function mix(checksum: number, value: number): number {
  return Math.imul(checksum ^ value, 0x01000193);
}

/** Links are not followed. Undefined when the deadline passed. */
function survey(place: Place, deadline: Deadline, visit?: (file: string, stats: Stats) => void): Survey | undefined {
  const found: Survey = { folders: new Map([["", stampAt(place.folder)]]), files: 0, checksum: 0 };
  if (linkOnTheWay(place, "")) return found;
  for (const [folder, stamp] of found.folders) {
    const base = `${place.folder}/${folder}`;
    for (const name of stamp ? listFolder(base) : []) {
      const stats = name.startsWith(".") ? undefined : lstatOf(base + name);
      if (stats?.isDirectory()) found.folders.set(`${folder}${name}/`, stampOf(stats));
      if (!stats?.isFile() || !RECORD_NAME.test(name)) continue;
      if (++found.files % FILES_PER_CLOCK_READING === 0 && deadline() <= 0) return undefined;
      found.checksum = mix(mix(mix(found.checksum, hashOf(name)), stats.mtimeMs * 1000), stats.size);
      visit?.(folder + name, stats);
    }
  }
  return found;
}

function indexedStamps({ db }: Store, place: Place): Map<string, string | undefined> {
  // One aggregated row is several times cheaper than thousands of small ones.
  const sql =
    "select json_group_array(file) files, json_group_array(stamp) stamps from records indexed by record_stamps where place = ?";
  const listed = db.get<{ files: string; stamps: string }>(sql, place.name);
  const stamps: string[] = JSON.parse(listed?.stamps ?? "[]");
  return new Map((JSON.parse(listed?.files ?? "[]") as string[]).map((file, index) => [file, stamps[index]]));
}

function isIndexed({ db }: Store, place: Place, file: string): boolean {
  const stats = statRecord(place, file);
  const sql = "select 1 from records where place = ? and file = ? and stamp = ?";
  return stats !== undefined && db.get(sql, place.name, file, stampOf(stats)) !== undefined;
}

/** Compares each file with its row, and indexes those that differ. Returns false when the deadline passed. */
function scan(store: Store, place: Place, deadline: Deadline): boolean {
  const { db } = store;
  const unseen = indexedStamps(store, place);
  const changed: string[] = [];
  const found = survey(place, deadline, (file, stats) => {
    if (unseen.get(file) !== stampOf(stats)) changed.push(file);
    unseen.delete(file);
  });
  const gone = found ? [...unseen.keys()] : [];
  if (place.role === "tree" && gone.length > 0) archiveWithdrawn(store, place, gone, deadline);
  const queue = [...gone, ...changed].reverse();
  while (queue.length > 0 && deadline() > 0) {
    db.transaction(() => {
      for (let done = 0; done < FILES_PER_TRANSACTION && queue.length > 0 && deadline() > 0; done++) {
        const file = queue.pop() ?? "";
        // Writers that queue for the lock have all seen the same new files, and only the first need read them.
        if (!isIndexed(store, place, file)) indexFile(store, place, file);
      }
    });
  }
  if (!found || queue.length > 0) return false;
  db.transaction(() => {
    db.run("delete from record_folders where place = ?", place.name);
    for (const [folder, stamp] of found.folders) {
      db.run("insert into record_folders values (?, ?, ?)", place.name, folder, stamp);
    }
    // What mends such a file, as a change of its mode does, may not show in the checksum.
    const sql = "select 1 from records indexed by broken_records where problem is not null and place = ? and stamp = ?";
    const checksum = db.get(sql, place.name, TRY_AGAIN) ? null : found.checksum;
    db.run("replace into record_scans values (?, ?, ?)", place.name, found.files, checksum);
  });
  return true;
}

/** What the last whole scan found, if no file has been added, removed or replaced since. */
function lastScan({ db }: Store, place: Place): { files: number; checksum: number | null } | undefined {
  const sql = "select folder, stamp from record_folders where place = ?";
  const folders = db.all<{ folder: string; stamp: string }>(sql, place.name);
  if (!folders.every(({ folder, stamp }) => stamp === stampAt(join(place.folder, folder)))) return undefined;
  return db.get("select files, checksum from record_scans where place = ?", place.name);
}

export interface SyncOptions {
  deadline?: Deadline;
  /** In a place with more files than this, look only for added, removed and replaced ones, not for edits in place. */
  mostFiles?: number;
}

/** `partial`: the deadline passed. `shallow`: a large place may hold an edit made in place that was not looked for. */
export type SyncResult = "complete" | "shallow" | "partial";

/** Brings the index up to date with the record files. */
export function syncRecords(
  store: Store,
  { deadline = NO_DEADLINE, mostFiles = Infinity }: SyncOptions = {},
): SyncResult {
  let result: SyncResult = "complete";
  for (const place of store.places) {
    const last = lastScan(store, place);
    if (last && last.files > mostFiles) {
      result = "shallow";
      continue;
    }
    // Usually nothing has changed, and a checksum shows that in half the time of a comparison.
    const isUnchanged = typeof last?.checksum === "number" && last.checksum === survey(place, deadline)?.checksum;
    if (!isUnchanged && !scan(store, place, deadline)) return "partial";
  }
  return result;
}
