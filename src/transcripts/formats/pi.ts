import { join } from "node:path";
import { asArray, asNumber, asObject, asString, type JsonObject } from "../../project/json.ts";
import { exited, type Result } from "../calls/call.ts";
import { splitTrailer, textOf } from "../calls/content.ts";
import { describeAttempt } from "../calls/tools.ts";
import type { Format } from "../format.ts";
import { foldersNamedAfter, hostFolder } from "../homes.ts";
import type { Recorder } from "../recorder.ts";

const TRAILER = /\n{0,3}Command (?:exited with code (\d+)|(aborted)|timed out after \d+ seconds)$/;

/** What `/skill:name` puts before the user's own words. */
const SKILL = /^<skill name="[\s\S]*?\n<\/skill>/;

function resultOf(message: JsonObject): Result {
  const text = textOf(message.content);
  if (message.isError !== true) return { status: "ok", output: text };
  if (
    /^(?:Validation failed for tool|Tool execution was blocked|Skipped due to|<carryover|Stopped once by Carryover)/.test(
      text,
    )
  ) {
    return { status: "not-run", output: text };
  }
  const { body, match } = splitTrailer(text, TRAILER);
  if (match?.[2]) return { status: "interrupted", output: body };
  return match?.[1] ? exited(Number(match[1]), body) : { status: "error", output: text };
}

function readMessage(message: JsonObject, parent: string | undefined, log: Recorder): void {
  if (message.role === "user") log.prompt(textOf(message.content).replace(SKILL, ""), { parent });
  else if (message.role === "toolResult") log.result(asString(message.toolCallId), resultOf(message));
  else if (message.role === "bashExecution") {
    const output = asString(message.output) ?? "";
    const result: Result = message.cancelled
      ? { status: "interrupted", output }
      : exited(asNumber(message.exitCode), output);
    log.did("", describeAttempt("bash", message), result, { uncounted: true });
  } else if (message.role === "assistant") {
    log.say(textOf(message.content));
    for (const part of asArray(message.content).map(asObject)) {
      if (part.type === "toolCall")
        log.newCall(asString(part.id) ?? "", describeAttempt(asString(part.name) ?? "", part.arguments));
    }
    if (message.stopReason === "stop") log.endTurn();
  }
}

/** Its entries form a tree. Every branch is read, since an abandoned one's commands still ran. */
export const pi: Format = {
  name: "pi",
  title: "pi",
  copiesHistory: true,

  recognises: (record) =>
    (record.type === "session" && "cwd" in record) || (record.type === "message" && "role" in asObject(record.message)),

  read(record, log) {
    const message = asObject(record.message);
    const id = (record.type === "session" ? asString(record.id) : log.session?.id) ?? log.idFrom();
    log.time(record.timestamp);
    log.open({ host: "pi", id, cwd: asString(record.cwd), model: asString(message.model) });
    if (record.type === "message") readMessage(message, asString(record.parentId), log);
    else if (record.type === "compaction") log.compaction();
  },

  discover: (roots) =>
    foldersNamedAfter(join(hostFolder("PI_CODING_AGENT_DIR", ".pi", "agent"), "sessions"), roots).map((path) => ({
      path,
    })),
};
