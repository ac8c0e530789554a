import type { TreeEvent, TreeSnapshot } from "../journal/event.ts";
import type { Deadline } from "../project/deadline.ts";
import { currentBranch, type Project } from "../project/project.ts";
import { awaitsSnapshot, type Progress } from "./progress.ts";
import { changedPaths, lastChangeTime } from "./tree.ts";

/** What a session did to the tree since its last snapshot, which shows edits made through the shell. */
export function checkpoint(
  project: Project,
  progress: Progress | undefined,
  snapshot: TreeSnapshot | undefined,
  deadline: Deadline,
): TreeEvent {
  const branch = currentBranch(project);
  const event: TreeEvent = { kind: "tree", at: new Date().toISOString(), branch, snapshot, changed: [] };
  if (!snapshot || !progress?.actedSinceSnapshot) return event;

  const differing = (progress.snapshot && changedPaths(project, progress.snapshot, snapshot, deadline)) ?? [];
  // What a pull or a checkout brought is not this session's work.
  event.changed = differing.filter((path) => progress.committedSinceSnapshot || Object.hasOwn(snapshot.dirty, path));
  if (progress.checks.some(awaitsSnapshot)) {
    const time = lastChangeTime(project, differing, deadline);
    event.lastChangeAt = time === undefined ? undefined : new Date(time).toISOString();
  }
  return event;
}
