import { join } from "node:path";
import { readText } from "../project/files.ts";
import { localDirs, localFolder } from "../project/project.ts";
import type { Store } from "./store.ts";
import { appendLines } from "./undo.ts";

export const FORGOTTEN_FILE = "forgotten";

const cache = new WeakMap<Store, Set<string>>();

/**
 * The ids, twin keys and triggers of what the user forgot. The journals still hold the evidence, so whatever
 * learns from them checks here first.
 */
export function forgottenIds(store: Store): Set<string> {
  const ids =
    cache.get(store) ??
    new Set(localDirs(store.project).flatMap((dir) => readText(join(dir, FORGOTTEN_FILE))?.split("\n") ?? []));
  cache.set(store, ids);
  return ids;
}

export function markForgotten(store: Store, ids: readonly string[]): void {
  appendLines(join(localFolder(store.project), FORGOTTEN_FILE), ids);
  rereadForgotten(store);
}

export function rereadForgotten(store: Store): void {
  cache.delete(store);
}
