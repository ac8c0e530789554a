import { accessSync, constants, existsSync, mkdirSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { CarryoverError } from "./errors.ts";
import { readText } from "./files.ts";
import { isForeignStore, sealStore, userMark } from "./own-store.ts";
import { relativeTo } from "./paths.ts";

/** Where one checkout keeps its things. */
export interface Project {
  /** The top of the working tree. */
  root: string;
  /** This worktree's git folder; absent where there is no git. */
  gitDir?: string;
  /** Git's name for a linked worktree; empty for the main one. */
  worktree: string;
  /** Journals, personal records and the index. Shared by all worktrees and never committed. */
  localDir: string;
  /** Where local writes go: `localDir`, or the inbox when a sandbox has made that read-only. */
  writableDir: string;
}

export const TREE_FOLDER = ".carryover";

/** A local store that came with the files. It is neither read nor changed. */
export function foreignStoreIn(root: string): string | undefined {
  const folder = join(root, TREE_FOLDER, "local");
  return isForeignStore(folder) ? folder : undefined;
}

export function inboxOf(root: string): string {
  const own = join(root, TREE_FOLDER, `local-${userMark()}`);
  return existsSync(own) || foreignStoreIn(root) ? own : join(root, TREE_FOLDER, "local");
}

function canWrite(folder: string): boolean {
  try {
    accessSync(existsSync(folder) ? folder : dirname(folder), constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

function gitDirAt(folder: string): string | undefined {
  const entry = join(folder, ".git");
  const stats = statSync(entry, { throwIfNoEntry: false });
  if (!stats) return undefined;
  // A sandbox leaves an empty `.git` in folders that are no repository.
  if (stats.isDirectory()) return existsSync(join(entry, "HEAD")) ? entry : undefined;
  const target = readText(entry)?.match(/^gitdir: (.+)/)?.[1];
  return target && resolve(folder, target.trim());
}

/** Finds the project that holds a folder. It reads git's files, as starting git would cost a hook too much. */
export function locateProject(cwd: string): Project {
  let plainRoot: string | undefined;
  let start = resolve(cwd);
  // An agent may have deleted the folder that it stands in.
  while (!existsSync(start)) start = dirname(start);
  start = realpathSync.native(start);

  for (let root = start; ; root = dirname(root)) {
    const gitDir = gitDirAt(root);
    if (gitDir) {
      const common = readText(join(gitDir, "commondir"))?.trim();
      const localDir = resolve(gitDir, common ?? ".", "carryover");
      const writableDir = canWrite(localDir) ? localDir : inboxOf(root);
      return { root, gitDir, worktree: common ? basename(gitDir) : "", localDir, writableDir };
    }
    // A store in the home folder is not the store of everything below it.
    if (!plainRoot && existsSync(join(root, TREE_FOLDER)) && root !== homedir()) plainRoot = root;
    if (root === dirname(root)) break;
  }
  const root = plainRoot ?? start;
  return { root, worktree: "", localDir: inboxOf(root), writableDir: inboxOf(root) };
}

/** False for a folder with no git that Carryover has never been asked to write in. Reading must leave nothing there. */
export function isProject({ root, gitDir }: Project): boolean {
  return gitDir !== undefined || existsSync(join(root, TREE_FOLDER));
}

/** The folders to read local files from: the store, and in a sandbox the inbox too. */
export function localDirs({ localDir, writableDir }: Project): string[] {
  return [...new Set([localDir, writableDir])];
}

/** For what must change the local store itself, which a sandboxed command cannot write. */
export function requireWritable(project: Project): void {
  if (project.writableDir === project.localDir) return;
  throw new CarryoverError("REFUSED", `${project.localDir} is read-only here. Run this outside the agent's sandbox.`);
}

/** Creates a folder for local writes and returns its path. */
export function localFolder(project: Project, ...parts: string[]): string {
  const folder = join(project.writableDir, ...parts);
  const created = mkdirSync(folder, { recursive: true, mode: 0o700 });
  if (dirname(project.writableDir) === join(project.root, TREE_FOLDER)) {
    sealStore(project.writableDir);
    if (created) writeFileSync(join(project.writableDir, ".gitignore"), "*\n");
  }
  return folder;
}

/** A path that a person or an agent gave, relative to the root. */
export function projectPath(project: Project, path: string, cwd: string = project.root): string {
  const relative = relativeTo(project.root, path, cwd) ?? relativeTo(project.root, withoutLinks(resolve(cwd, path)));
  if (relative !== undefined) return relative;
  throw new CarryoverError("OUTSIDE_PROJECT", `${path} is outside the repository. Give a path inside ${project.root}.`);
}

/** Resolves symbolic links in the part of an absolute path that exists. */
export function withoutLinks(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  return path === dirname(path) ? path : join(withoutLinks(dirname(path)), basename(path));
}
