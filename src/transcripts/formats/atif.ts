import { basename, dirname, join } from "node:path";
import { asArray, asNumber, asObject, asString, isObject, type JsonObject } from "../../project/json.ts";
import { fingerprint } from "../../project/text.ts";
import { EXPORTER } from "../atif-writer.ts";
import { exited, type Result } from "../calls/call.ts";
import { textOf } from "../calls/content.ts";
import { flaggedResult, printedResult } from "../calls/printed.ts";
import type { Format } from "../format.ts";
import { isUnique } from "../identity.ts";
import type { Recorder } from "../recorder.ts";

// Version 1 has no field for a result's status, so each producer has put one somewhere under `extra`.
const EXIT_CODE_KEYS = ["exec_exit_code", "exit_code", "exitCode", "returncode"];
const ERROR_KEYS = ["tool_result_is_error", "is_error", "isError", "errored"];
const OTHER_STATUSES = ["rejected", "interrupted", "not-run", "unknown"] as const;

function findUnder(extra: unknown, keys: string[], depth = 3): unknown {
  if (!isObject(extra) || depth === 0) return undefined;
  const found = [
    ...keys.map((key) => extra[key]),
    ...Object.values(extra).map((inner) => findUnder(inner, keys, depth - 1)),
  ];
  return found.find((value) => value !== undefined && value !== null);
}

/** Undefined when `extra` says nothing of the status. */
function recordedResult(output: string, extra: JsonObject): Result | undefined {
  const { status, user_feedback, duration_ms } = asObject(extra.result);
  const other = OTHER_STATUSES.find((candidate) => candidate === status);
  if (other) return { status: other, output, feedback: asString(user_feedback) };
  const exitCode = asNumber(findUnder(extra, EXIT_CODE_KEYS));
  const failed = findUnder(extra, ERROR_KEYS);
  if (exitCode === undefined) return typeof failed === "boolean" ? flaggedResult(output, failed) : undefined;
  return { ...exited(exitCode, output), ...(status === "ok" && { status }), durationMs: asNumber(duration_ms) };
}

/** The documents of one session may each count their calls from 1, so such an id is tied to its step. */
function callIdOf(given: string, step: JsonObject, log: Recorder): string {
  return isUnique(given) || log.isExport ? given : `${given}@${fingerprint(JSON.stringify(step))}`;
}

function readCalls(step: JsonObject, log: Recorder): void {
  const calls = asArray(step.tool_calls).map(asObject);
  const results = asArray(asObject(step.observation).results).map(asObject);
  // One result for each call, with ids that are missing or all the same.
  const areInOrder = results.length === calls.length && new Set(results.map((one) => one.source_call_id)).size === 1;
  for (const [index, call] of calls.entries()) {
    const given = asString(call.tool_call_id) ?? "";
    const id = callIdOf(given, step, log);
    const own = results.filter(({ source_call_id }, place) => {
      if (areInOrder) return place === index;
      // A terminal's screen follows all of a step's keystrokes, and belongs to no one call.
      return source_call_id ? source_call_id === given : call === calls.at(-1);
    });
    const output = own.map(({ content }) => textOf(content)).join("\n");
    const stepExtra = calls.length === 1 ? step.extra : findUnder(step.extra, [given]);
    const recorded = recordedResult(output, { result: own.at(-1)?.extra, call: call.extra, step: stepExtra });
    log.toolCall(id, asString(call.function_name) ?? "", call.arguments);
    log.result(id, recorded ?? printedResult(output), { uncounted: !recorded });
  }
}

function readSteps(trajectory: JsonObject, subagent: string | undefined, log: Recorder): void {
  for (const step of asArray(trajectory.steps).map(asObject)) {
    if (step.is_copied_context) continue;
    const extra = asObject(step.extra);
    log.time(step.timestamp);
    log.actAs(subagent ?? asString(extra.subagent) ?? (extra.is_sidechain ? "subagent" : undefined));
    if (extra.context_management) log.compaction();
    if (step.source === "user") log.prompt(textOf(step.message));
    if (step.source !== "agent") continue;
    log.say(textOf(step.message));
    readCalls(step, log);
  }
  for (const inner of asArray(trajectory.subagent_trajectories).map(asObject)) {
    readSteps(inner, asString(inner.trajectory_id) ?? "subagent", log);
  }
}

/** `session_id` is required, so producers that have no id fill it with one word for all their sessions. */
function sessionIdOf({ trajectory_id, session_id }: JsonObject, log: Recorder): string {
  const name = asString(trajectory_id ?? session_id)?.replace(/-cont-\d+$/, "");
  return name && log.isExport ? name : log.idFrom(name);
}

export const atif1: Format = {
  name: "atif",
  title: "ATIF 1.x and 2.0",

  recognises: (record) => Array.isArray(record.steps) && /^ATIF-v1/i.test(asString(record.schema_version) ?? ""),

  read(record, log) {
    const agent = asObject(record.agent);
    const extra = { ...asObject(agent.extra), ...asObject(record.extra) };
    const reward = asNumber(extra.reward);
    log.isExport = extra.exported_by === EXPORTER;
    log.open({
      host: asString(agent.name) ?? "atif",
      id: sessionIdOf(record, log),
      model: asString(agent.model_name),
      task: asString(extra.task),
      cwd: asString(extra.cwd ?? asArray(extra.cwds)[0]),
      branch: asString(extra.git_branch),
    });
    readSteps(record, undefined, log);
    log.actAs(undefined);
    if (reward !== undefined) log.reward(reward);
  },

  continuation(record, file) {
    // The reference is untrusted, so only a file in the same folder is followed.
    const name = asString(record.continued_trajectory_ref);
    return name?.endsWith(".json") ? join(dirname(file), basename(name)) : undefined;
  },
};
