import type { Store } from "../memory/store.ts";
import { branchExists } from "../project/refs.ts";
import { branchAtWork, lineageOf } from "./branches.ts";
import { isUncommitted, type TreeNow } from "./checks/validation.ts";
import { filesOfEpisode } from "./episode.ts";
import type { PastEpisode } from "./episodes.ts";
import type { Handoff } from "./handoffs.ts";
import type { Task } from "./tasks.ts";
import { changedPaths } from "./tree.ts";

/** Says which work belongs to the checked-out branch: its own, and what was merged into it. */
export interface Belonging {
  branch?: string;
  task(task: Task): boolean;
  handoff(handoff: Handoff): boolean;
  /** The episode if it belongs here. One whose edits came along to this branch is filed under it. */
  episode(episode: PastEpisode): PastEpisode | undefined;
}

export function belongingOf({ project }: Store, tree: TreeNow): Belonging {
  const current = branchAtWork(project);
  const lineage = current === undefined ? undefined : lineageOf(project, current, tree.deadline);
  const isHere = (branch: string | undefined, since: string): boolean =>
    branch === undefined || branch === (current ?? "HEAD") || lineage?.absorbed(branch, since) === true;
  // The person made this branch for the edits, and has committed them on it.
  const wasCommittedHere = ({ lastSeen }: PastEpisode): boolean => {
    const [head, dirty] = [lastSeen?.head, Object.keys(lastSeen?.dirty ?? {})];
    if (!head || dirty.length === 0 || !tree.snapshot || head !== lineage?.createdFrom()) return false;
    const changed = changedPaths(project, { head, dirty: {} }, tree.snapshot, tree.deadline);
    return dirty.every((path) => changed?.includes(path));
  };
  return {
    branch: current,
    task: ({ branch, created }) => isHere(branch, created),

    handoff({ branch, created, origin, shared }) {
      // A teammate's file is here because git brought it. So is our own, once its branch was squashed and deleted,
      // and in a detached checkout, which is how some hosts start each session.
      const hasLeftBranch = branch !== undefined && branch !== "HEAD" && (!current || !branchExists(project, branch));
      const hasArrived = shared && (origin === "team" || hasLeftBranch);
      return hasArrived || isHere(branch, created);
    },

    episode(episode) {
      const { branch, origin, worktree = "", startedAt, lastAt } = episode;
      const isThisTree = worktree === project.worktree;
      // A transcript may not name its branch. A live session without one ran on a detached HEAD.
      if (branch === undefined ? origin === "imported" || (!current && isThisTree) : isHere(branch, startedAt))
        return episode;
      // Uncommitted edits go along to a branch that is created for them.
      if (!isThisTree || !lineage?.createdAfter(lastAt)) return undefined;
      const cameAlong = filesOfEpisode(episode).some((path) => isUncommitted(tree, path)) || wasCommittedHere(episode);
      return cameAlong ? { ...episode, branch: current } : undefined;
    },
  };
}
