import { existsSync } from "node:fs";
import { join } from "node:path";
import { CarryoverError } from "../../project/errors.ts";
import { readText, writeText } from "../../project/files.ts";
import type { Arm, Context } from "../arms/arm.ts";
import { none } from "../arms/baselines.ts";
import { type ArmOptions, chooseArms } from "../arms/choose.ts";
import { type OnProgress, prepareContexts } from "../arms/prepare.ts";
import { writeHarborTask } from "../suite/harbor-task.ts";
import { describeSelection, runnableProjects, type Selection, type Skipped } from "../suite/select.ts";
import { corpusHash } from "../suite/suite.ts";
import { contentsOf, readTaskFolder, readTaskFolders, type TaskFolder } from "../trial/task-folder.ts";

/** A task under one arm. */
export interface Cell {
  task: TaskFolder;
  arm: string;
  context: Context;
}

/** What an agent run is of. It is known before anything is written or run. */
export interface Plan {
  corpus: string;
  corpusHash: string;
  arms: Arm[];
  taskCount: number;
  /** Writes what the trials need under `out`, where a resumed run finds it again. */
  cells(out: string, onProgress?: OnProgress): Promise<{ cells: Cell[]; skipped: Skipped[] }>;
}

function suitePlan(options: Selection & ArmOptions): Plan {
  const arms = chooseArms(options);
  const { projects, skipped } = runnableProjects(options);
  return {
    corpus: describeSelection(options),
    corpusHash: corpusHash(projects),
    arms,
    taskCount: projects.flatMap(({ tasks }) => tasks).length,
    async cells(out, onProgress) {
      const fileOf = (arm: Arm, task: string): string => join(out, "memory", arm.name, `${task}.json`);
      const names = projects.flatMap(({ tasks }) => tasks.map(({ name }) => name));
      const unbuilt = arms.filter((arm) => !names.every((name) => existsSync(fileOf(arm, name))));
      const built = await prepareContexts(unbuilt.length > 0 ? projects : [], unbuilt, onProgress);
      for (const { arm, task, context } of built.prepared) {
        if (!existsSync(fileOf(arm, task.name))) writeText(fileOf(arm, task.name), JSON.stringify(context));
      }
      const cells = projects.flatMap((project) =>
        project.tasks.flatMap((drawn) => {
          writeHarborTask(join(out, "tasks", drawn.name), project, drawn);
          const task = readTaskFolder(join(out, "tasks", drawn.name));
          return arms.flatMap((arm) => {
            const saved = readText(fileOf(arm, task.name));
            return saved === undefined ? [] : { task, arm: arm.name, context: JSON.parse(saved) as Context };
          });
        }),
      );
      return { cells, skipped: [...skipped, ...built.skipped] };
    },
  };
}

function folderPlan(path: string, { arm, adapter, author, only, set }: Selection & ArmOptions): Plan {
  if (arm ?? adapter ?? author ?? only ?? set) {
    const remedy = "To compare runs with and without a skill, use: carryover skills test NAME --tasks DIR";
    throw new CarryoverError(
      "USAGE",
      `--arm, --adapter, --author, --set and --only are for the built-in tasks. ${remedy}`,
    );
  }
  const { tasks, skipped } = readTaskFolders(path);
  return {
    corpus: "Harbor task folders",
    corpusHash: corpusHash(tasks.map(contentsOf)),
    arms: [none],
    taskCount: tasks.length,
    cells: async () => ({ cells: tasks.map((task) => ({ task, arm: none.name, context: { text: "" } })), skipped }),
  };
}

export function planOf(options: Selection & ArmOptions & { tasks?: string }): Plan {
  return options.tasks ? folderPlan(options.tasks, options) : suitePlan(options);
}
