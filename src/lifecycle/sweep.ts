import type { TreeSnapshot } from "../journal/event.ts";
import type { Store } from "../memory/store.ts";
import type { Deadline } from "../project/deadline.ts";
import { checkpoint } from "../work/checkpoint.ts";
import { selectSessions } from "../work/sessions.ts";
import { takeSnapshot } from "../work/tree.ts";
import { observe } from "./digest.ts";

const MOST_SWEPT = 5;

/**
 * Takes the checkpoint that a killed session never took, so that its shell edits and passing checks are known.
 * For a session that is still running this is only an early checkpoint. Returns the tree as it is now.
 */
export function sweep(store: Store, deadline: Deadline): TreeSnapshot | undefined {
  const { project } = store;
  const snapshot = takeSnapshot(project, deadline);
  const where = "acted and coalesce(session ->> 'worktree', '') = ?";
  for (const { session, progress } of selectSessions(store, where, [project.worktree], MOST_SWEPT)) {
    const event = checkpoint(project, progress, snapshot, deadline);
    // The branch was switched since, by the session or after it: the tree no longer shows its work.
    const moved = progress.snapshot && event.branch !== progress.branch && snapshot?.head !== progress.snapshot.head;
    observe(store, session, [moved ? { kind: "tree", at: event.at, branch: progress.branch, changed: [] } : event]);
  }
  return snapshot;
}
