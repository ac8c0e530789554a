import { asArray, asObject, asString, type JsonObject } from "../../project/json.ts";
import { textOf } from "../calls/content.ts";
import { flaggedResult } from "../calls/printed.ts";
import { describeCall } from "../calls/tools.ts";
import type { Format } from "../format.ts";
import type { Recorder } from "../recorder.ts";

/** Some models write their reasoning before their answer. */
export function withoutReasoning(text: string): string {
  return text.split("</think>").at(-1) ?? "";
}

/** Reads an assistant's message with `tool_calls`, or a tool's answer, as chat completion APIs write them. */
export function readChatTurn(message: JsonObject, log: Recorder): void {
  const text = textOf(message.content);
  if (message.role === "tool") {
    const id = asString(message.tool_call_id) ?? "";
    const failed = typeof message.ok === "boolean" ? !message.ok : undefined;
    log.result(asString(asObject(log.notes.renamed)[id]) ?? id, flaggedResult(text, failed));
  } else if (message.role === "assistant") {
    log.say(withoutReasoning(text));
    const renamed = asArray(message.tool_calls).map((call) => {
      const given = asString(asObject(call).id) ?? "";
      const id = log.freshId(given);
      const tool = asObject(asObject(call).function ?? call);
      log.call(id, describeCall(asString(tool.name) ?? "", tool.arguments ?? tool.args));
      return [given, id];
    });
    log.notes.renamed = Object.fromEntries(renamed);
  }
}

/** In a benchmark, the first user message is the task. Later ones come from the harness. */
export function readTask(message: JsonObject, log: Recorder): boolean {
  if (message.role !== "user" || log.notes.hasTask) return false;
  log.notes.hasTask = true;
  log.prompt(textOf(message.content));
  return true;
}

/** The list of chat messages that some Harbor agents leave in place of ATIF. */
export const chat: Format = {
  name: "harbor-chat",
  title: "Harbor jobs and chat message lists",

  recognises: ({ role, content }) =>
    content !== undefined && (role === "system" || role === "user" || role === "assistant"),

  read(message, log) {
    log.time(message.timestamp);
    log.open({ host: "chat", id: log.session?.id ?? log.idFrom() });
    if (!readTask(message, log)) readChatTurn(message, log);
  },
};
