import type { Store } from "../../memory/store.ts";
import { entryPoints } from "../../repo-map/entry-points.ts";
import { warmInBackground } from "../../repo-map/warm.ts";
import { branchAtWork } from "../../work/branches.ts";
import { readTasks, type Task } from "../../work/tasks.ts";
import { requestOf } from "../../work/words/goal.ts";
import type { BriefRequest, Candidate } from "../candidate.ts";

const MOST_TASKS_READ = 10;

/** The task that the map follows when it is asked for nothing else. */
export function activeTask(store: Store): Task | undefined {
  const here = branchAtWork(store.project);
  const tasks = readTasks(store, { limit: MOST_TASKS_READ });
  return tasks.find(({ status, branch = here }) => status === "active" && branch === here);
}

export function mapBrief(store: Store, { task, listener }: BriefRequest): Candidate[] {
  if (listener?.session.origin === "live") warmInBackground(store.project);
  const goal = task && requestOf(task) ? task : activeTask(store)?.goal;
  const points = goal ? entryPoints(store.project, goal) : [];
  if (points.length === 0) return [];
  const listed = points.map(({ path, symbols }) => (symbols.length > 0 ? `${path} (${symbols.join(", ")})` : path));
  return [{ kind: "entry-points", body: listed.join(", "), basis: "inferred" }];
}
