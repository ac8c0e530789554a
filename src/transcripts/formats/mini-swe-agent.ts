import { asArray, asObject, asString, type JsonObject } from "../../project/json.ts";
import { textOf } from "../calls/content.ts";
import { printedResult } from "../calls/printed.ts";
import type { Format } from "../format.ts";
import type { Recorder } from "../recorder.ts";
import { readChatTurn, readTask, withoutReasoning } from "./chat.ts";

const FENCE = /```(?:bash|mswea_bash_command)[ \t]*\r?\n/;

/** Without tool calls, a reply runs its one fenced command, and the next user message holds the result. */
function readFenced(message: JsonObject, log: Recorder): void {
  const text = textOf(message.content);
  if (message.role === "user") log.result("", printedResult(text));
  if (message.role !== "assistant") return;
  const [words = "", ...fenced] = text.split(FENCE);
  const commands = fenced.flatMap((block) => (block.includes("\n```") ? block.slice(0, block.indexOf("\n```")) : []));
  log.say(withoutReasoning(words));
  if (commands.length === 1) log.call("", { kind: "command", command: commands.join("").trim() });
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
      if (readTask(message, log)) continue;
      const usesTools = message.role === "tool" || asArray(message.tool_calls).length > 0;
      (usesTools ? readChatTurn : readFenced)(message, log);
    }
  },
};
