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
    observe(store, session, [checkpoint(project, progress, snapshot, deadline)]);
  }
  return snapshot;
}
