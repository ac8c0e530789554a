import { existsSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Usage } from "../../hosts/headless.ts";
import type { TrialOutcome } from "../../learning/gate/paired.ts";
import { CarryoverError } from "../../project/errors.ts";
import { listFolder, readText } from "../../project/files.ts";
import { asNumber, asObject, asString, type JsonObject, parseObject } from "../../project/json.ts";
import { oneLine } from "../../project/text.ts";
import { scoreOf } from "../../transcripts/trial.ts";
import type { Skipped } from "../suite/select.ts";
import { RESULT_FILE, TIMEOUT_EXCEPTION } from "../trial/result.ts";
import { type Disclosure, disclosureSchema } from "./disclosure.ts";

export const RUN_FILE = "run.json";

/** A finished trial, of ours or of Harbor's. */
export interface TrialRecord extends Usage, Omit<TrialOutcome, "trace"> {
  folder: string;
  /** The folder that holds it. One job is one arm. */
  job: string;
  /** The run of ours that it is part of. */
  run?: Disclosure;
  task: string;
  checksum?: string;
  agent: string;
  version?: string;
  model?: string;
}

/** A reward decides, even beside an exception. Without one, only the agent's own timeout is a failure. */
function outcomeOf(result: JsonObject): Pick<TrialRecord, "outcome" | "problem"> {
  const reward = scoreOf(asObject(asObject(result.verifier_result).rewards));
  if (reward !== undefined) return { outcome: reward >= 1 ? "passed" : "failed" };
  const { exception_type: type, exception_message: message } = asObject(result.exception_info);
  if (type === TIMEOUT_EXCEPTION) return { outcome: "failed" };
  return { outcome: "error", problem: oneLine(asString(message) || asString(type) || 'It has no "reward".') };
}

function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() === true;
}

/** Undefined for a folder that holds no finished trial's result. */
export function readTrial(folder: string): TrialRecord | undefined {
  const result = parseObject(readText(join(folder, RESULT_FILE)) ?? "") ?? {};
  const task = asString(result.task_name);
  if (!task) return undefined;
  const [agent, used] = [asObject(result.agent_info), asObject(result.agent_result)];
  return {
    folder,
    job: dirname(folder),
    task,
    checksum: asString(result.task_checksum),
    agent: asString(agent.name) ?? "unknown",
    version: asString(agent.version),
    model: asString(asObject(agent.model_info).name),
    ...outcomeOf(result),
    inputTokens: asNumber(used.n_input_tokens),
    outputTokens: asNumber(used.n_output_tokens),
    turns: asNumber(asObject(used.metadata).turns),
    memoryTokens: asNumber(asObject(used.metadata).memory_tokens),
    costUsd: asNumber(used.cost_usd),
  };
}

/** A trial of ours lies deepest, at `trials/MODEL/ARM/TRIAL` in its run. */
const RUN_DEPTH = 4;

function trialsUnder(folder: string, depth: number): (TrialRecord | Skipped)[] {
  const trial = readTrial(folder);
  if (trial) return [{ ...trial, run: readDisclosure(resolve(folder, "../".repeat(RUN_DEPTH))) }];
  const names = existsSync(join(folder, RUN_FILE)) ? ["trials"] : listFolder(folder).sort();
  const inner = depth > 0 ? names.map((name) => join(folder, name)).filter(isFolder) : [];
  const found = inner.flatMap((child) => trialsUnder(child, depth - 1));
  // A job has a result file too, and is known by the trials inside it.
  if (found.length > 0) return found;
  if (names.includes(RESULT_FILE)) return [{ name: folder, problem: `Its ${RESULT_FILE} is not a trial's result.` }];
  return names.includes("agent") ? [{ name: folder, problem: `It has no ${RESULT_FILE} yet.` }] : [];
}

export function readJobs(paths: readonly string[]): { trials: TrialRecord[]; skipped: Skipped[] } {
  const all = paths
    .map((path) => resolve(path))
    .flatMap((path): [string, TrialRecord | Skipped][] => {
      // One level more, for a folder of runs.
      const inside = trialsUnder(path, RUN_DEPTH + 1);
      const problem = isFolder(path) ? "It holds no trial." : "It is not a folder.";
      return (inside.length > 0 ? inside : [{ name: path, problem }]).map((entry) => [
        "name" in entry ? entry.name : entry.folder,
        entry,
      ]);
    });
  // Paths may overlap, and a trial counts once.
  const found = [...new Map(all).values()];
  const trials = found.filter((entry) => "outcome" in entry);
  const skipped = found.filter((entry) => "name" in entry);
  if (trials.length > 0) return { trials, skipped };
  const why = skipped.map(({ name, problem }) => `\n${name}: ${problem}`).join("");
  throw new CarryoverError("NOT_FOUND", `No trial was found. Give a Harbor job folder, or the --out of a run.${why}`);
}

export function readDisclosure(folder: string): Disclosure | undefined {
  return disclosureSchema.safeParse(parseObject(readText(join(folder, RUN_FILE)) ?? "")).data;
}
