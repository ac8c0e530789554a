import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { askGit } from "../project/git.ts";
import { locateProject, type Project } from "../project/project.ts";
import { Collection } from "./collect.ts";
import { FORMATS, MEMORY_FORMATS } from "./formats.ts";
import { isInRoots } from "./homes.ts";

/** This working tree, then the repository's others. */
function workingTrees(project: Project): string[] {
  const listing = (project.gitDir && askGit(project.root, ["worktree", "list", "--porcelain"])) ?? "";
  const others = [...listing.matchAll(/^worktree (.+)/gm)].map(([, path = ""]) => resolve(path));
  return [...new Set([project.root, ...others])];
}

/** A repository nested in ours is another project. A folder that is gone is ours if it lay in one of our trees. */
function isInProject(folder: string, project: Project, roots: string[]): boolean {
  if (!folder) return false;
  const isInside = isInRoots(folder, roots);
  if (!existsSync(folder)) return isInside;
  const found = locateProject(folder);
  return found.localDir === project.localDir || (isInside && !found.gitDir);
}

/** What the paths stand for. With none, what the installed hosts and other tools keep about the project. */
export function gather(paths: readonly string[], project?: Project): Collection {
  const roots = project ? workingTrees(project) : [];
  if (paths.length > 0 || !project) {
    const collection = new Collection(roots);
    for (const path of paths) collection.addNamed(path);
    return collection;
  }
  const isOurs = (folder: string): boolean => isInProject(folder, project, roots);
  const collection = new Collection(roots, isOurs);
  for (const format of [...FORMATS, ...MEMORY_FORMATS]) {
    const candidates = collection.attempt(format.title, () => format.discover?.(roots)) ?? [];
    for (const { path, cwd, doubt } of candidates) {
      if (!existsSync(path) || (cwd && !isOurs(cwd))) continue;
      if (doubt) collection.skipped.push({ path, reason: `${doubt} If it is this project's, import it by its path.` });
      else if ("files" in format) collection.attempt(path, () => collection.addMemory(path));
      else collection.add({ path, cwd });
    }
  }
  return collection;
}
