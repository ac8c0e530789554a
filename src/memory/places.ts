import { join } from "node:path";
import { lstatOf } from "../project/files.ts";
import { type Project, TREE_FOLDER } from "../project/project.ts";
import { userDataFolder } from "../project/user-folders.ts";
import type { Scope } from "./record.ts";

/** A folder of records. */
export interface Place {
  /** Its name in the index. Never a path, so that a repository can be moved. */
  name: string;
  folder: string;
  scope: Scope;
  /** `tree` travels with git; `library` is someone else's and read-only. */
  role: "tree" | "local" | "library";
}

/** Records that have no file, because the journals hold all that they say. */
export const DERIVED = "derived";

/** A place's subfolder for what `prune` has set aside. */
export const ARCHIVE_FOLDER = "archive";

export function treeFolder(project: Project): string {
  return join(project.root, TREE_FOLDER, "memory");
}

/** Where this clone keeps records of a scope, under a local store or an inbox. */
function localRecordFolder(localDir: string, scope: Scope): string {
  return scope === "global" ? join(userDataFolder(), "memory") : join(localDir, "memory", scope);
}

/**
 * The symbolic link that a path in a place leads through. None is followed, since a pull can bring one that points at
 * any private file. Only the folder of a local place is the user's own to link.
 */
export function linkOnTheWay({ folder, role }: Place, file: string): string | undefined {
  const names = file.split("/");
  const paths = names.map((_, depth) => join(folder, ...names.slice(0, depth)));
  return paths.slice(role === "local" ? 1 : 0).find((path) => lstatOf(path)?.isSymbolicLink());
}

export function placesOf(project: Project): Place[] {
  const local = (prefix: string, dir: string, scope: Scope): Place => {
    return { name: prefix + scope, folder: localRecordFolder(dir, scope), scope, role: "local" };
  };
  const { localDir, writableDir } = project;
  return [
    { name: `tree:${project.worktree}`, folder: treeFolder(project), scope: "project", role: "tree" },
    ...(writableDir === localDir
      ? []
      : [local("inbox:", writableDir, "project"), local("inbox:", writableDir, "personal")]),
    local("", localDir, "project"),
    local("", localDir, "personal"),
    local("", localDir, "global"),
  ];
}
