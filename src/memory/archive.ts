import { existsSync } from "node:fs";
import { join } from "node:path";
import { DAY_MS } from "../project/dates.ts";
import type { Deadline } from "../project/deadline.ts";
import { askGit } from "../project/git.ts";
import { TREE_FOLDER } from "../project/project.ts";
import { ARCHIVE_FOLDER, type Place } from "./places.ts";
import { indexFile } from "./record-index.ts";
import { filesOf, findRecord } from "./records.ts";
import { markSettled } from "./settled.ts";
import type { Store } from "./store.ts";
import { renameFile } from "./undo.ts";

const MOST_MS_FOR_GIT = 10_000;

function moveFile(store: Store, place: Place, file: string, archived: boolean): void {
  const live = file.startsWith(`${ARCHIVE_FOLDER}/`) ? file.slice(ARCHIVE_FOLDER.length + 1) : file;
  const target = archived ? `${ARCHIVE_FOLDER}/${live}` : live;
  if (target === file) return;
  renameFile(join(place.folder, file), join(place.folder, target));
  for (const changed of [file, target]) indexFile(store, place, changed);
}

/** Moves a record's files into or out of the archive folder beside them. */
export function setArchived(store: Store, id: string, archived: boolean): void {
  const record = findRecord(store, id);
  if (record) markSettled(store, archived ? record : { id, text: "" });
  for (const { place, file } of filesOf(store, id)) moveFile(store, place, file, archived);
}

/**
 * Archives this clone's copy of each record whose file a commit deleted, as a teammate's `forget` does. A file that
 * went with `git clean` or a change of branch is what the copy is for. `gone` must still have their rows.
 */
export function archiveWithdrawn(store: Store, tree: Place, gone: readonly string[], deadline: Deadline): void {
  const { db, project } = store;
  // A team that takes the whole folder out of git has withdrawn no record in particular.
  if (project.writableDir !== project.localDir || !existsSync(join(project.root, TREE_FOLDER))) return;
  const sql = `select shared.id, shared.file, shared.created from json_each(?) gone
    cross join records shared on shared.place = ? and shared.file = gone.value
    cross join records own on own.id = shared.id and +own.place = 'project' order by shared.created`;
  const copied = db.all<{ id: string; file: string; created: string }>(sql, JSON.stringify(gone), tree.name);
  if (!copied[0]) return;
  // Nothing was deleted before it was written, give or take another machine's clock.
  const since = new Date(Math.max(DAY_MS, Date.parse(copied[0].created) - DAY_MS || 0)).toISOString();
  const folder = `${TREE_FOLDER}/memory`;
  const args = ["log", `--since=${since}`, "--no-renames", "--diff-filter=D", "--name-only", "--format=", "-z"];
  const timeoutMs = Math.min(deadline(), MOST_MS_FOR_GIT);
  const deleted = new Set(askGit(project.root, [...args, "--", folder], { timeoutMs })?.split("\0"));
  for (const { id } of copied.filter(({ file }) => deleted.has(`${folder}/${file}`))) {
    // Under the write lock, since two processes may notice the same pull.
    db.transaction(() => {
      for (const { place, file } of filesOf(store, id)) if (place.role === "local") moveFile(store, place, file, true);
    });
  }
}
