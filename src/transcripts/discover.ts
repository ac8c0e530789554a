import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { askGit } from "../project/git.ts";
import { locateProject, type Project } from "../project/project.ts";
import { Collection, type IsOurs } from "./collect.ts";
import type { Format } from "./format.ts";
import { FORMATS, MEMORY_FORMATS } from "./formats.ts";
import { isInRoots } from "./homes.ts";
import type { MemoryFormat } from "./memories/memory-format.ts";
import type { Checkout } from "./reading.ts";

const MAX_COMMITS = 100_000;

/** This working tree, then the repository's others. */
function workingTrees(project: Project): string[] {
  const listing = (project.gitDir && askGit(project.root, ["worktree", "list", "--porcelain"])) ?? "";
  const others = [...listing.matchAll(/^worktree (.+)/gm)].map(([, path = ""]) => resolve(path));
  return [...new Set([project.root, ...others])];
}

/** Tells whether a checkout was of this repository, by its remote or its commit. */
function checkoutTest({ root }: Project): (checkout: Checkout) => boolean {
  const words = (...args: string[]): Set<string> => new Set(askGit(root, args)?.split(/\s+/));
  let remotes: Set<string> | undefined;
  let commits: Set<string> | undefined;
  return ({ remote, commit }) => {
    if (!remote && !commit) return false;
    remotes ??= words("remote", "--verbose");
    if (remote && remotes.has(remote)) return true;
    // Asking for one commit would make a partial clone fetch it.
    commits ??= words("rev-list", "--all", `--max-count=${MAX_COMMITS}`);
    return Boolean(commit && commits.has(commit));
  };
}

/** A repository nested in ours is another project. A folder that is gone is ours if it lay in one of our trees, or was one. */
function folderTest(project: Project, roots: string[]): IsOurs {
  const isOurCheckout = checkoutTest(project);
  return (folder, checkout = {}) => {
    if (!folder) return false;
    const isInside = isInRoots(folder, roots);
    if (!existsSync(folder)) return isInside || isOurCheckout(checkout);
    const found = locateProject(folder);
    return found.localDir === project.localDir || (isInside && !found.gitDir);
  };
}

function discover(project: Project, formats: (Format | MemoryFormat)[]): Collection {
  const roots = workingTrees(project);
  const isOurs = folderTest(project, roots);
  const collection = new Collection(roots, isOurs);
  for (const format of formats) {
    const candidates = collection.attempt(format.title, () => format.discover?.(roots)) ?? [];
    for (const { path, cwd, doubt } of candidates) {
      if (!existsSync(path) || (cwd && !isOurs(cwd))) continue;
      if (doubt) collection.skipped.push({ path, reason: `${doubt} If it is this project's, import it by its path.` });
      else if (!("files" in format)) collection.add({ path, cwd });
      // A host's own folder needs no recognising, and may have just lost its last note.
      else if (format.host) collection.memories.set(path, format);
      else collection.attempt(path, () => collection.addMemory(path));
    }
  }
  return collection;
}

/** What the paths stand for. With none, what the installed hosts and other tools keep about the project. */
export function gather(paths: readonly string[], project?: Project): Collection {
  if (project && paths.length === 0) return discover(project, [...FORMATS, ...MEMORY_FORMATS]);
  const collection = new Collection(project ? workingTrees(project) : []);
  for (const path of paths) collection.addNamed(path);
  return collection;
}

export function gatherHostMemories(project: Project): Collection {
  return discover(
    project,
    MEMORY_FORMATS.filter(({ host }) => host),
  );
}
