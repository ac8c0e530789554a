import { asArray, asObject, asString, asStrings, type JsonObject } from "../../project/json.ts";
import { ended, type Result } from "../calls/call.ts";
import { textOf } from "../calls/content.ts";
import { printedResult } from "../calls/printed.ts";
import { describeCall } from "../calls/tools.ts";
import type { Format } from "../format.ts";
import type { Recorder } from "../recorder.ts";
import { readChatTurn, readTask, splitFenced, withoutReasoning } from "./chat.ts";

const NOT_RUN = "action was not executed";

/** Without tool calls, a reply runs its one fenced command, and the next user message holds the result. */
function readFenced(message: JsonObject, log: Recorder): void {
  const text = textOf(message.content);
  if (message.role === "user") log.result("", printedResult(text));
  if (message.role !== "assistant") return;
  const { words, command } = splitFenced(text);
  log.say(withoutReasoning(words));
  if (command !== undefined) log.call("", { kind: "command", command });
}

/** Version 2 notes the commands that it found in a reply, whichever API and template wrote that. */
function readActions(message: JsonObject, actions: unknown[], log: Recorder): void {
  const text = textOf(message.content ?? asArray(message.output).flatMap((item) => asArray(asObject(item).content)));
  log.say(withoutReasoning(splitFenced(text).words));
  for (const action of actions.map(asObject))
    log.newCall(asString(action.tool_call_id) ?? "", describeCall("bash", action));
}

function readMessage(message: JsonObject, log: Recorder): void {
  const { actions, returncode, raw_output, exception_info } = asObject(message.extra);
  if (Array.isArray(actions)) readActions(message, actions, log);
  else if (typeof returncode === "number") {
    const output = asStrings([raw_output, exception_info]).join("\n").trim();
    const result: Result = output === NOT_RUN ? { status: "not-run", output } : ended(returncode, output);
    log.result(asString(message.tool_call_id ?? message.call_id) ?? "", result);
  } else if (message.role === "tool" || asArray(message.tool_calls).length > 0) readChatTurn(message, log);
  else readFenced(message, log);
}

export const miniSweAgent: Format = {
  name: "mini-swe-agent",
  title: "mini-swe-agent",

  recognises: (record) =>
    Array.isArray(record.messages) &&
    (asString(record.trajectory_format)?.startsWith("mini-swe-agent") || "exit_status" in asObject(record.info)),

  read(record, log) {
    const config = asObject(asObject(record.info).config);
    log.open({
      host: "mini-swe-agent",
      id: log.idFrom(),
      task: asString(record.instance_id),
      cwd: asString(asObject(config.environment).cwd),
      model: asString(asObject(config.model).model_name),
    });
    for (const message of asArray(record.messages).map(asObject)) {
      log.time(message.timestamp ?? asObject(message.extra).timestamp);
      if (!readTask(message, log)) readMessage(message, log);
    }
  },
};
