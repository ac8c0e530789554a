import { join, resolve } from "node:path";
import pLimit from "p-limit";
import { seededRandom, shuffled } from "../../learning/gate/random.ts";
import { CarryoverError } from "../../project/errors.ts";
import { listFolder, writeText } from "../../project/files.ts";
import { inEmptyFolder } from "../../project/program.ts";
import { slugify } from "../../project/text.ts";
import type { Agent } from "../agents/agent.ts";
import { type AgentOptions, chooseAgent } from "../agents/choose.ts";
import type { ArmOptions } from "../arms/choose.ts";
import type { OnProgress } from "../arms/prepare.ts";
import { type Disclosure, describeArms, harness, MEMORY_FRAME } from "../report/disclosure.ts";
import { RUN_FILE, readDisclosure, readTrial } from "../report/jobs.ts";
import { type AgentReport, reportOn } from "../report/report.ts";
import type { Selection, Skipped } from "../suite/select.ts";
import { saveTrial } from "../trial/result.ts";
import { runTrial } from "../trial/trial.ts";
import { cacheSettings } from "../trial/workspace.ts";
import { type Cell, type Plan, planOf } from "./plan.ts";

export interface AgentTierOptions extends Selection, ArmOptions, AgentOptions {
  /** Where trials are kept. Giving the same folder again resumes the run. */
  out: string;
  /** Harbor task folders, in place of the built-in tasks. */
  tasks?: string;
  /** Every model runs every arm. */
  agentModel?: string[];
  attempts: number;
  concurrency: number;
  /** For the agent, in seconds. */
  timeout?: number;
  /** Asked before anything is run, with the most trials that may be. It stops the run by throwing. */
  approve?: (trials: number) => Promise<void>;
  onProgress?: OnProgress;
}

const MOST_ERRORS_IN_A_ROW = 5;

function disclose(plan: Plan, agents: Agent[], options: AgentTierOptions): Disclosure {
  return {
    harness: harness(),
    agent: agents[0]?.name ?? "",
    models: agents.flatMap(({ model }) => model ?? []),
    prompts: `${agents[0]?.setup}\n${MEMORY_FRAME}`,
    limits: `${options.timeout ? `${options.timeout} s for the agent` : "each task's own deadline"}; no sandbox`,
    corpus: plan.corpus,
    corpusHash: plan.corpusHash,
    arms: describeArms(plan.arms),
  };
}

/** A run may gain arms, models and attempts. Anything else that differs would mix trials that cannot be compared. */
function continuing(out: string, now: Disclosure): Disclosure {
  const before = readDisclosure(out);
  if (!before && listFolder(out).length === 0) return now;
  const changed = (["agent", "prompts", "limits", "corpusHash"] as const).filter((key) => before?.[key] !== now[key]);
  if (!before || changed.length > 0) {
    const holds = before ? `a run that differs in ${changed.join(" and ")}` : "other files";
    throw new CarryoverError("REFUSED", `${out} holds ${holds}. Give --out a new folder.`);
  }
  return {
    ...now,
    // Memory and trials are kept, so every version that made some is named.
    harness: before.harness.includes(now.harness) ? before.harness : `${before.harness}; then ${now.harness}`,
    models: [...new Set([...before.models, ...now.models])],
    arms: { ...before.arms, ...now.arms },
  };
}

/** Attempt by attempt and task by task, arms in random order, so that a run cut short is still paired and fair. */
function schedule(
  cells: Cell[],
  agents: Agent[],
  { attempts, seed }: AgentTierOptions,
): (Cell & { agent: Agent; path: string })[] {
  const random = seededRandom(`${seed}:schedule`);
  const tasks = [...new Set(cells.map(({ task }) => task))];
  return Array.from({ length: attempts }, (_, attempt) =>
    tasks.flatMap((task) =>
      agents.flatMap((agent) =>
        shuffled(
          cells.filter((cell) => cell.task === task),
          random,
        ).map((cell) => ({
          ...cell,
          agent,
          path: join("trials", slugify(agent.model ?? agent.name, 120), cell.arm, `${task.name}__${attempt + 1}`),
        })),
      ),
    ),
  ).flat();
}

/** Runs an agent on every task under every arm. Trials that are done are kept; those that met an error run again. */
export async function runAgentTier(options: AgentTierOptions): Promise<AgentReport> {
  const out = resolve(options.out);
  const agents = [...new Set(options.agentModel ?? [undefined])].map((model) => chooseAgent(options, model));
  const plan = planOf(options);
  const disclosure = continuing(out, disclose(plan, agents, options));
  await options.approve?.(plan.taskCount * plan.arms.length * agents.length * options.attempts);
  writeText(join(out, RUN_FILE), `${JSON.stringify(disclosure, null, 2)}\n`);

  const { cells, skipped } = await plan.cells(out, options.onProgress);
  const all = schedule(cells, agents, options);
  const waiting = all.filter(({ path }) => (readTrial(join(out, path))?.outcome ?? "error") === "error");
  let done = all.length - waiting.length;
  // Errors that span several tasks come from the agent or its server, and more trials would only repeat them.
  const erring = new Set<string>();
  await inEmptyFolder((caches) =>
    pLimit(options.concurrency).map(waiting, async ({ task, agent, context, path }) => {
      if (erring.size >= MOST_ERRORS_IN_A_ROW) return;
      const trial = await runTrial(task, agent, {
        context,
        timeoutSeconds: options.timeout,
        variables: cacheSettings(caches),
      });
      saveTrial(join(out, path), task.name, agent, trial);
      if (trial.outcome === "error" && !trial.run) erring.add(task.name);
      else erring.clear();
      done++;
      options.onProgress?.(done, all.length);
    }),
  );
  const stopped: Skipped = {
    name: `${all.length - done} trials`,
    problem: "The agent kept failing to run. Mend that, then run again to resume.",
  };
  if (all.length === 0) throw new CarryoverError("NOT_FOUND", `No arm could be built. ${skipped.at(-1)?.problem}`);
  const report = reportOn([out]);
  return { ...report, skipped: [...skipped, ...report.skipped, ...(done < all.length ? [stopped] : [])] };
}
