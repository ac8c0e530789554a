import { rmSync } from "node:fs";
import { messageOf } from "../project/errors.ts";
import { pause } from "../project/pause.ts";
import { Database } from "../project/sqlite.ts";

export type { SqlValue } from "../project/sqlite.ts";

export function isCorruption(error: unknown): boolean {
  return /not a database|malformed|corrupt/i.test(messageOf(error));
}

export function isBusy(error: unknown): boolean {
  return /database is locked/i.test(messageOf(error));
}

export function removeDatabase(file: string): void {
  for (const suffix of ["-wal", "-shm", ""]) rmSync(file + suffix, { force: true });
}

/** Opens the index, creating its tables on first use. */
export function openDatabase(file: string, schema: string, busyMs: number): Database {
  const db = new Database(file, { busyMs });
  const isEmpty = (): boolean => db.get<{ user_version: number }>("pragma user_version")?.user_version === 0;
  try {
    db.exec("pragma synchronous = normal");
    if (isEmpty()) {
      useWriteAheadLog(db, busyMs);
      db.transaction(() => isEmpty() && db.exec(`${schema}; pragma user_version = 1`));
    }
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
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
