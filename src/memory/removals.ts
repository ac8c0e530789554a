import { posix } from "node:path";
import type { Deadline } from "../project/deadline.ts";
import { askGit } from "../project/git.ts";
import { pathsDownTo } from "../project/paths.ts";

const MOST_COMMITS = 500;

/** The files that one commit took away, each with its new path, or null if it was deleted. */
type Removals = Map<string, string | null>;

/** Where a path is now, or null if it was deleted or git does not know. */
export type Tracer = (path: string, exists: (path: string) => boolean) => string | null;

function removalsIn(listing: string): Removals {
  const entries = listing.matchAll(/(?<=^|[\0\n])(?:R\d+\0([^\0]+)\0([^\0]+)|D\0([^\0]+))/g);
  return new Map([...entries].map(([, source, target = null, deleted = ""]) => [source ?? deleted, target]));
}

/** Where most of a folder's files went, since one that left for elsewhere is not the folder. */
function destinationOf(folder: string, removals: Removals): string | null {
  const votes = new Map<string | null, number>();
  for (const [source, target] of removals) {
    if (!source.startsWith(`${folder}/`)) continue;
    const inner = posix.dirname(source).slice(folder.length);
    const reached = target && posix.dirname(target);
    const vote = reached?.endsWith(inner) && reached !== "." ? reached.slice(0, reached.length - inner.length) : null;
    votes.set(vote, (votes.get(vote) ?? 0) + 1);
  }
  return [...votes].sort(([a, m], [b, n]) => n - m || Number(a === null) - Number(b === null))[0]?.[0] ?? null;
}

/** Reads git's renames and deletions. Only a path's latest removal counts: its name may have been used before. */
export function traceRemovals(root: string, deadline: Deadline): Tracer {
  const flags = ["-M", "--diff-filter=RD", "--name-status", "-z"];
  const ask = (args: string[]): string => askGit(root, args, { timeoutMs: deadline() }) ?? "";
  const commits = ask(["log", ...flags, "--format=%x01", `--max-count=${MOST_COMMITS}`]).split("\x01");
  const latest = new Map<string, Removals>();
  for (const removals of [...commits.reverse(), ask(["diff", ...flags, "HEAD"])].map(removalsIn)) {
    for (const file of removals.keys()) for (const path of pathsDownTo(file)) latest.set(path, removals);
  }
  return (start, exists) => {
    const passed = new Set<string>();
    let path: string | null = start;
    while (path && !exists(path)) {
      const removals = latest.get(path);
      if (!removals || passed.has(path)) return null;
      passed.add(path);
      path = removals.get(path) ?? destinationOf(path, removals);
    }
    return path;
  };
}
