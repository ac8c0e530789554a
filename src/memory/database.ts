import { rmSync, statSync } from "node:fs";
import { messageOf } from "../project/errors.ts";
import { pause } from "../project/pause.ts";
import { Database } from "../project/sqlite.ts";
import { DROP_ORPHANED_VECTORS } from "./search/semantic/vectors.ts";

const SQLITE = { corrupt: 11, notADatabase: 26 };

/** Damage that SQLite does not notice shows as a table that is missing, or as a row that is no longer JSON. */
export function isCorruption(error: unknown): boolean {
  const code = ((error as { errcode?: number } | undefined)?.errcode ?? 0) & 0xff;
  return (
    Object.values(SQLITE).includes(code) ||
    /malformed|no such table|vtable constructor|not valid JSON$/.test(messageOf(error))
  );
}

export function isBusy(error: unknown): boolean {
  return /database is locked/i.test(messageOf(error));
}

export function removeDatabase(file: string): void {
  for (const suffix of ["-wal", "-shm", ""]) rmSync(file + suffix, { force: true });
}

class OtherSchemaError extends Error {}

function connect(file: string, schema: string, busyMs: number): Database {
  const db = new Database(file, { busyMs });
  const isEmpty = (): boolean => db.get("select 1 from sqlite_schema limit 1") === undefined;
  try {
    // It is only a cache: if a power cut damages it, it is rebuilt.
    db.exec("pragma synchronous = off");
    if (isEmpty()) {
      useWriteAheadLog(db, busyMs);
      db.transaction(() => {
        if (!isEmpty()) return;
        db.exec(`${schema}; create table own_schema(text)`);
        db.run("insert into own_schema values (?)", schema);
      });
    }
    if (!db.get("select 1 from own_schema where text = ?", schema)) throw new OtherSchemaError();
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

function connectOrReplace(file: string, schema: string, busyMs: number): Database {
  try {
    return connect(file, schema, busyMs);
  } catch (error) {
    if (!(error instanceof OtherSchemaError || isCorruption(error))) throw error;
    removeDatabase(file);
    return connect(file, schema, busyMs);
  }
}

let kept: { db?: Database; identity?: string } | undefined;

/** For a thread that answers thousands of hooks. The binding frees a closed connection too late to open one for each. */
export function keepDatabaseOpen(): void {
  kept ??= {};
}

/** Changes when the file is deleted or replaced. */
const identityOf = (file: string): string => `${file} ${statSync(file, { throwIfNoEntry: false })?.ino}`;

/** Opens the index. One that is damaged, or that another version made, is replaced by an empty one. */
export function openDatabase(file: string, schema: string, busyMs: number): Database {
  if (kept?.db && kept.identity === identityOf(file)) return kept.db;
  const db = connectOrReplace(file, schema, busyMs);
  if (!kept) return db;
  if (kept.db) {
    kept.db.staysOpen = false;
    kept.db.close();
  }
  db.staysOpen = true;
  kept = { db, identity: identityOf(file) };
  return db;
}

/** The search model's vectors stay. They depend on nothing but a record's text, and take long to make. */
export function emptyDatabase(db: Database): void {
  const sql = `select name from pragma_table_list
    where schema = 'main' and type != 'shadow' and name not like 'sqlite%' and name not in ('own_schema', 'record_vectors')`;
  db.transaction(() => {
    for (const { name } of db.all<{ name: string }>(sql)) db.exec(`delete from "${name}"`);
  });
}

/** Deleted rows linger in text indexes, in free pages and in the log, until each is rewritten. */
export function dropDeletedRows(db: Database): void {
  const sql = "select name from sqlite_schema where sql like 'create virtual table % using fts5(%'";
  for (const { name } of db.all<{ name: string }>(sql)) {
    db.exec(`insert into "${name}"("${name}") values ('optimize')`);
  }
  db.exec(DROP_ORPHANED_VECTORS);
  db.exec("vacuum; pragma wal_checkpoint(truncate)");
}

/** SQLite does not wait for other processes while it changes the journal mode, so we do. */
function useWriteAheadLog(db: Database, busyMs: number): void {
  const pauseMs = 10;
  for (let waited = 0; ; waited += pauseMs) {
    try {
      db.exec("pragma journal_mode = wal");
      return;
    } catch (error) {
      if (!isBusy(error) || waited >= busyMs) throw error;
      pause(pauseMs);
    }
  }
}
