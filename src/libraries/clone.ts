import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { redact } from "../journal/redact.ts";
import { checkoutFolder, libraryFolder } from "../memory/libraries.ts";
import { CarryoverError, messageOf } from "../project/errors.ts";
import { askGit, git } from "../project/git.ts";
import { oneLine } from "../project/text.ts";

// Our own clone of a library. It is bare: each commit in use, and each branch to publish, gets a worktree.

function cloneFolder(url: string): string {
  return join(libraryFolder(url), "clone.git");
}

/** The folder is named outright, since git can be set to refuse a bare repository that it only finds. */
function gitInClone(url: string, args: string[]): string {
  return git(cloneFolder(url), args, { env: { GIT_DIR: cloneFolder(url) } });
}

/** Cloning, unlike `git init`, takes the library's own kind of hash. */
function createClone(url: string): void {
  const draft = `${cloneFolder(url)}.${process.pid}`;
  mkdirSync(libraryFolder(url), { recursive: true, mode: 0o700 });
  // A link in someone else's repository could point at any private file.
  const settings = ["--config", "core.symlinks=false"];
  git(libraryFolder(url), ["clone", "--quiet", "--bare", "--no-local", ...settings, "--", url, draft]);
  renameSync(draft, cloneFolder(url));
  gitInClone(url, ["config", "remote.origin.url", url]);
}

/** Fetches a library, and returns the commit at the tip of its default branch. */
export function fetchLatest(url: string): string {
  try {
    if (!existsSync(cloneFolder(url))) createClone(url);
    gitInClone(url, ["fetch", "--quiet", "origin", "+HEAD:refs/latest", "+refs/heads/*:refs/remotes/origin/*"]);
  } catch (error) {
    const cause = oneLine(redact(messageOf(error)), 240);
    const remedy = /remote ref HEAD/.test(cause)
      ? "Push a first commit to its default branch."
      : "Check its address and your access.";
    throw new CarryoverError("GIT_FAILED", `Could not read the library at ${url} (${cause}). ${remedy}`);
  }
  return gitInClone(url, ["rev-parse", "refs/latest"]).trim();
}

export function addWorktree(url: string, folder: string, commit: string, branch?: string): void {
  rmSync(folder, { recursive: true, force: true });
  gitInClone(url, ["worktree", "prune"]);
  gitInClone(url, ["worktree", "add", "--quiet", ...(branch ? ["-B", branch] : ["--detach"]), folder, commit]);
}

/** Returns the folder that holds a commit's files. */
export function checkOut(url: string, commit: string): string {
  if (
    !/^[0-9a-f]{40,64}$/.test(commit) ||
    !gitInClone(url, ["rev-list", "--ignore-missing", "--no-walk", commit]).trim()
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
