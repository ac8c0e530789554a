import { randomUUID } from "node:crypto";
import type { Trials } from "../learning/gate/ladder.ts";
import { inEmptyFolder } from "../project/program.ts";
import { type AgentOptions, chooseAgent } from "./agents/choose.ts";
import type { OnProgress } from "./arms/prepare.ts";
import type { Skipped } from "./suite/select.ts";
import { readTaskFolder, readTaskFolders } from "./trial/task-folder.ts";
import { runTrial } from "./trial/trial.ts";
import { cacheSettings } from "./trial/workspace.ts";

export interface SkillTrialOptions extends AgentOptions {
  /** A Harbor task folder, or a folder of them. */
  tasks: string;
  agentModel?: string;
  /** The most pairs of runs for one verdict. */
  pairs: number;
  timeout?: number;
  onProgress?: OnProgress;
}

/** Lends the benchmark's trial runner to the gate. */
export function withSkillTrials<T>(
  options: SkillTrialOptions,
  work: (trials: Trials, skipped: Skipped[]) => Promise<T>,
): Promise<T> {
  const agent = chooseAgent(options, options.agentModel);
  const { tasks, skipped } = readTaskFolders(options.tasks);
  const folders = new Map(tasks.map(({ name, folder }) => [name, folder]));
  return inEmptyFolder((caches) =>
    work(
      {
        tasks: [...folders.keys()],
        instructions: tasks.map(({ instruction }) => instruction),
        pairs: options.pairs,
        seed: randomUUID(),
        onProgress: options.onProgress,
        async runTrial(name, text) {
          const task = readTaskFolder(folders.get(name) ?? name);
          const settings = { context: { text }, timeoutSeconds: options.timeout, variables: cacheSettings(caches) };
          const { outcome, problem, run } = await runTrial(task, agent, settings);
          return { outcome, problem, trace: `Task: ${task.instruction}\n${run?.log ?? ""}` };
        },
      },
      skipped,
    ),
  );
}
