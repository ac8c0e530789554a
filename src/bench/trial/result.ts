import { basename } from "node:path";
import { packageVersion } from "../../installation.ts";
import type { Agent } from "../agents/agent.ts";
import { formatTrajectory } from "./trajectory.ts";
import type { Trial } from "./trial.ts";
import { writeFiles } from "./workspace.ts";

export const RESULT_FILE = "result.json";
export const TIMEOUT_EXCEPTION = "AgentTimeoutError";

/** Saves a trial as Harbor would, so that `bench report` and `learn` read both alike. */
export function saveTrial(folder: string, task: string, agent: Agent, trial: Trial): void {
  const { run, reward, timedOut, problem } = trial;
  const id = basename(folder);
  const exception = timedOut ? TIMEOUT_EXCEPTION : problem && "InfrastructureError";
  const result = {
    task_name: task,
    trial_name: id,
    agent_info: { name: agent.name, version: packageVersion(), model_info: agent.model ? { name: agent.model } : null },
    agent_result: {
      n_input_tokens: run?.inputTokens,
      n_output_tokens: run?.outputTokens,
      cost_usd: run?.costUsd,
      metadata: { turns: run?.turns, memory_tokens: run?.memoryTokens },
    },
    verifier_result: trial.outcome === "error" ? null : { rewards: { reward: reward ?? 0 } },
    exception_info: exception
      ? { exception_type: exception, exception_message: problem ?? "It ran out of time." }
      : null,
    finished_at: new Date().toISOString(),
  };
  const steps = run?.steps;
  writeFiles(folder, {
    "agent/output.txt": run?.log ?? "",
    ...(steps && {
      "agent/trajectory.json": formatTrajectory({
        id: crypto.randomUUID(),
        agent: agent.name,
        model: agent.model,
        steps,
      }),
    }),
    "verifier/test-stdout.txt": trial.verifierOutput ?? "",
    // Last, since it marks the trial as done.
    [RESULT_FILE]: `${JSON.stringify(result, null, 2)}\n`,
  });
}
