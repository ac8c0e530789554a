import { posix } from "node:path";
import type { Definition, Tags } from "../parsing/tags.ts";
import { weightOf } from "../roles.ts";
import { documentTerms } from "../terms.ts";
import type { MapCache } from "./database.ts";

/** A file as it was just read. */
export interface FileEntry {
  path: string;
  /** Its size and times. While they stay the same, it is not read again. */
  stamp: string;
  mapped: boolean;
  /** Of its content and language, if it is parsed. */
  hash?: string;
  /** Absent when the cache already has this content. */
  tags?: Tags;
}

export function storedStamps({ db, worktree }: MapCache): Map<string, string> {
  const sql = "select json_group_array(json_array(path, stamp)) stamps from files where worktree = ?";
  return new Map(JSON.parse(db.get<{ stamps: string }>(sql, worktree)?.stamps ?? "[]"));
}

export function contentId({ db }: MapCache, hash: string): number | undefined {
  return db.get<{ id: number }>("select id from contents where hash = ?", hash)?.id;
}

export function definitionsOf({ db, worktree }: MapCache, path: string): Definition[] {
  const sql = "select definitions from files join contents on contents.id = content where worktree = ? and path = ?";
  return JSON.parse(db.get<{ definitions: string }>(sql, worktree, path)?.definitions ?? "[]");
}

function insertContent({ db }: MapCache, hash: string, { definitions, references, names, words }: Tags): number {
  const sql = "insert into contents values (null, ?, ?, ?)";
  const id = db.run(sql, hash, JSON.stringify(definitions), JSON.stringify(references));
  db.run("insert into names(rowid, terms) values (?, ?)", id, names);
  db.run("insert into words(rowid, terms) values (?, ?)", id, words);
  return id;
}

function deleteFile({ db, worktree }: MapCache, path: string): void {
  const sql = "delete from files where worktree = ? and path = ? returning id, mapped";
  const [file] = db.all<{ id: number; mapped: number }>(sql, worktree, path);
  if (file?.mapped) db.run("delete from paths where rowid = ?", file.id);
}

function insertFile(cache: MapCache, { path, stamp, mapped, hash, tags }: FileEntry): void {
  const content = hash ? (contentId(cache, hash) ?? (tags && insertContent(cache, hash, tags))) : null;
  // Another process has just dropped this content. Without a row, the file is read again next time.
  if (content === undefined) return;
  const sql = "insert into files values (null, ?, ?, ?, ?, ?, ?)";
  const id = cache.db.run(sql, cache.worktree, path, stamp, Number(mapped), content, weightOf(path, content !== null));
  if (!mapped) return;
  const { dir, base } = posix.parse(path);
  cache.db.run("insert into paths(rowid, folder, name) values (?, ?, ?)", id, documentTerms(dir), documentTerms(base));
}

export function saveFiles(cache: MapCache, entries: readonly FileEntry[], gone: readonly string[] = []): void {
  if (entries.length + gone.length === 0) return;
  cache.db.transaction(() => {
    for (const path of [...gone, ...entries.map((entry) => entry.path)]) deleteFile(cache, path);
    for (const entry of entries) insertFile(cache, entry);
    cache.db.run("delete from graphs where worktree = ?", cache.worktree);
  });
}

/** Drops the files of every worktree but these, and then each content that no file has. */
export function dropUnused({ db }: MapCache, worktrees: readonly string[]): void {
  const removed = "worktree not in (select value from json_each(?))";
  const unused = "select id from contents where not exists (select 1 from files where content = contents.id)";
  const kept = JSON.stringify(worktrees);
  db.transaction(() => {
    db.run(`delete from paths where rowid in (select id from files where mapped and ${removed})`, kept);
    for (const table of ["files", "graphs"]) db.run(`delete from ${table} where ${removed}`, kept);
    for (const table of ["names", "words", "contents"]) db.run(`delete from ${table} where rowid in (${unused})`);
  });
}
