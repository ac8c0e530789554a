import { chmodSync, copyFileSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { emptyDatabase, isBusy, isCorruption, openDatabase, removeDatabase } from "../memory/database.ts";
import { collectInbox } from "../memory/inbox.ts";
import { libraryPlaces } from "../memory/libraries.ts";
import { followRenames } from "../memory/moves.ts";
import { placesOf } from "../memory/places.ts";
import { syncRecords } from "../memory/record-sync.ts";
import type { Store } from "../memory/store.ts";
import { checkLocalFormat, loadConfig } from "../project/config.ts";
import { deadlineIn } from "../project/deadline.ts";
import { CarryoverError, fileFaultOf, messageOf } from "../project/errors.ts";
import { isProject, localFolder, locateProject, type Project } from "../project/project.ts";
import { proveRules } from "../rules/prove.ts";
import { catchUpWith, digestAll, INDEX_SCHEMA } from "./digest.ts";

const RENAMES_DEADLINE_MS = 10_000;

const STILL_BUSY = "Other Carryover processes kept the index busy for too long. Nothing is damaged: try again.";

export interface OpenStore extends Store {
  close(): void;
}

export function indexFileOf(project: Project): string {
  return join(project.localDir, "index.db");
}

/** SQLite must write beside a database even to read it, so a sandboxed command works on a copy. */
function copyIndex(file: string, folder: string): string {
  const copy = join(folder, "index.db");
  for (const suffix of ["", "-wal"]) {
    if (!existsSync(file + suffix)) continue;
    copyFileSync(file + suffix, copy + suffix);
    // A copy takes the mode of its original, which may be write-protected.
    chmodSync(copy + suffix, 0o600);
  }
  return copy;
}

/** False where each opening of the store works on an index of its own. */
export function keepsIndex(project: Project): boolean {
  return isProject(project) && project.writableDir === project.localDir;
}

/** Opens a project's store without catching up. The caller closes it. */
export function openStore(project: Project, { busyMs = 30_000 } = {}): OpenStore {
  const settings = loadConfig(project);
  if (isProject(project)) checkLocalFormat(project);
  const scratch = keepsIndex(project) ? undefined : mkdtempSync(join(tmpdir(), "carryover-"));
  if (!scratch) localFolder(project);
  const file = scratch ? copyIndex(indexFileOf(project), scratch) : indexFileOf(project);
  const db = openDatabase(file, INDEX_SCHEMA, busyMs);
  const close = (): void => {
    db.close();
    if (scratch) rmSync(scratch, { recursive: true, force: true });
  };
  return {
    project,
    ...settings,
    db,
    places: [...placesOf(project), ...libraryPlaces(project)],
    now: () => new Date(),
    close,
  };
}

/** Reads everything that the index has not seen. */
export function catchUp(store: Store): void {
  collectInbox(store.project);
  catchUpWith(store, () => {
    syncRecords(store);
    digestAll(store);
  });
  followRenames(store, deadlineIn(RENAMES_DEADLINE_MS));
}

/** Empties the index and fills it again, for when a journal has been taken away. */
export function rebuildIndex(store: Store): void {
  emptyDatabase(store.db);
  catchUp(store);
}

/** An error as the user can act on it, where it comes of a file's owner, mode or kind. */
export function explained(project: Project, error: unknown): unknown {
  const isCacheClosed = /readonly database|unable to open database/.test(messageOf(error));
  const fault = isCacheClosed
    ? `A .db file under ${project.localDir} cannot be written. Check its owner and mode, or delete it: it is only a cache.`
    : fileFaultOf(error);
  return fault ? new CarryoverError("REFUSED", fault) : error;
}

/** Runs `work` on the up-to-date store of the project that holds `cwd`. A damaged index is rebuilt. */
export async function withStore<T>(cwd: string | undefined, work: (store: Store) => T | Promise<T>): Promise<T> {
  const project = locateProject(cwd ?? process.cwd());
  const attempt = async (): Promise<T> => {
    const store = openStore(project);
    try {
      catchUp(store);
      const result = await work(store);
      // Whatever the work was, it may have added a rule or the history to prove one on.
      if (keepsIndex(project)) proveRules(store);
      return result;
    } finally {
      store.close();
    }
  };
  try {
    return await attempt();
  } catch (error) {
    if (isBusy(error)) throw new CarryoverError("REFUSED", STILL_BUSY);
    if (!isCorruption(error)) throw explained(project, error);
    removeDatabase(indexFileOf(project));
    return attempt();
  }
}
