import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import type { Deadline } from "../project/deadline.ts";
import { askGit } from "../project/git.ts";
import { fingerprint } from "../project/text.ts";
import { contentHash } from "./content-hash.ts";
import { stampAt } from "./record-index.ts";
import { recordsByKeys } from "./records.ts";
import { traceRemovals } from "./removals.ts";
import type { Store } from "./store.ts";

/** Where anchored paths went; the target is null for one that was deleted. Records are never rewritten for a rename, so branches still merge. */
export const MOVES_SCHEMA = `
  create table moves(worktree text, source text, target text, primary key(worktree, source)) without rowid;
  create table moves_checked(worktree text primary key, stamp text) without rowid`;

const MOST = { untrackedFiles: 200, missingPaths: 500 };

/** A plain `mv` is no rename to git until it is staged, but the content gives it away. */
function untrackedByContent(store: Store, deadline: Deadline): Map<string | undefined, string> {
  const args = ["ls-files", "-z", "--others", "--exclude-standard", "--", ":(exclude).carryover"];
  const files = askGit(store.project.root, args, { timeoutMs: deadline() })?.split("\0") ?? [];
  return new Map(
    files.slice(0, MOST.untrackedFiles).map((file) => [contentHash(store.project, file), posix.normalize(file)]),
  );
}

/** Looks for the anchored paths that are gone. Git is asked only when something has changed. False if time ran out. */
export function followRenames(store: Store, deadline: Deadline): boolean {
  const { db, project } = store;
  if (!project.gitDir) return true;
  const exists = (path: string): boolean => existsSync(join(project.root, path));
  const missing = db
    .all<{ path: string }>("select distinct substr(key, 6) path from record_keys where key > 'path:' and key < 'path;'")
    .flatMap(({ path }) => (exists(path) ? [] : path))
    .slice(0, MOST.missingPaths);
  const stamp = missing.length > 0 ? fingerprint([stampAt(join(project.gitDir, "index")), ...missing].join("\0")) : "";
  const checked = db.get<{ stamp: string }>("select stamp from moves_checked where worktree = ?", project.worktree);
  if (stamp === (checked?.stamp ?? "")) return true;

  const trace = stamp ? traceRemovals(project.root, deadline) : undefined;
  const untracked = stamp ? untrackedByContent(store, deadline) : undefined;
  const moves = missing.map((source): [string, string | null] => {
    const anchors = [...recordsByKeys(store, [`path:${source}`], 5)].flatMap((record) => record.paths);
    const copies = anchors.flatMap(({ path, hash }) => (path === source && hash && untracked?.get(hash)) || []);
    return [source, trace?.(source, exists) ?? copies.find(exists) ?? null];
  });
  if (deadline() <= 0) return false;
  db.transaction(() => {
    db.run("delete from moves where worktree = ?", project.worktree);
    for (const move of moves) db.run("insert into moves values (?, ?, ?)", project.worktree, ...move);
    db.run("insert or replace into moves_checked values (?, ?)", project.worktree, stamp);
  });
  return true;
}

/** Null when the path was looked for and not found, and undefined when it has not been looked for. */
export function movedTo(store: Store, source: string): string | null | undefined {
  const sql = "select target from moves where worktree = ? and source = ?";
  return store.db.get<{ target: string | null }>(sql, store.project.worktree, source)?.target;
}

/** The earlier names of any of these paths. */
export function movedFrom(store: Store, targets: readonly string[]): string[] {
  const sql = "select source from moves where worktree = ? and target in (select value from json_each(?))";
  return store.db
    .all<{ source: string }>(sql, store.project.worktree, JSON.stringify(targets))
    .map((row) => row.source);
}
