import type { Database } from "../project/sqlite.ts";

const MOST_ANSWERS = 50_000;

/** Which keys may lead to a failure. Nearly every step asks about some, and nearly all lead to none. */
export class Watch {
  readonly #db: Database;
  readonly #answers = new Map<string, boolean>();

  constructor(db: Database) {
    this.#db = db;
  }

  has(key: string): boolean {
    let answer = this.#answers.get(key);
    if (answer === undefined) {
      answer = this.#db.get("select 1 from failure_keys where key = ?", key) !== undefined;
      this.#answers.set(key, answer);
    }
    return answer;
  }

  get isFull(): boolean {
    return this.#answers.size > MOST_ANSWERS;
  }

  add(keys: readonly string[]): void {
    for (const key of keys) this.#answers.set(key, true);
  }
}

const watches = new WeakMap<Database, { version?: number; watch: Watch }>();

/** Call it under the write lock. Its answers hold until another connection writes to the index. */
export function watchOn(db: Database): Watch {
  const version = db.get<{ data_version: number }>("pragma data_version")?.data_version;
  const known = watches.get(db);
  const watch = known && known.version === version && !known.watch.isFull ? known.watch : new Watch(db);
  watches.set(db, { version, watch });
  return watch;
}
