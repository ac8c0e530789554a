import { statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Database } from "../../src/project/sqlite.ts";
import { scratchFolder } from "../support/scratch.ts";

function written() {
  const file = join(scratchFolder(), "index.db");
  const db = new Database(file);
  db.exec("pragma journal_mode = wal; create table notes(text)");
  db.run("insert into notes values (?)", "x".repeat(1_000_000));
  return { file, db, logSize: () => statSync(`${file}-wal`, { throwIfNoEntry: false })?.size ?? 0 };
}

test("closing leaves no long write-ahead log for the next hook to read", () => {
  const { file, db, logSize } = written();
  expect(logSize()).toBeGreaterThan(1_000_000);
  db.close();
  expect(logSize()).toBe(0);
  expect(new Database(file).get("select length(text) length from notes")).toEqual({ length: 1_000_000 });
});

test("closing does not wait for a writer that is using the log", () => {
  const { file, db, logSize } = written();
  const other = new Database(file);
  other.transaction(() => {
    other.run("insert into notes values ('more')");
    db.close();
  });
  expect(logSize()).toBeGreaterThan(1_000_000);
  expect(other.get("select count(*) count from notes")).toEqual({ count: 2 });
});
