import { asArray, asNumber, asObject, asString, asStrings, isObject, type JsonObject } from "../../project/json.ts";
import { type Call, exited } from "../calls/call.ts";
import { textOf } from "../calls/content.ts";
import { changedLines } from "../calls/diff.ts";
import { flaggedResult } from "../calls/printed.ts";
import { describeCall } from "../calls/tools.ts";
import type { Opening } from "../conversation.ts";
import type { Format } from "../format.ts";
import { isUnique } from "../identity.ts";
import type { Recorder } from "../recorder.ts";

const EVALUATION = "com.harborframework.evaluation";

/** What is known of one trajectory, whose rows may be interleaved with those of others. */
interface Trajectory {
  /** As its rows give it. */
  id: string;
  opening: Opening;
  agent?: string;
  reward?: number;
}

function trajectories(log: Recorder): Record<string, Trajectory> {
  log.notes.trajectories ??= {};
  return log.notes.trajectories as Record<string, Trajectory>;
}

function trajectoryOf(id: string, log: Recorder): Trajectory {
  const all = trajectories(log);
  all[`#${id}`] ??= { id, opening: { host: "atif", id: log.idFrom(id) } };
  return all[`#${id}`] as Trajectory;
}

function noteEvaluation(data: JsonObject, own: Trajectory): void {
  const verdict = data.verdict === "pass" || data.verdict === "fail" ? data.verdict === "pass" : data.correct;
  own.reward = asNumber(data.reward) ?? own.reward ?? (typeof verdict === "boolean" ? Number(verdict) : undefined);
  own.opening.task ??= asString(data.task_id);
}

function noteTrajectory(trajectory: JsonObject, own: Trajectory, log: Recorder): void {
  const agent = asObject(trajectory.agent);
  const environment = asObject(asArray(trajectory.environments)[0]);
  const parent = asString(trajectory.parent_trajectory_id);
  const { opening } = own;
  if (opening.host === "atif") opening.host = asString(agent.name) ?? opening.host;
  opening.model ??= asString(asObject(agent.model).name);
  opening.cwd ??= asString(environment.cwd);
  opening.branch ??= asString(asObject(environment.vcs).branch);
  noteEvaluation(asObject(asObject(trajectory.extensions)[EVALUATION]), own);
  // A rival attempt is a session of its own. Any other child carries on its parent's work.
  if (!parent || trajectory.parent_reason === "candidate" || trajectory.parent_reason === "fork") return;
  if (trajectory.parent_reason === "subagent") own.agent ??= own.id;
  own.opening = trajectoryOf(parent, log).opening;
}

function callOf(action: JsonObject): Call | undefined {
  const canonical = asObject(action.canonical);
  const described = describeCall(asString(action.name) ?? "", action.arguments);
  const { path, diff } = asObject(canonical.file_write ?? canonical.file_delete ?? canonical.file_read);
  const paths = asStrings(path);
  if (paths.length === 0) return describeCall("shell", canonical.shell_command) ?? described;
  if (canonical.file_read) return { kind: "read", paths };
  return {
    kind: "edit",
    paths,
    diff: changedLines(asString(diff) ?? "") || (described?.kind === "edit" ? described.diff : undefined),
  };
}

/** In an event stream, an action is declared first, and later rows add its output and its status. */
function readAction(action: JsonObject, own: Trajectory, log: Recorder): void {
  // An action's id need only be unique in its own trajectory.
  const given = asString(action.action_id) ?? "";
  const id = given && !isUnique(given) ? `${own.id}/${given}` : given;
  const exitCode = asNumber(asObject(asObject(action.canonical).shell_command).exit_code);
  const failed = typeof action.errored === "boolean" ? action.errored : undefined;
  const output = textOf(action.output);
  log.call(id, callOf(action));
  const { status, decision } = asObject(action.approval);
  if (/^(?:denied|rejected)$/.test(asString(status ?? decision) ?? "")) log.result(id, { status: "rejected", output });
  else if (exitCode !== undefined) log.result(id, exited(exitCode, output));
  else if (failed !== undefined || action.output || action.end_time) log.result(id, flaggedResult(output, failed));
}

function readStep(step: JsonObject, own: Trajectory, log: Recorder): void {
  if (step.original_trajectory_id) return;
  const text = textOf(step.content);
  if (step.compaction) log.compaction();
  else if (step.source === "user" && step.content) log.prompt(text);
  else if (step.source === "agent") log.say(text);
  for (const action of asArray(step.actions)) readAction(asObject(action), own, log);
}

function enter(own: Trajectory, log: Recorder): void {
  log.open(own.opening);
  log.actAs(own.agent);
}

/** Both document types. An event stream is not consolidated: what a rewound branch ran still ran. */
export const atif2: Format = {
  name: "atif",
  title: "ATIF 1.x and 2.0",

  recognises: (row) =>
    /^ATIF-v2/i.test(asString(asObject(row.meta).schema_version) ?? "") ||
    ("trajectory_id" in row && isObject(row[asString(row.type) ?? ""])),

  read(row, log) {
    if (row.type === "meta" || row.type === "session") return;
    const own = trajectoryOf(asString(row.trajectory_id ?? row.session_id) ?? "", log);
    const { trajectory, step, action, extension, timestamp } = asObject(row.event ?? row);
    log.time(timestamp ?? asObject(step ?? trajectory).start_time);
    if (isObject(trajectory)) noteTrajectory(trajectory, own, log);
    if (asObject(extension).namespace === EVALUATION) noteEvaluation(asObject(asObject(extension).data), own);
    if (step || action || log.session?.id === own.opening.id) enter(own, log);
    if (isObject(step)) readStep(step, own, log);
    if (isObject(action)) readAction(action, own, log);
  },

  /** A score may be written before the steps that earned it. */
  end(log) {
    for (const own of Object.values(trajectories(log))) {
      if (own.reward === undefined || own.agent) continue;
      log.open(own.opening);
      log.reward(own.reward);
      own.reward = undefined;
    }
  },
};
