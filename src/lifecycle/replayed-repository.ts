import { mkdirSync, writeFileSync } from "node:fs";
import { devNull } from "node:os";
import { dirname, join } from "node:path";
import type { TreeEvent } from "../journal/event.ts";
import { NO_DEADLINE } from "../project/deadline.ts";
import { askGit, git } from "../project/git.ts";
import { isAbsolutePath } from "../project/paths.ts";
import { locateProject, type Project } from "../project/project.ts";
import { branchExists, currentBranch } from "../project/refs.ts";
import { isTrunk } from "../work/branches.ts";
import { takeSnapshot } from "../work/tree.ts";

/** Keeps the user's settings, hooks and own repository out of the replay, and dates git's reflogs by the history. */
function environmentAt(at: string): NodeJS.ProcessEnv {
  const inherited = Object.keys(process.env).filter((name) => name.startsWith("GIT_"));
  const identity = ["AUTHOR", "COMMITTER"].flatMap((role) => [
    [`GIT_${role}_NAME`, "replay"],
    [`GIT_${role}_EMAIL`, "replay@localhost"],
    [`GIT_${role}_DATE`, `@${Math.max(0, Math.floor(Date.parse(at) / 1000) || 0)} +0000`],
  ]);
  const unset = inherited.map((name) => [name, undefined]);
  return { ...Object.fromEntries([...unset, ...identity]), GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1" };
}

/** A transcript is untrusted, so its paths must not reach outside the tree, or into git's files or ours. */
function isInTree(path: string): boolean {
  return !isAbsolutePath(path) && !/(?:^|[\\/])(?:\.\.|\.git|git~1|\.carryover)[. ]*(?:[\\/:]|$)/i.test(path);
}

const UNKNOWN_WORK = "unknown-work";
const COMMIT = ["commit", "-q", "--allow-empty", "--allow-empty-message", "-m", ""];

/** A real git working tree that stands in for a recorded one. Its files hold only the time of their last edit. */
export class ReplayedTree {
  readonly project: Project;
  readonly #uncommitted = new Set<string>();
  readonly #leftForPerson = new Set<string>();
  #snapshot: TreeEvent["snapshot"];
  #editedAt = new Date(0).toISOString();

  private constructor(root: string) {
    this.project = locateProject(root);
  }

  static create(root: string, at: string): ReplayedTree {
    mkdirSync(root);
    for (const args of [["init", "-q"], COMMIT, ["checkout", "-q", "--detach"]])
      git(root, args, { env: environmentAt(at) });
    return new ReplayedTree(root);
  }

  addWorktree(root: string, at: string): ReplayedTree {
    git(this.project.root, ["worktree", "add", "-q", "--detach", root], { env: environmentAt(at) });
    return new ReplayedTree(root);
  }

  #git(at: string, args: string[], input?: string): void {
    askGit(this.project.root, args, { env: environmentAt(at), input });
    this.#snapshot = undefined;
  }

  edit(paths: readonly string[], at: string): void {
    for (const path of paths.filter(isInTree)) {
      try {
        mkdirSync(dirname(join(this.project.root, path)), { recursive: true });
        writeFileSync(join(this.project.root, path), `${at}\n`);
        this.#uncommitted.add(path);
      } catch {
        // A name that was a folder's earlier in the history, or that this system does not allow.
      }
    }
    this.#editedAt = at;
    this.#snapshot = undefined;
  }

  /** Commits these paths, or all that are uncommitted. */
  commit(at: string, paths: Iterable<string> = this.#uncommitted): void {
    const staged = [...paths].filter((path) => this.#uncommitted.delete(path));
    if (staged.length === 0) return;
    this.#git(at, ["update-index", "--add", "--replace", "-z", "--stdin"], `${staged.join("\0")}\0`);
    this.#git(at, COMMIT);
  }

  /**
   * No transcript shows the commits that a person makes. The edits of a session that ended a turn after them are taken to
   * get one before the next session starts.
   */
  leaveForPerson(paths: Iterable<string>): void {
    for (const path of paths) this.#leftForPerson.add(path);
  }

  /** A session starts, or moves to another branch. Edits go along to a new branch in mid-session, or from a trunk. */
  arrive(at: string, branch: string | undefined, midSession: boolean): void {
    const current = currentBranch(this.project);
    const moves = branch !== undefined && branch !== current && !branch.startsWith("-");
    const isNew = moves && !branchExists(this.project, branch);
    if (moves && !(isNew && (midSession || isTrunk(current)))) this.commit(at);
    if (moves)
      this.#git(at, ["checkout", "-q", "--ignore-other-worktrees", ...(isNew ? ["-b", branch] : [branch, "--"])]);
    if (midSession) return;
    // What a branch that is new to the history holds is not known, so no earlier pass counts for it.
    if (isNew) this.edit([UNKNOWN_WORK], at);
    this.commitAsPerson(at);
  }

  commitAsPerson(at: string): void {
    this.commit(at, [...this.#leftForPerson, UNKNOWN_WORK]);
    this.#leftForPerson.clear();
  }

  /** What a hook would journal of the tree, but with the history's times in place of the files' own. */
  checkpoint(at: string): TreeEvent {
    this.#snapshot ??= takeSnapshot(this.project, NO_DEADLINE);
    const branch = currentBranch(this.project);
    return { kind: "tree", at, branch, snapshot: this.#snapshot, changed: [], lastChangeAt: this.#editedAt };
  }
}
