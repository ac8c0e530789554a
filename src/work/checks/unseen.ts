import { basename, join } from "node:path";
import type { TreeSnapshot } from "../../journal/event.ts";
import type { Deadline } from "../../project/deadline.ts";
import { lstatOf } from "../../project/files.ts";
import type { Project } from "../../project/project.ts";
import { type Touched, touchedSince } from "../ignored-folders.ts";
import { ask } from "../tree.ts";
import type { CheckRun } from "./runs.ts";

const BUILD_OUTPUT = /^(?:_?build|dist|target|out|bin|obj|lib|[^/]+\.egg-info)$/;
/** File times lag the clock by a tick. */
const TICK_MS = 20;

/**
 * Finds, for a pass, a folder or file that snapshots do not look into and that has changed since. What a later check built
 * from the same code does not count, unless the tests read it. Each folder is walked once, for all of `runs`.
 */
export function unseenChanges(
  project: Project,
  runs: readonly CheckRun[],
  now: TreeSnapshot | undefined,
  deadline: Deadline,
): (pass: CheckRun) => string | undefined {
  const earliest = Math.min(...runs.map(({ at }) => Date.parse(at)));
  const walked = new Map<string, Touched[] | undefined>();
  const isDuringCheck = ({ time }: Touched): boolean =>
    runs.some(({ beganAt, at }) => Date.parse(beganAt) - TICK_MS <= time && Math.floor(time) <= Date.parse(at));
  const testsRead = (name: string): boolean =>
    ask(project, ["grep", "-qF", `/${name}/`, "--", "*test*", "*spec*"], deadline) !== undefined;

  const hasChanged = (folder: string, pass: CheckRun): boolean | undefined => {
    const path = join(project.root, folder);
    if (!lstatOf(path)) return true;
    if (!walked.has(folder)) walked.set(folder, touchedSince(path, earliest, deadline));
    const touched = walked.get(folder)?.filter(({ time }) => Math.floor(time) > Date.parse(pass.at));
    if (!touched) return undefined;
    if (!touched.every(isDuringCheck)) return true;
    // A single file that a check wrote is what it built.
    if (!folder.endsWith("/")) return false;
    // A check that leaves its cache in a folder changes only that folder's own time.
    if (touched.every(({ isFolder }) => isFolder)) return false;
    return !BUILD_OUTPUT.test(basename(folder)) || (pass.kind === "test" && testsRead(basename(folder)));
  };
  return (pass) => {
    const before = typeof pass.code === "object" ? pass.code.unseen : undefined;
    for (const folder of new Set([...(before ?? []), ...(now?.unseen ?? [])])) {
      const changed = hasChanged(folder, pass);
      if (changed) return `${folder}, which git does not track, has changed since it passed`;
      if (changed === undefined) return `there was no time to look for changes in ${folder}`;
    }
    return undefined;
  };
}
