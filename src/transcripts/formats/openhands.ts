import { statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { listFolder, readText } from "../../project/files.ts";
import { asArray, asNumber, asObject, asString, type JsonObject, parseObject } from "../../project/json.ts";
import { fingerprint } from "../../project/text.ts";
import { exited, type Result } from "../calls/call.ts";
import { tagged, textOf } from "../calls/content.ts";
import { describeAttempt, isTypedInput } from "../calls/tools.ts";
import type { Format } from "../format.ts";
import { isUnique } from "../identity.ts";
import type { Recorder } from "../recorder.ts";
import type { Source } from "../source.ts";
import { trialOf } from "../trial.ts";

/** There is one terminal, so whatever is typed into it goes to the command that is still running. */
const TERMINAL = "terminal";
const TOOL_OF_ACTION = new Map([
  ["run", "bash"],
  ["task_tracking", "task_tracker"],
]);

function readAction(id: string, tool: string, input: JsonObject, log: Recorder): void {
  if (tool === "finish") {
    log.say(asString(input.final_thought ?? input.message) ?? "");
    log.endTurn();
  } else if (isTypedInput(input)) log.polls(id, TERMINAL);
  else log.newCall(id, describeAttempt(tool, input));
}

function readObservation(id: string, text: string, details: JsonObject, log: Recorder): void {
  const metadata = asObject(details.metadata);
  const exitCode = asNumber(details.exit_code ?? metadata.exit_code);
  const failed = details.is_error === true || text.startsWith("ERROR");
  const result: Result =
    exitCode === undefined && failed ? { status: "not-run", output: text } : exited(exitCode, text);
  const open = log.awaited(id);
  if (open?.given === id || exitCode !== undefined) log.result(open, { ...result, handle: TERMINAL });
  log.folder(asString(metadata.working_dir));
}

function readPrompt(text: string, log: Recorder): void {
  log.folder(tagged(text, "uploaded_files")?.trim().split("\n")[0]);
  log.prompt(text);
}

/** The agent SDK's events, told apart by `kind`. */
function readSdkEvent(event: JsonObject, log: Recorder): void {
  const id = asString(event.tool_call_id) ?? "";
  if (event.kind === "MessageEvent") {
    const text = textOf(asObject(event.llm_message).content);
    if (event.source === "user") readPrompt(text, log);
    else if (event.source === "agent") log.say(text);
  } else if (event.kind === "ActionEvent") {
    log.say(textOf(event.thought));
    readAction(id, asString(event.tool_name) ?? "", asObject(event.action), log);
  } else if (event.kind === "ObservationEvent") {
    const observation = asObject(event.observation);
    readObservation(id, textOf(observation.content ?? observation.output), observation, log);
  } else if (event.kind === "UserRejectObservation") log.result(id, { status: "rejected", output: "" });
  else if (event.kind === "AgentErrorEvent") log.result(id, { status: "not-run", output: asString(event.error) ?? "" });
  else if (event.kind === "Condensation") log.compaction();
}

/** The model's id for a call, which its action and its observation both carry, or else the action's number. */
function callIdOf(event: JsonObject, number: unknown): string {
  return asString(asObject(event.tool_call_metadata).tool_call_id) ?? JSON.stringify(number) ?? "";
}

/** The earlier events: an `action`, or an `observation` whose `cause` is the action's number. */
function readClassicEvent(event: JsonObject, log: Recorder): void {
  const action = asString(event.action);
  const input = asObject(event.args);
  if (action === "message") {
    if (event.source === "user") readPrompt(textOf(input.content), log);
    else if (event.source === "agent") log.say(textOf(input.content));
  } else if (action === "condensation") log.compaction();
  else if (action && event.source !== "environment") {
    log.say(textOf(input.thought));
    readAction(callIdOf(event, event.id), TOOL_OF_ACTION.get(action) ?? action, input, log);
  } else if (event.observation !== "null" && event.observation !== "agent_state_changed") {
    const details = { ...asObject(event.extras), is_error: event.observation === "error" };
    readObservation(callIdOf(event, event.cause), textOf(event.content), details, log);
  }
}

function readEvent(event: JsonObject, log: Recorder): void {
  log.time(event.timestamp);
  (event.kind ? readSdkEvent : readClassicEvent)(event, log);
}

/** One line of an evaluation's output file: a whole attempt at one task. */
function readAttempt(attempt: JsonObject, log: Recorder): void {
  const events = asArray(attempt.history).flat().map(asObject);
  const task = asString(attempt.instance_id);
  const model = asString(asObject(asObject(attempt.metadata).llm_config).model);
  log.open({ host: "openhands", id: fingerprint(JSON.stringify([task, events[0]?.timestamp ?? events])), task, model });
  for (const event of events) readEvent(event, log);
  const { resolved } = asObject(attempt.report ?? asObject(attempt.test_result).report);
  if (typeof resolved === "boolean") log.reward(Number(resolved));
}

/** A conversation folder holds one file for each event, numbered in its name. */
function conversationSources(path: string, isFolder: boolean): Source[] | undefined {
  if (!isFolder) return undefined;
  const folder = basename(resolve(path)) === "events" ? path : join(path, "events");
  const files = listFolder(folder)
    .filter((name) => /^(?:event-)?\d+(?:-[\w-]+)?\.json$/.test(name))
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  if (files.length === 0) return undefined;
  const { workspace } = parseObject(readText(join(folder, "..", "base_state.json")) ?? "") ?? {};
  const trial = trialOf(path);
  const source: Source = {
    path,
    cwd: asString(asObject(workspace).working_dir),
    trial,
    stamp: `${files.length} ${trial?.reward}`,
    modifiedAt: statSync(folder).mtime.toISOString(),
    *portions() {
      const own = basename(dirname(resolve(folder)));
      const first = readText(join(folder, files[0] ?? "")) ?? "";
      yield { records: [{ conversation: isUnique(own) ? own : `${own}-${fingerprint(first)}` }] };
      for (const name of files) yield { records: [parseObject(readText(join(folder, name)) ?? "") ?? {}] };
    },
  };
  return [source];
}

export const openHands: Format = {
  name: "openhands",
  title: "OpenHands",

  recognises: (record) =>
    ("history" in record && "instance_id" in record && !("trajectory" in record)) ||
    ("source" in record &&
      "id" in record &&
      (typeof record.action === "string" || typeof record.observation === "string")) ||
    ("source" in record && /^(?:SystemPrompt|Message|Action|Observation)Event$/.test(asString(record.kind) ?? "")),

  read(record, log) {
    if ("history" in record) {
      readAttempt(record, log);
      return;
    }
    // The first event, with its time to the microsecond, stays the same as the conversation grows.
    const id =
      log.session?.id ??
      asString(record.conversation) ??
      (record.timestamp ? fingerprint(JSON.stringify(record)) : log.idFrom());
    log.open({ host: "openhands", id });
    readEvent(record, log);
  },

  sources: conversationSources,
};
