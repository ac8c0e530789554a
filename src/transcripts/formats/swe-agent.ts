import { basename } from "node:path";
import { asArray, asNumber, asObject, asString, type JsonObject } from "../../project/json.ts";
import type { Call } from "../calls/call.ts";
import { textOf } from "../calls/content.ts";
import { diffOf } from "../calls/diff.ts";
import { argumentsOf } from "../calls/tools.ts";
import type { Format } from "../format.ts";
import type { Recorder } from "../recorder.ts";

const OTHER_TOOLS =
  /^(?:goto|scroll_(?:up|down)|search_(?:dir|file)|find_file|filemap|set_cursors|submit|skip|exit_\w+)?$/;
const REFUSED =
  /^\s*(?:Your proposed edit has introduced|No replacement was performed|No file open|Error: File|File already exists|The path .* does not exist)/;

/** Its own tools are typed like commands. Whatever is not one of them goes to the shell. */
function callOf(action: string, observation: string, state: JsonObject): Call | undefined {
  const [tool = "", verb, target] = action.split(/\s+/, 3);
  const paths = [/^\[File: (.+?) \(\d+ lines total\)\]/m.exec(observation)?.[1] ?? asString(state.open_file) ?? ""];
  if (tool === "str_replace_editor")
    return target ? { kind: verb === "view" ? "read" : "edit", paths: [target] } : undefined;
  if (tool === "open") return { kind: "read", paths };
  if (/^(?:create|edit|insert|append)$/.test(tool)) {
    return { kind: "edit", paths, diff: diffOf("", action.split("\n").slice(1, -1).join("\n")) || undefined };
  }
  return OTHER_TOOLS.test(tool) ? undefined : { kind: "command", command: action };
}

function readStep(step: JsonObject, log: Recorder): void {
  const state = argumentsOf(step.state);
  const output = asString(step.observation) ?? "";
  const seconds = asNumber(step.execution_time);
  const call = callOf(asString(step.action)?.trim() ?? "", output, state);
  const wasRefused = call?.kind !== "command" && REFUSED.test(output);
  log.time();
  log.folder(asString(state.working_dir));
  log.say(asString(step.thought) ?? "");
  if (!call) return;
  log.did("", call, {
    status: wasRefused ? "not-run" : "unknown",
    output,
    durationMs: seconds && Math.round(seconds * 1000),
  });
}

/** It records no exit status. */
export const sweAgent: Format = {
  name: "swe-agent",
  title: "SWE-agent",

  recognises: (record) => Array.isArray(record.trajectory) && ("history" in record || "environment" in record),

  read(record, log) {
    const request = asArray(record.history)
      .map(asObject)
      .find((message) => message.role === "user" && !message.is_demo);
    log.open({ host: "swe-agent", id: log.idFrom(), task: basename(log.setting.file, ".traj") });
    log.prompt(textOf(request?.content));
    for (const step of asArray(record.trajectory)) readStep(asObject(step), log);
  },
};
