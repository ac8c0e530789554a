import { resolve } from "node:path";
import type { CommandEvent } from "../journal/event.ts";
import { readBytes } from "../project/files.ts";
import { asArray, asObject, asString, asStrings, type JsonObject } from "../project/json.ts";
import { isStartedByProgram } from "../transcripts/calls/authorship.ts";
import { codexExecution, codexOutput } from "../transcripts/calls/codex.ts";
import { textOf } from "../transcripts/calls/content.ts";
import { withoutInjected } from "../transcripts/calls/injected.ts";
import type { HostAdapter } from "./adapter.ts";
import { callOf, claudeProtocol, readSharedEvent } from "./claude-protocol.ts";
import { lastRecord } from "./look-back.ts";
import { afterTool, type Origin, prompted, type Reading, turnEnded } from "./reading.ts";
import { afterRewinds, codexRewind } from "./rewinds.ts";

const HEADER_BYTES = 64 * 1024;

/** A payload cannot tell `exit 3` from `true`. The transcript's account of the same call can. */
function executionOf(payload: JsonObject, callId: string | undefined): JsonObject | undefined {
  const itemOf = (record: JsonObject | undefined): JsonObject => asObject(asObject(record?.payload).item);
  const isIt = (record: JsonObject): boolean =>
    itemOf(record).type === "CommandExecution" && itemOf(record).id === callId;
  const record = callId ? lastRecord(payload.transcript_path, JSON.stringify(callId), isIt) : undefined;
  return record && itemOf(record);
}

/** Codex has no tool for reading, but it says which files a command read. */
function filesRead(execution: JsonObject, cwd: string): string[] {
  return asArray(execution.parsed_cmd)
    .map(asObject)
    .flatMap((part) => (part.type === "read" ? asStrings(part.path) : []))
    .map((path) => resolve(cwd, path));
}

function toolEnded(payload: JsonObject, origin: Origin): Reading | undefined {
  const call = callOf(payload);
  const callId = asString(payload.tool_use_id);
  const output = textOf(payload.tool_response);
  if (call?.kind !== "command") return afterTool(origin, call, codexOutput(output), callId);

  const execution = executionOf(payload, callId);
  if (!execution) return afterTool(origin, call, { status: "unknown", output }, callId);
  const { call: ran, result } = codexExecution(execution);
  // The payload leaves out the folder and the shell.
  const command = ran?.kind === "command" ? { ...ran, command: call.command } : call;
  const reading = afterTool(origin, command, result, callId);
  const paths = filesRead(execution, command.cwd ?? origin.cwd);
  return reading && paths.length > 0 ? { ...reading, moment: { kind: "touch", paths } } : reading;
}

/** That the transcript is written before the hook runs is not promised, so what was missing is looked for again. */
function settling(payload: JsonObject, reading: Reading | undefined): Reading | undefined {
  const settle = (unsettled: CommandEvent[]): CommandEvent[] =>
    unsettled.flatMap((event) => {
      const execution = executionOf(payload, event.callId);
      const result = execution && codexExecution(execution).result;
      return result && result.status !== "unknown"
        ? { ...event, ...result, output: withoutInjected(result.output) }
        : [];
    });
  return reading && { ...reading, settle };
}

/** The transcript's first line says how the session was started, before the instructions that fill the rest of it. */
function isDrivenByProgram({ transcript_path: file }: JsonObject): boolean {
  const opening = typeof file === "string" ? readBytes(file, 0, HEADER_BYTES).toString() : "";
  return isStartedByProgram(/^[^\n]*?"source": ?"(\w+)"/.exec(opening)?.[1]);
}

function read(payload: JsonObject, origin: Origin): Reading | undefined {
  switch (payload.hook_event_name) {
    case "UserPromptSubmit":
      return afterRewinds(codexRewind(payload, origin), prompted(origin, payload.prompt, isDrivenByProgram(payload)));
    case "PostToolUse":
      return toolEnded(payload, origin);
    case "Interrupt":
      return settling(payload, turnEnded(origin, undefined, false));
    case "Stop":
    case "SessionEnd":
      return settling(payload, readSharedEvent(payload, origin));
    default:
      return readSharedEvent(payload, origin);
  }
}

export const codex: HostAdapter = claudeProtocol("codex", read);
