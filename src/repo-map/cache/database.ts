import { existsSync } from "node:fs";
import { join } from "node:path";
import { isCorruption, openDatabase, removeDatabase } from "../../memory/database.ts";
import { localFolder, type Project } from "../../project/project.ts";
import { Database } from "../../project/sqlite.ts";

/** Raise it when a query, or the way that tags or the graph are made, changes. That starts a new cache. */
const VERSION = 1;

const SEARCH = "content = '', contentless_delete = 1, tokenize = 'porter unicode61'";

// All worktrees share `contents`, so a new one parses only what differs. A skipped file has a row in `files`, so that
// it is not read again, and none in `paths`. A file that is not parsed has no content.
const SCHEMA = `
  /* version ${VERSION} */
  create table files(id integer primary key, worktree text, path text, stamp text, mapped integer, content integer,
    weight real, unique(worktree, path));
  create index files_by_content on files(content, worktree);
  create table contents(id integer primary key, hash text unique, definitions text, refs text);
  create table graphs(worktree text primary key, graph text);
  create virtual table paths using fts5(folder, name, ${SEARCH});
  create virtual table names using fts5(terms, ${SEARCH});
  create virtual table words using fts5(terms, ${SEARCH})`;

/** One worktree's view of what has been parsed. Deleting it loses nothing. */
export interface MapCache {
  db: Database;
  worktree: string;
}

export const CACHE_FOLDER = "map";

function cacheFile(folder: string): string {
  return join(folder, CACHE_FOLDER, "symbols.db");
}

/** Runs `work` on the cache, which is created if it is absent and started anew if it is damaged. */
export async function withCache<T>(project: Project, work: (cache: MapCache) => Promise<T>): Promise<T> {
  localFolder(project, CACHE_FOLDER);
  const file = cacheFile(project.writableDir);
  const attempt = async (): Promise<T> => {
    const db = openDatabase(file, SCHEMA, 30_000);
    try {
      return await work({ db, worktree: project.worktree });
    } finally {
      db.close();
    }
  };
  try {
    return await attempt();
  } catch (error) {
    if (!isCorruption(error)) throw error;
    removeDatabase(file);
    return attempt();
  }
}

/** Reads the cache as it is, without waiting. Undefined when there is none that can be read now. */
export function peekCache<T>(project: Project, read: (cache: MapCache) => T): T | undefined {
  const file = cacheFile(project.writableDir);
  if (!existsSync(file)) return undefined;
  let db: Database | undefined;
  try {
    db = new Database(file, { busyMs: 0 });
    return read({ db, worktree: project.worktree });
  } catch {
    // It is being created, or it is damaged and the next refresh will replace it. A brief does without.
    return undefined;
  } finally {
    db?.close();
  }
}
