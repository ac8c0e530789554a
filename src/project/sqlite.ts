import { statSync } from "node:fs";
import { join } from "node:path";
import type { DatabaseSync, DatabaseSyncInstance, StatementSyncInstance } from "@photostructure/sqlite";
import loadBinary from "node-gyp-build";
import { PACKAGE_ROOT } from "../installation.ts";
import { CarryoverError, messageOf } from "./errors.ts";

export type SqlValue = string | number | Uint8Array | null;

const MOST_LOG_BYTES = 256 * 1024;

let binding: { DatabaseSync: typeof DatabaseSync } | undefined;

/** Only the package's binary is used. It is loaded on first use, so that commands which need no index work without it. */
function loadBinding(): NonNullable<typeof binding> {
  try {
    return loadBinary(join(PACKAGE_ROOT, "node_modules", "@photostructure", "sqlite")) as NonNullable<typeof binding>;
  } catch (error) {
    const cause = messageOf(error).split("\n", 1)[0];
    const needs = "It needs x64 or arm64, and on Linux musl or glibc 2.29 or later (Debian 11, Ubuntu 20.04, RHEL 9)";
    throw new CarryoverError(
      "REFUSED",
      `SQLite's binary cannot load. ${needs}. If this machine has that, install Carryover again. The cause: ${cause}`,
    );
  }
}

/** A SQLite database. This is the only file that knows the SQLite binding. */
export class Database {
  readonly #connection: DatabaseSyncInstance;
  readonly #statements = new Map<string, StatementSyncInstance>();
  readonly #log: string | undefined;
  #inTransaction = false;
  /** Makes `close` keep the connection, for its next user. */
  staysOpen = false;

  constructor(file: string, { readOnly = false, busyMs = 30_000 } = {}) {
    binding ??= loadBinding();
    this.#connection = new binding.DatabaseSync(file, { readOnly, timeout: busyMs });
    this.#log = readOnly ? undefined : `${file}-wal`;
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

  /**
   * The binding keeps a closed connection until its statements are collected as garbage, which a hook never waits for.
   * So SQLite does not get to empty its write-ahead log, and each new process would read all of it again. This empties
   * a log that has grown, unless another process is using it.
   */
  #emptyLog(): void {
    try {
      const size = (this.#log && statSync(this.#log, { throwIfNoEntry: false })?.size) || 0;
      if (size > MOST_LOG_BYTES) this.exec("pragma busy_timeout = 0; pragma wal_checkpoint(truncate)");
    } catch {
      // Nothing is lost: what could not be moved, as on a full disk, stays in the log.
    }
  }

  close(): void {
    this.#emptyLog();
    if (!this.staysOpen) this.#connection.close();
  }
}
