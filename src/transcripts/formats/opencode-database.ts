import { CarryoverError } from "../../project/errors.ts";
import { readBytes } from "../../project/files.ts";
import { type JsonObject, parseObject } from "../../project/json.ts";
import { Database } from "../../project/sqlite.ts";
import { timeOf } from "../reading.ts";
import type { Source } from "../source.ts";

// The database also holds the user's credentials. It is never copied, and only the tables named here are read.

interface SessionRow {
  id: string;
  parent_id: string | null;
  directory: string;
  time_created: number;
  stamp: string;
}

interface Layout {
  sessions: string;
  /** The table that grows as the session goes on. */
  growing: string;
  messages(db: Database, session: string): JsonObject[];
}

const LAYOUTS: Layout[] = [
  {
    sessions: "session",
    growing: "part",
    messages: (db, session) =>
      db
        .all<{ id: string; data: string }>(
          "select id, data from message where session_id = ? order by time_created, id",
          session,
        )
        .map(({ id, data }) => ({
          info: parseObject(data),
          parts: db
            .all<{ data: string }>("select data from part where message_id = ? order by id", id)
            .map((part) => parseObject(part.data)),
        })),
  },
  {
    sessions: "session_v2",
    growing: "session_message",
    messages: (db, session) =>
      db
        .all<{ type: string; data: string }>(
          "select type, data from session_message where session_id = ? order by seq",
          session,
        )
        .map(({ type, data }) => ({ ...parseObject(data), type })),
  },
];

function withDatabase<T>(file: string, work: (db: Database) => T): T {
  const db = new Database(file, { readOnly: true, busyMs: 5000 });
  try {
    return work(db);
  } finally {
    db.close();
  }
}

function sessionsOf(db: Database, { sessions, growing }: Layout): SessionRow[] {
  const stamp = `select count(*) || ' ' || max(time_updated) from ${growing} where session_id = s.id`;
  const sql = `select id, parent_id, directory, time_created, (${stamp}) stamp from ${sessions} s`;
  return db.all<SessionRow>(sql).filter((row) => row.stamp !== null);
}

/** The session that the user started, however deep a subagent is. */
function topOf(row: SessionRow, rows: Map<string, SessionRow>): string | undefined {
  const ancestors = new Set<string>();
  for (let id = row.parent_id; id && !ancestors.has(id); id = rows.get(id)?.parent_id ?? null) ancestors.add(id);
  return [...ancestors].at(-1);
}

/** One source for each session, giving the record that `opencode export` would. Undefined for any other file. */
export function databaseSources(path: string, isFolder: boolean): Source[] | undefined {
  if (isFolder || readBytes(path, 0, 15).toString() !== "SQLite format 3") return undefined;
  const rowsByLayout = withDatabase(path, (db) => {
    const tables = new Set(db.all<{ name: string }>("select name from sqlite_schema").map(({ name }) => name));
    const layouts = LAYOUTS.filter(({ sessions, growing }) => tables.has(sessions) && tables.has(growing));
    if (layouts.length === 0) throw new CarryoverError("INVALID_FILE", "It is a SQLite database, but not OpenCode's.");
    return layouts.map((layout) => ({ layout, rows: new Map(sessionsOf(db, layout).map((row) => [row.id, row])) }));
  });
  // An upgraded database may hold a session in both layouts. The later one takes its name.
  return rowsByLayout.flatMap(({ layout, rows }) =>
    [...rows.values()].map((row) => ({
      path,
      part: row.id,
      cwd: row.directory,
      stamp: row.stamp,
      modifiedAt: timeOf(row.time_created) ?? new Date(0).toISOString(),
      portions() {
        const messages = withDatabase(path, (db) => layout.messages(db, row.id));
        return [
          { records: [{ info: { id: row.id, parentID: topOf(row, rows), directory: row.directory }, messages }] },
        ];
      },
    })),
  );
}
