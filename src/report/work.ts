import { hostTitle } from "../hosts/names.ts";
import { treeNow } from "../lifecycle/tree-now.ts";
import type { Store } from "../memory/store.ts";
import { currentBranch } from "../project/refs.ts";
import { type Validation, validations } from "../work/checks/validation.ts";
import { nextAction } from "../work/next-action.ts";
import type { TaskStatus } from "../work/tasks.ts";
import { editedIn, goalOf, hasUncommitted, workHere } from "../work/threads.ts";

export interface OpenWork {
  goal: string;
  status: TaskStatus;
  branch?: string;
  /** The agents that worked on it, in order. */
  agents: string[];
  edited: string[];
  next?: string;
}

export interface WorkInProgress {
  branch?: string;
  open: OpenWork[];
  /** How each check stands on the code as it is now. */
  checks: Pick<Validation, "command" | "state">[];
}

const MOST_CHECKS = 6;

export function workInProgress(store: Store): WorkInProgress {
  const tree = treeNow(store);
  const branch = currentBranch(store.project);
  const { threads, elsewhere } = workHere(store, tree);
  const here = threads
    .filter((thread) => thread.open || (thread.task ? thread.task.status === "paused" : hasUncommitted(thread, tree)))
    .map(
      (thread): OpenWork => ({
        goal: goalOf(thread) ?? thread.handoff?.summary ?? "Work with no stated goal",
        status: thread.task?.status ?? "active",
        branch,
        agents: [...new Set(thread.episodes.map(({ host }) => hostTitle(host)))],
        edited: editedIn(thread),
        next: nextAction(thread)?.text,
      }),
    );
  const others = elsewhere.map(({ goal, status, branch, next }) => ({ goal, status, branch, next }));
  return {
    branch,
    open: [...here, ...others.map((task) => ({ ...task, agents: [], edited: [] }))],
    checks: validations(store, tree)
      .slice(0, MOST_CHECKS)
      .map(({ command, state }) => ({ command, state })),
  };
}
