import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { redact } from "../journal/redact.ts";
import { checkoutFolder, libraryFolder } from "../memory/libraries.ts";
import { CarryoverError, messageOf } from "../project/errors.ts";
import { askGit, git } from "../project/git.ts";
import { oneLine } from "../project/text.ts";

// Our own clone of a library. It is bare: each commit in use, and each branch to publish, gets a worktree.

export function cloneFolder(url: string): string {
  return join(libraryFolder(url), "clone.git");
}

function createClone(url: string): void {
  const draft = `${cloneFolder(url)}.${process.pid}`;
  mkdirSync(draft, { recursive: true });
  git(draft, ["init", "--quiet", "--bare"]);
  git(draft, ["remote", "add", "--", "origin", url]);
  // A link in someone else's repository could point at any private file.
  git(draft, ["config", "core.symlinks", "false"]);
  renameSync(draft, cloneFolder(url));
}

/** Fetches a library, and returns the commit at the tip of its default branch. */
export function fetchLatest(url: string): string {
  if (!existsSync(cloneFolder(url))) createClone(url);
  try {
    git(cloneFolder(url), ["fetch", "--quiet", "origin", "+HEAD:refs/latest", "+refs/heads/*:refs/remotes/origin/*"]);
  } catch (error) {
    const cause = oneLine(redact(messageOf(error)), 240);
    const remedy = /remote ref HEAD/.test(cause)
      ? "Push a first commit to its default branch."
      : "Check its address and your access.";
    throw new CarryoverError("GIT_FAILED", `Could not read the library at ${url} (${cause}). ${remedy}`);
  }
  return git(cloneFolder(url), ["rev-parse", "refs/latest"]).trim();
}

export function addWorktree(url: string, folder: string, commit: string, branch?: string): void {
  rmSync(folder, { recursive: true, force: true });
  git(cloneFolder(url), ["worktree", "prune"]);
  git(cloneFolder(url), ["worktree", "add", "--quiet", ...(branch ? ["-b", branch] : ["--detach"]), folder, commit]);
}

/** Returns the folder that holds a commit's files. */
export function checkOut(url: string, commit: string): string {
  if (
    !/^[0-9a-f]{40,64}$/.test(commit) ||
    askGit(cloneFolder(url), ["cat-file", "-e", `${commit}^{commit}`]) === undefined
  ) {
    throw new CarryoverError(
      "NOT_FOUND",
      `The library at ${url} has no commit "${commit}". Correct or remove it in .carryover/config.json.`,
    );
  }
  const folder = checkoutFolder({ url, commit });
  // A checkout that was interrupted, or that someone edited, is made again.
  if (askGit(folder, ["status", "--porcelain"]) !== "") addWorktree(url, folder, commit);
  return folder;
}
