// Joins a dream to its sessions, and to the store that it writes to.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { dreamInto, type History } from "../learning/dream/dream.ts";
import { filesLeft, folderProject, INDEX } from "../learning/dream/folder.ts";
import { undoLatestDream } from "../learning/dream/review.ts";
import { exclusively } from "../learning/exclusive.ts";
import type { DreamOptions, DreamResult } from "../learning/operations.ts";
import { withoutSettled } from "../learning/settled.ts";
import { linkSkills } from "../learning/skills/links.ts";
import { fromJournals, fromTranscripts } from "../learning/sources.ts";
import { syncRecords } from "../memory/record-sync.ts";
import type { Store } from "../memory/store.ts";
import { NOT_A_ROUTE, selectSessions } from "../work/sessions.ts";
import { catchUp, openStore, withStore } from "./open.ts";

/** A memory folder's store sees none of the user's other records. */
async function withFolderStore<T>(out: string, work: (store: Store) => T | Promise<T>): Promise<T> {
  const opened = openStore(folderProject(out));
  try {
    const store = {
      ...opened,
      places: opened.places.filter(({ role, scope }) => role === "local" && scope !== "global"),
    };
    syncRecords(store);
    return await work(store);
  } finally {
    opened.close();
  }
}

/** To delete a memory folder is to start it afresh. */
function forgetDeletedFolder(out: string): void {
  const project = folderProject(out);
  const wasWritten = filesLeft({ project, now: () => new Date() }).size > 0;
  if (wasWritten && !existsSync(join(project.root, INDEX))) rmSync(project.localDir, { recursive: true, force: true });
}

/** Reads many sessions into memory. With both `paths` and `out`, no project is touched. */
export async function dream(options: DreamOptions = {}, cwd?: string): Promise<DreamResult> {
  const { paths = [], out, dryRun } = options;
  const into = (store: Store, history: History): Promise<DreamResult> =>
    dryRun ? dreamInto(store, history, options) : exclusively(store.project, () => dreamInto(store, history, options));
  if (out !== undefined && !dryRun) forgetDeletedFolder(out);
  if (out !== undefined && paths.length > 0) {
    return withFolderStore(out, (folder) => into(folder, (skipped) => fromTranscripts(paths, skipped)));
  }
  return withStore(cwd, async (store) => {
    const sessions = selectSessions(store, NOT_A_ROUTE).reverse();
    const history: History = (skipped) =>
      withoutSettled(store, paths.length > 0 ? fromTranscripts(paths, skipped) : fromJournals(store, sessions));
    if (out !== undefined) return withFolderStore(out, (folder) => into(folder, history));
    // The index has yet to see the reader's accounts.
    return into(store, history).finally(() => catchUp(store));
  });
}

/** Takes back the latest dream in a repository, or in a memory folder. Returns its time. */
export function undoDream(out?: string, cwd?: string): Promise<string> {
  if (out !== undefined) return withFolderStore(out, undoLatestDream);
  return withStore(cwd, (store) => {
    const at = undoLatestDream(store);
    linkSkills(store.project);
    return at;
  });
}
