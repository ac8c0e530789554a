import { basename, dirname, join, resolve } from "node:path";
import { listFolder } from "../../project/files.ts";
import { asNumber, asObject, asString, isObject, type JsonObject } from "../../project/json.ts";
import { exited, type Result } from "../calls/call.ts";
import { copilotShellResult } from "../calls/copilot.ts";
import { handleIn, isPoll } from "../calls/polls.ts";
import { describeAttempt } from "../calls/tools.ts";
import type { Format } from "../format.ts";
import { hostFolder } from "../homes.ts";
import type { Recorder } from "../recorder.ts";

function refusal(error: JsonObject): Result {
  const output = asString(error.message) ?? "";
  if (error.code !== "rejected" && !/^The user rejected/.test(output)) return { status: "not-run", output };
  return { status: "rejected", output: "", feedback: /feedback: (.+)/is.exec(output)?.[1] };
}

function readStart(data: JsonObject, log: Recorder): void {
  const id = asString(data.toolCallId) ?? "";
  const name = asString(data.toolName) ?? "";
  const shell = handleIn(data.arguments);
  if (isPoll(name)) {
    log.polls(id, shell);
    return;
  }
  log.newCall(id, describeAttempt(name, data.arguments));
  // Where the agent names the shell, the answer need not.
  const open = log.awaited(id);
  if (open) open.handle = shell;
}

function readCompletion(data: JsonObject, log: Recorder): void {
  const open = log.awaited(asString(data.toolCallId));
  if (!open) return;
  if (data.success === false) {
    if (open.given === data.toolCallId) log.result(open, refusal(asObject(data.error)));
    return;
  }
  const { content, detailedContent } = asObject(data.result);
  // Only `detailedContent` is free of what hooks added.
  const result = copilotShellResult(asString(detailedContent ?? content) ?? "");
  const exitCode = asNumber(asObject(data.shellExecution).exitCode);
  log.result(open, exitCode === undefined ? result : exited(exitCode, result.output));
}

export const copilot: Format = {
  name: "copilot-cli",
  title: "GitHub Copilot CLI",

  recognises: ({ type, data }) => isObject(data) && /^(?:session|user|assistant|tool)\.\w+$/.test(asString(type) ?? ""),

  read(record, log) {
    if (!isObject(record.data)) return;
    const { type, data } = record;
    const context = asObject(data.context);
    const id = log.session?.id ?? asString(data.sessionId) ?? log.idFrom(basename(dirname(resolve(log.setting.file))));
    const agent = asString(record.agentId ?? data.parentToolCallId);
    log.time(record.timestamp);
    log.open({
      host: "copilot",
      id,
      cwd: asString(context.gitRoot),
      branch: asString(context.branch),
      model: agent ? undefined : asString(data.model),
    });
    log.folder(asString(context.cwd));
    log.actAs(agent);

    if (type === "user.message" && !data.source) log.prompt(asString(data.content) ?? "");
    else if (type === "assistant.message") log.say(asString(data.content) ?? "");
    else if (type === "tool.execution_start") readStart(data, log);
    else if (type === "tool.execution_complete") readCompletion(data, log);
    else if (type === "session.compaction_complete") {
      log.compaction();
      log.summary("compaction", asString(data.summaryContent));
    } else if (type === "session.shutdown") log.endTurn();
  },

  discover() {
    const sessions = join(hostFolder("COPILOT_HOME", ".copilot"), "session-state");
    return listFolder(sessions).map((name) => ({
      path: join(sessions, name, name.endsWith(".jsonl") ? "" : "events.jsonl"),
    }));
  },
};
