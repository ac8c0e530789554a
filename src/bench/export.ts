import { join, resolve } from "node:path";
import { CarryoverError } from "../project/errors.ts";
import { listFolder } from "../project/files.ts";
import { instructionWith } from "./arms/arm.ts";
import { type ArmOptions, chooseArms } from "./arms/choose.ts";
import { type OnProgress, prepareContexts } from "./arms/prepare.ts";
import { writeHarborTask } from "./suite/harbor-task.ts";
import { historyFiles } from "./suite/history.ts";
import { runnableProjects, type Selection, type Skipped } from "./suite/select.ts";
import { corpusHash } from "./suite/suite.ts";
import { writeFiles } from "./trial/workspace.ts";

export interface Exported {
  /** Each folder is a dataset for `harbor run -p`. */
  arms: { arm: string; folder: string; tasks: number }[];
  /** Each project's past sessions, as ATIF. */
  history: string;
  corpusHash: string;
  skipped: Skipped[];
}

/** Writes the tasks once for each arm, with that arm's memory in their instructions. */
export async function exportBenchmark(
  out: string,
  options: Selection & ArmOptions & { onProgress?: OnProgress },
): Promise<Exported> {
  if (listFolder(out).length > 0) throw new CarryoverError("REFUSED", `${out} is not empty. Give a new folder.`);
  const arms = chooseArms(options);
  const { projects, skipped } = runnableProjects(options);
  const contexts = await prepareContexts(projects, arms, options.onProgress);
  const folderOf = (arm: string): string => resolve(out, "arms", arm);
  const history = resolve(out, "history");
  for (const { arm, project, task, context } of contexts.prepared) {
    const instruction = instructionWith(context, task.prompt);
    writeHarborTask(join(folderOf(arm.name), task.name), project, task, { instruction, home: context.home });
  }
  for (const [project, sessions] of contexts.histories) writeFiles(join(history, project), historyFiles(sessions));
  return {
    arms: arms.map(({ name }) => ({ arm: name, folder: folderOf(name), tasks: listFolder(folderOf(name)).length })),
    history,
    corpusHash: corpusHash(projects),
    skipped: [...skipped, ...contexts.skipped],
  };
}
