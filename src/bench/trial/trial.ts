import { existsSync, mkdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { countTokens } from "../../context/budget.ts";
import type { TrialOutcome } from "../../learning/gate/paired.ts";
import { type Place, placeIn, shell } from "../../learning/gate/place.ts";
import { messageOf } from "../../project/errors.ts";
import { listFolder, readText } from "../../project/files.ts";
import { parseObject } from "../../project/json.ts";
import { inEmptyFolder } from "../../project/program.ts";
import { oneLine } from "../../project/text.ts";
import { scoreOf } from "../../transcripts/trial.ts";
import type { Agent, AgentRun } from "../agents/agent.ts";
import { type Context, instructionWith } from "../arms/arm.ts";
import { tokensTold, wireMemory } from "./hooks.ts";
import type { TaskFolder } from "./task-folder.ts";
import { CONTAINER, copyFolder, ensureRepository, writeFiles } from "./workspace.ts";

export interface TrialOptions {
  context: Context;
  /** For the agent, in place of the task's own. */
  timeoutSeconds?: number;
  variables?: Record<string, string>;
}

export interface Trial extends Omit<TrialOutcome, "trace"> {
  reward?: number;
  timedOut: boolean;
  run?: AgentRun;
  verifierOutput?: string;
}

/** Points a container's fixed paths at the folders that stand in for them here. */
function relocate(text: string, paths: Record<string, string>): string {
  return text.replace(/(?<![\w./~})*])(?:\/[\w.-]*[\w-])+/g, (path) => {
    const moved = Object.keys(paths).find((start) => `${path}/`.startsWith(`${start}/`));
    return moved ? paths[moved] + path.slice(moved.length) : path;
  });
}

/** The folders that stand in for a container's working folder and home. */
export function standIns({ workdir }: TaskFolder, { workspace, home }: Place): Record<string, string> {
  return { [workdir]: workspace, ...(workdir !== CONTAINER.home && { [CONTAINER.home]: home }) };
}

/** Copies a task's `tests` or `solution` folder, for scripts that were written for a container. */
export function stageScripts(from: string, to: string, paths: Record<string, string>): void {
  copyFolder(from, to);
  for (const name of listFolder(to).filter((file) => /\.(?:sh|py|[cm]?js)$/.test(file))) {
    const file = join(to, name);
    if (statSync(file).isFile()) writeFileSync(file, relocate(readText(file) ?? "", paths).replaceAll("\r\n", "\n"));
  }
}

/** No image is built: the workspace is `environment/workspace`, or else `environment` itself. */
async function furnish(task: TaskFolder, place: Place): Promise<void> {
  const environment = join(task.folder, "environment");
  if (existsSync(join(environment, "workspace"))) {
    copyFolder(join(environment, "workspace"), place.workspace);
    if (existsSync(join(environment, "home"))) copyFolder(join(environment, "home"), place.home);
  } else if (existsSync(environment)) {
    copyFolder(environment, place.workspace);
    rmSync(join(place.workspace, "Dockerfile"), { force: true });
  }
  await ensureRepository(place);
}

function readReward(logs: string): number | undefined {
  const json = readText(join(logs, "reward.json"));
  if (json !== undefined) return scoreOf(parseObject(json) ?? {});
  const reward = Number.parseFloat(readText(join(logs, "reward.txt")) ?? "");
  return Number.isFinite(reward) ? reward : undefined;
}

/** The verifier's folder is made only now, so the agent could neither read the tests nor leave a reward. */
function verify(task: TaskFolder, place: Place): Promise<{ reward?: number; output: string }> {
  return inEmptyFolder(async (folder) => {
    const [tests, logs] = [join(folder, "tests"), join(folder, "logs")];
    mkdirSync(logs);
    stageScripts(join(task.folder, "tests"), tests, {
      "/tests": tests,
      "/logs/verifier": logs,
      ...standIns(task, place),
    });
    const signal = AbortSignal.timeout(Math.ceil(task.verifierSeconds * 1000));
    const ended = await shell(place, 'bash "$VERIFIER"', { variables: { VERIFIER: join(tests, "test.sh") }, signal });
    return ended.aborted ? { output: "It ran out of time." } : { reward: readReward(logs), output: ended.output };
  });
}

/** One attempt at a task, in a fresh copy with a scratch home. A fault of the infrastructure is an outcome too. */
export function runTrial(task: TaskFolder, agent: Agent, options: TrialOptions): Promise<Trial> {
  return inEmptyFolder(async (folder): Promise<Trial> => {
    let run: AgentRun | undefined;
    try {
      const place = placeIn(folder, options.variables);
      await furnish(task, place);
      // Memory and skills come from runs in a container, and name its paths as the prompt does.
      const here = (text: string): string => relocate(text, standIns(task, place));
      for (const [path, text] of Object.entries(options.context.home ?? {}))
        writeFiles(place.home, { [path]: here(text) });
      const { memory, text } = options.context;
      const hooked = memory !== undefined && agent.host !== undefined;
      if (memory && agent.host) await wireMemory(place, memory, agent.host);
      const instruction = here(hooked ? task.instruction : instructionWith(options.context, task.instruction));
      const signal = AbortSignal.timeout(Math.ceil((options.timeoutSeconds ?? task.agentSeconds) * 1000));
      run = await agent.run({ task, instruction, place, signal, hooked });
      const timedOut = signal.aborted;
      run.memoryTokens = hooked ? await tokensTold(place) : countTokens(text);
      if (timedOut) return { outcome: "failed", timedOut, run };
      // An agent that removed its own workspace has failed; the verifier must still have somewhere to say so.
      mkdirSync(place.workspace, { recursive: true });
      const { reward, output } = await verify(task, place);
      if (reward === undefined) throw new Error(`The verifier left no reward. ${output.slice(-300)}`);
      return { outcome: reward >= 1 ? "passed" : "failed", reward, timedOut, run, verifierOutput: output };
    } catch (error) {
      return { outcome: "error", problem: oneLine(messageOf(error), 400), timedOut: false, run };
    }
  });
}
