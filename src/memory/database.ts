import { rmSync } from "node:fs";
import { DatabaseSync, type DatabaseSyncInstance, type StatementSyncInstance } from "@photostructure/sqlite";
import { messageOf } from "../project/errors.ts";

export type SqlValue = string | number | null;

/** The index: a cache of records and journals. This is the only file that knows the SQLite binding. */
export class Database {
  readonly #connection: DatabaseSyncInstance;
  readonly #statements = new Map<string, StatementSyncInstance>();
  #inTransaction = false;

  constructor(file: string, { readOnly = false, busyMs = 30_000 } = {}) {
    this.#connection = new DatabaseSync(file, { readOnly, timeout: busyMs });
  }

  #prepare(sql: string): StatementSyncInstance {
    const statement = this.#statements.get(sql) ?? this.#connection.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }

  exec(sql: string): void {
    this.#connection.exec(sql);
  }

  /** Returns the id of the last inserted row. */
  run(sql: string, ...values: SqlValue[]): number {
    return Number(this.#prepare(sql).run(...values).lastInsertRowid);
  }

  get<Row>(sql: string, ...values: SqlValue[]): Row | undefined {
    return this.#prepare(sql).get(...values) as Row | undefined;
  }

  all<Row>(sql: string, ...values: SqlValue[]): Row[] {
    return this.#prepare(sql).all(...values) as Row[];
  }

  /** Takes the write lock at once, so what `work` reads cannot change under it. A nested call joins the outer one. */
  transaction<T>(work: () => T): T {
    if (this.#inTransaction) return work();
    this.exec("begin immediate");
    this.#inTransaction = true;
    try {
      const result = work();
      this.exec("commit");
      return result;
    } catch (error) {
      if (this.#connection.isTransaction) this.exec("rollback");
      throw error;
    } finally {
      this.#inTransaction = false;
    }
  }

  close(): void {
    this.#connection.close();
  }
}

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
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pauseMs);
    }
  }
}
