import { asArray, asObject, asString, type JsonObject } from "../../project/json.ts";
import { textOf } from "../calls/content.ts";
import { flaggedResult, printedResult } from "../calls/printed.ts";
import type { Format } from "../format.ts";
import type { Recorder } from "../recorder.ts";

/** Some models write their reasoning before their answer. */
export function withoutReasoning(text: string): string {
  return text.split("</think>").at(-1) ?? "";
}

/** A block ends at the next line that starts with a fence, as it does for the harness. */
const FENCED = /```(?:bash|mswea_bash_command)[ \t]*\r?\n(.*?)(\n```|$)/gs;

/** A reply's words, and the command that a harness without tool calls runs: the fenced one, if there is just one. */
export function splitFenced(text: string): { words: string; command?: string } {
  const blocks = [...text.matchAll(FENCED)];
  const closed = blocks.filter(([, , closing]) => closing);
  return { words: text.slice(0, blocks[0]?.index), command: closed.length === 1 ? closed[0]?.[1]?.trim() : undefined };
}

function blocksOf(message: JsonObject, type: string): JsonObject[] {
  return asArray(message.content)
    .map(asObject)
    .filter((block) => block.type === type);
}

/** Reads an assistant's calls, or their answers, as OpenAI's and Anthropic's APIs write them. */
export function readChatTurn(message: JsonObject, log: Recorder): void {
  const text = textOf(message.content);
  if (message.role === "tool") {
    const failed = typeof message.ok === "boolean" ? !message.ok : undefined;
    log.result(asString(message.tool_call_id) ?? "", flaggedResult(text, failed));
  } else if (message.role === "assistant") {
    log.say(withoutReasoning(text));
    for (const call of [...asArray(message.tool_calls).map(asObject), ...blocksOf(message, "tool_use")]) {
      const tool = asObject(call.function ?? call);
      const input = tool.arguments ?? tool.args ?? tool.input;
      log.toolCall(asString(call.id) ?? "", asString(tool.name) ?? "", input);
    }
  }
  for (const { tool_use_id, content, is_error } of blocksOf(message, "tool_result")) {
    const failed = typeof is_error === "boolean" ? is_error : undefined;
    log.result(asString(tool_use_id), flaggedResult(textOf(content), failed));
  }
}

/** A fenced command is only an example, unless the next message says how it ended. */
function readFencedTurn(message: JsonObject, log: Recorder): void {
  const text = textOf(message.content);
  const command = asString(log.notes.fenced);
  if (command && text.startsWith("<returncode>")) log.did("", { kind: "command", command }, printedResult(text));
  log.notes.fenced = message.role === "assistant" ? splitFenced(text).command : undefined;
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
    if (readTask(message, log)) return;
    readFencedTurn(message, log);
    readChatTurn(message, log);
  },
};
