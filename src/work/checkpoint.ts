import { join } from "node:path";
import type { TreeEvent, TreeSnapshot } from "../journal/event.ts";
import type { Deadline } from "../project/deadline.ts";
import type { Project } from "../project/project.ts";
import { changeTime, lastChangeTime } from "./beyond-snapshot.ts";
import { branchAtWork, branchLeftAfter } from "./branches.ts";
import { awaitsSnapshot } from "./checks/runs.ts";
import type { Progress } from "./progress.ts";
import { changedPaths } from "./tree.ts";

/** File times lag the clock by a tick, and a command that was cut off may have run on after the last event. */
const MARGIN_MS = { before: 20, after: 120_000 };

/** What a session did to the tree since its last snapshot, which shows edits made through the shell. */
export function checkpoint(
  project: Project,
  progress: Progress | undefined,
  snapshot: TreeSnapshot | undefined,
  deadline: Deadline,
): TreeEvent {
  const branch = branchAtWork(project);
  const event: TreeEvent = { kind: "tree", at: new Date().toISOString(), branch, snapshot, changed: [] };
  if (!progress?.actedSinceSnapshot) return event;
  const left = branchLeftAfter(project, progress.lastAt);
  if (left !== undefined && left !== branch) {
    event.branch = /^[0-9a-f]{40,}$/.test(left) ? undefined : left;
    // Someone checked out another commit after the session's last step, so the tree no longer shows its work.
    if (snapshot?.head !== progress.snapshot?.head) return { ...event, snapshot: undefined };
  }
  if (!snapshot) return event;

  const differing = (progress.snapshot && changedPaths(project, progress.snapshot, snapshot, deadline)) ?? [];
  const from = progress.turnBeganAt ? Date.parse(progress.turnBeganAt) - MARGIN_MS.before : 0;
  const until = Date.parse(progress.lastAt) + MARGIN_MS.after;
  event.changed = differing.filter((path) => {
    // What a pull or a checkout brought is not this session's work, nor is what changed while it was idle.
    if (!progress.committedSinceSnapshot && !Object.hasOwn(snapshot.dirty, path) && project.gitDir) return false;
    const time = changeTime(join(project.root, path));
    return time >= from && time <= until;
  });
  if (progress.checks.some(awaitsSnapshot)) {
    // Other ignored files may be what the check itself writes.
    const settings = Object.keys(snapshot.stamps ?? {}).filter((path) => /(?:^|\/)\.env/.test(path));
    const time = lastChangeTime(project, [...differing, ...settings], progress.snapshot, deadline);
    event.lastChangeAt = time === undefined ? undefined : new Date(time).toISOString();
  }
  return event;
}
