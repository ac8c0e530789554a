// What a lesson needs to know of the other graded runs in its batch.
import { eventsOf, type Trajectory, taskOf, userWordsOf, verdictOf } from "../trajectory.ts";

export interface Peers {
  /** A run of the same task that passed, if this one failed. */
  passing?: Trajectory;
  /** The paragraphs that the harness puts into every task. */
  boilerplate: ReadonlySet<string>;
}

export const paragraphsOf = (text: string): string[] => text.trim().split(/\s*\n\s*\n/);

export function peersAmong(runs: Iterable<Trajectory>): (trajectory: Trajectory) => Peers {
  const passed = new Map<string | undefined, Trajectory>();
  const firstTask = new Map<string, string>();
  const boilerplate = new Set<string>();
  const lengthOf = (run: Trajectory): number => eventsOf(run, "command", "edit").length;
  for (const run of runs) {
    const task = taskOf(run);
    if (!task) continue;
    const other = passed.get(task);
    // The shortest has the least beside what mattered.
    if (verdictOf(run) === "passed" && (!other || lengthOf(run) < lengthOf(other))) passed.set(task, run);
    for (const paragraph of paragraphsOf(userWordsOf(run)[0]?.text ?? "")) {
      if (!firstTask.has(paragraph)) firstTask.set(paragraph, task);
      else if (firstTask.get(paragraph) !== task) boilerplate.add(paragraph);
    }
  }
  return (run) => ({ boilerplate, passing: verdictOf(run) === "failed" ? passed.get(taskOf(run)) : undefined });
}

/** The run with only its own part of its task. A task that is all boilerplate is left whole. */
export function withoutBoilerplate(run: Trajectory, { boilerplate }: Peers): Trajectory {
  const steps = run.steps.map(({ number, event }) => {
    if (event.kind !== "prompt" || boilerplate.size === 0) return { number, event };
    const own = paragraphsOf(event.text).filter((paragraph) => !boilerplate.has(paragraph));
    return { number, event: { ...event, text: own.join("\n\n") || event.text } };
  });
  return { ...run, steps };
}
