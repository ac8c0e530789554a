import { availableParallelism } from "node:os";
import pLimit from "p-limit";
import { messageOf } from "../../project/errors.ts";
import { oneLine } from "../../project/text.ts";
import { recordHistory } from "../suite/history.ts";
import type { Skipped } from "../suite/select.ts";
import type { SuiteProject, SuiteTask } from "../suite/suite.ts";
import type { Trajectory } from "../trial/trajectory.ts";
import type { Arm, Context } from "./arm.ts";

export type OnProgress = (done: number, total: number) => void;

/** A task, and what one arm gives the agent for it. */
export interface Prepared {
  arm: Arm;
  project: SuiteProject;
  task: SuiteTask;
  context: Context;
}

/** Plays each project's history and has every arm build its memory. Whatever breaks is named; the rest go on. */
export async function prepareContexts(
  projects: readonly SuiteProject[],
  arms: readonly Arm[],
  onProgress?: OnProgress,
): Promise<{ prepared: Prepared[]; histories: Map<string, Trajectory[]>; skipped: Skipped[] }> {
  const limit = pLimit(availableParallelism());
  const skipped: Skipped[] = [];
  const histories = new Map<string, Trajectory[]>();
  let done = 0;
  const prepareProject = async (project: SuiteProject): Promise<Prepared[]> => {
    const history = await recordHistory(project).catch((error) => {
      skipped.push({ name: project.name, problem: oneLine(messageOf(error), 400) });
    });
    if (!history) return [];
    histories.set(project.name, history);
    const prepared: Prepared[] = [];
    for (const arm of arms) {
      try {
        const contexts = await arm.contexts(project, history);
        prepared.push(
          ...project.tasks.map((task, index) => ({ arm, project, task, context: contexts[index] as Context })),
        );
      } catch (error) {
        skipped.push({ name: `${arm.name} on ${project.name}`, problem: messageOf(error) });
      }
      done++;
      onProgress?.(done, projects.length * arms.length);
    }
    return prepared;
  };
  return { prepared: (await limit.map(projects, prepareProject)).flat(), histories, skipped };
}
