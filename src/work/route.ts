import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { redact } from "../journal/redact.ts";
import { anchorBase } from "../memory/record-index.ts";
import type { Store } from "../memory/store.ts";
import { relativeTo } from "../project/paths.ts";
import { pathsIn } from "../text/prose.ts";
import { validationFor } from "./checks/history.ts";
import { forbids } from "./constraints.ts";
import type { Contract } from "./contract.ts";
import { filesOfEpisode } from "./episode.ts";
import { similarEpisodes } from "./episodes.ts";
import { constraintsOf, editedIn, type Thread } from "./threads.ts";
import { topicOf } from "./words/goal.ts";

const MOST = { episodes: 6, files: 12, scope: 5, requestCharacters: 2_000 };

/** The files that at least half of these edits had, the commonest first. */
export function usualFiles(edits: readonly string[][]): string[] {
  const counts = new Map<string, number>();
  for (const path of edits.flat()) counts.set(path, (counts.get(path) ?? 0) + 1);
  return [...counts]
    .filter(([, times]) => times * 2 >= edits.length)
    .sort((a, b) => b[1] - a[1])
    .map(([path]) => path);
}

/** Many files are named by their folders. */
function scopeOf(files: readonly string[]): string[] {
  if (files.length <= MOST.scope) return [...files];
  return [...new Set(files.map((path) => (path.includes("/") ? posix.dirname(path) : path)))];
}

export interface RouteEvidence {
  /** The open work that the request is about. */
  thread?: Thread;
  /** Files that the code itself suggests, for when nothing was observed. */
  suggested?: () => string[];
  /** Paths that the request names only to rule them out. */
  ruledOut?: string[];
}

/** A route for a request, from the work that it continues or resembles. With too little evidence there is none. */
export function routeFor(
  store: Store,
  request: string,
  { thread, suggested, ruledOut = [] }: RouteEvidence,
): Contract | undefined {
  const { root } = store.project;
  const subject = topicOf(redact(request.slice(0, MOST.requestCharacters)));
  const constraints = [{ paths: ruledOut, isWhole: true }, ...(thread ? constraintsOf(store, thread) : [])];
  const usable = (paths: readonly string[]): string[] =>
    paths
      .slice(0, MOST.files * 4)
      .flatMap((path) => relativeTo(root, path) ?? [])
      .filter((path) => path !== "." && existsSync(join(root, anchorBase(path))))
      .filter((path) => !constraints.some((constraint) => forbids(constraint, path)));

  const own = thread
    ? usable([...(thread.task?.files ?? []), ...editedIn(thread), ...(thread.handoff?.files ?? [])])
    : [];
  // One word in common is no evidence that two tasks are alike, and work that never passed a check is no example.
  const similar = own.length > 0 || subject.length < 2 ? [] : similarEpisodes(store, subject, MOST.episodes);
  const seen = [...own, ...usable(usualFiles(similar.filter(({ passed }) => passed.length > 0).map(filesOfEpisode)))];
  if (seen.length === 0 && !suggested) return undefined;
  const named = usable(pathsIn(request.slice(0, MOST.requestCharacters)));
  const files = [...new Set([...named, ...(seen.length > 0 ? seen : usable(suggested?.() ?? []))])];
  const scope = scopeOf(files);
  if (!files[0] || scope.length > MOST.scope) return undefined;
  return { subject, first: files[0], scope, validation: validationFor(store, files)?.command };
}
