// This clone keeps a copy of each skill that it learned, in case `git clean` or a change of branch takes the file away.
// A person who deletes the file means it, and then the copy must not take its place.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { stampAt } from "../../memory/record-index.ts";
import type { Store } from "../../memory/store.ts";
import { askGit } from "../../project/git.ts";
import { relativeTo } from "../../project/paths.ts";
import { listChanges } from "../history.ts";
import { shelfFolder, skillFile } from "./folders.ts";

const GIT_TIMEOUT_MS = 1_000;

function findOut(store: Store, name: string): boolean {
  const { project } = store;
  const path = relativeTo(project.root, skillFile(project, "tree", name)) ?? "";
  const written = listChanges(store, name).flatMap(({ files }) => files.filter((file) => file.path === path));
  if (written.at(-1)?.after === undefined) return false;
  const ask = (...args: string[]): string => askGit(project.root, args, { timeoutMs: GIT_TIMEOUT_MS }) ?? "";
  const isCommittedIn = (commits: string): boolean =>
    ask("rev-list", "-1", "--full-history", commits, "--", path) !== "";
  if (isCommittedIn("HEAD")) return true;
  // `git clean` takes the folder of all skills too, unless git tracks something in it.
  if (!existsSync(shelfFolder(project, "tree")) || isCommittedIn("--all")) return false;
  const worktrees = [...ask("worktree", "list", "--porcelain").matchAll(/^worktree (.+)/gm)];
  return !worktrees.some(([, root = ""]) => existsSync(join(root, path)));
}

/** Whether a person deleted the working tree's file of a skill that was learned here. */
export function wasDeleted(store: Store, name: string): boolean {
  const { project, db } = store;
  const file = skillFile(project, "tree", name);
  if (existsSync(file)) return false;
  const stamp = `missing ${stampAt(shelfFolder(project, "tree"))} ${stampAt(skillFile(project, "local", name))}`;
  const known = db.get<{ json: string }>("select json from skill_files where file = ? and stamp = ?", file, stamp);
  if (known) return JSON.parse(known.json);
  const deleted = findOut(store, name);
  db.run("replace into skill_files values (?, ?, ?)", file, stamp, JSON.stringify(deleted));
  return deleted;
}
