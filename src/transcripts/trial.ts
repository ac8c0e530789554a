import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { readText } from "../project/files.ts";
import { asNumber, asObject, asString, type JsonObject, parseObject } from "../project/json.ts";
import { fingerprint } from "../project/text.ts";
import type { Setting } from "./conversation.ts";
import { timeOf } from "./reading.ts";

/** What a benchmark's harness wrote about a transcript, in the files around it. */
export interface Trial {
  session?: Setting["trial"];
  startedAt?: string;
  reward?: number;
  timedOut?: boolean;
}

function objectIn(...path: string[]): JsonObject {
  return parseObject(readText(join(...path)) ?? "") ?? {};
}

/** The score under `reward`, or the only one there is. */
export function scoreOf(rewards: JsonObject): number | undefined {
  const scores = Object.values(rewards);
  return asNumber(rewards.reward ?? (scores.length === 1 ? scores[0] : undefined));
}

export function isHarborTrial(folder: string): boolean {
  const has = (name: string): boolean => existsSync(join(folder, name));
  return has("agent") && (has("result.json") || has("verifier"));
}

/** Harbor ends a trial's name with a random suffix. Any other name may recur in the next job. */
function trialId(name: string, result: JsonObject, folder: string): string {
  if (/__[a-z\d]{7}(?:-|$)/i.test(name)) return name;
  return `${name}-${fingerprint(asString(result.id ?? result.started_at ?? result.finished_at) ?? folder)}`;
}

function harborTrial(folder: string): Trial {
  const result = objectIn(folder, "result.json");
  const written = Number.parseFloat(readText(join(folder, "verifier/reward.txt")) ?? "");
  // The steps of a multi-step trial are named alike in every trial.
  const isStep = basename(dirname(folder)) === "steps";
  const name = isStep ? `${basename(resolve(folder, "../.."))}-${basename(folder)}` : basename(folder);
  const model = asString(asObject(asObject(result.agent_info).model_info).name);
  return {
    session: {
      id: trialId(asString(result.trial_name) ?? name, result, folder),
      task: asString(result.task_name) ?? name.replace(/__[^_-]+(?=-|$)/, ""),
      ...(model && { model }),
    },
    startedAt: timeOf(asObject(result.agent_execution).started_at ?? result.started_at),
    timedOut: asObject(result.exception_info).exception_type === "AgentTimeoutError" || undefined,
    // A trial that was not scored has no reward, which is not a reward of 0.
    reward:
      scoreOf(asObject(asObject(result.verifier_result).rewards)) ??
      scoreOf(objectIn(folder, "verifier/reward.json")) ??
      (Number.isFinite(written) ? written : undefined),
  };
}

/** SWE-bench's report on one instance, beside the trajectory that is named after it. */
function sweBenchTrial(file: string): Trial | undefined {
  const instance = /^(.+)\.traj(?:\.json)?$/.exec(basename(file))?.[1];
  if (!instance) return undefined;
  const report = objectIn(dirname(file), "report.json");
  const { resolved } = asObject(report[instance] ?? report);
  return typeof resolved === "boolean" ? { reward: Number(resolved) } : undefined;
}

export function trialOf(path: string): Trial | undefined {
  for (let folder = dirname(resolve(path)); folder !== dirname(folder); folder = dirname(folder)) {
    if (basename(folder) === "agent" && isHarborTrial(dirname(folder))) return harborTrial(dirname(folder));
  }
  return sweBenchTrial(path);
}
