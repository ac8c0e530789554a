import { join } from "node:path";
import { asArray, asNumber, asObject, asString, isObject, type JsonObject, parseObject } from "../../project/json.ts";
import { answersIn, isQuestionTool } from "../calls/authorship.ts";
import { codexExecution, codexFileChange, codexOutput } from "../calls/codex.ts";
import { tagged, textOf } from "../calls/content.ts";
import { goalStep } from "../calls/plan.ts";
import { handleIn, isPoll } from "../calls/polls.ts";
import { argumentsOf, describeAttempt } from "../calls/tools.ts";
import type { Format } from "../format.ts";
import { hostFolder } from "../homes.ts";
import { isUnique } from "../identity.ts";
import type { Recorder } from "../recorder.ts";
import { scriptCommand } from "./codex-script.ts";

function openSession(meta: JsonObject, log: Recorder): void {
  // A second header begins a copy of the parent's history.
  if (log.session) {
    log.copies(asString(meta.id));
    return;
  }
  const own = asString(meta.id) || log.idFrom();
  const { subagent } = asObject(meta.source);
  const parent = asString(meta.parent_thread_id ?? asObject(asObject(subagent).thread_spawn).parent_thread_id);
  const id = subagent || parent ? (asString(meta.session_id) ?? parent ?? own) : own;
  const git = asObject(meta.git);
  log.open({ host: "codex", id, cwd: asString(meta.cwd), branch: asString(git.branch) });
  log.checkout = { commit: asString(git.commit_hash), remote: asString(git.repository_url) };
  log.actAs(subagent || parent ? own : undefined);
  log.copies(asString(meta.forked_from_id));
  log.startedBy(meta.source);
  log.notes.firstOrdinal = meta.subagent_history_start_ordinal;
  log.notes.hasItems = meta.history_mode === "paginated";
}

/** These tools take a line for the user's own shell, unless they name another. */
function isPowerShell(tool: string, input: unknown, log: Recorder): boolean {
  if (log.session?.platform !== "win32" || (tool !== "shell_command" && tool !== "exec_command")) return false;
  return /powershell|pwsh/i.test(asString(argumentsOf(input).shell) ?? "powershell");
}

function readCall(item: JsonObject, log: Recorder): void {
  const id = asString(item.call_id ?? item.id) ?? "";
  const name = asString(item.name) ?? "shell";
  const input = item.arguments ?? item.input ?? item.action;
  if (asString(item.namespace)?.startsWith("mcp__")) {
    // A server may call its tools anything, `edit` and `shell` too.
    log.goOn();
  } else if (isQuestionTool(name)) {
    log.goOn();
    log.notes.asked = { id, questions: argumentsOf(input).questions };
  } else if (isPoll(name)) {
    log.polls(id, handleIn(input));
  } else if (name === "exec") {
    log.goOn();
    if (!log.notes.hasItems) log.call(id, scriptCommand(asString(input) ?? ""), { uncounted: true });
  } else {
    const call = describeAttempt(isPowerShell(name, input, log) ? "powershell" : name, input);
    if (isUnique(id)) log.call(id, call);
    else log.newCall(id, call);
  }
}

/** A goal tool that is called from a script shows only in what the script printed. */
function readGoal(id: string, text: string, log: Recorder): void {
  const goal = parseObject(/^\{"goal":\{"threadId".*/m.exec(text)?.[0] ?? "")?.goal;
  if (isObject(goal)) log.did(`${id}-goal`, goalStep(goal), { status: "ok", output: "" }, { uncounted: true });
}

function readOutput(item: JsonObject, log: Recorder): void {
  const asked = asObject(log.notes.asked);
  if (asked.id && asked.id === item.call_id) log.answers(answersIn(textOf(item.output), asked.questions));
  const open = log.awaited(asString(item.call_id));
  const text = textOf(asObject(item.output).content ?? item.output);
  if (!open) {
    readGoal(asString(item.call_id) ?? "", text, log);
    return;
  }
  // A script's output is whatever it printed, which holds an exit code only if that was the command's whole answer.
  const printed = /^Script [^\n]*\nWall time[^\n]*\nOutput:\n*/.exec(text);
  const answer = text.slice(printed?.[0].length ?? 0);
  const result =
    printed && !answer.startsWith('{"chunk_id"') ? { status: "unknown" as const, output: answer } : codexOutput(answer);
  // A poll that could not be made says nothing of the command.
  if (open.given === item.call_id || result.status !== "not-run") log.result(open, result);
}

/** What the model saw. Its user messages hold injected text too, so prompts are taken from events. */
function readResponseItem(item: JsonObject, log: Recorder): void {
  const type = asString(item.type) ?? "";
  if (/^(?:function|custom_tool|local_shell)_call$/.test(type)) readCall(item, log);
  else if (type.endsWith("_call_output")) readOutput(item, log);
  else if (type === "message" && item.role === "assistant") {
    log.say(textOf(item.content));
    if (item.phase === "commentary") log.goOn();
  }
}

function readEvent(event: JsonObject, log: Recorder): void {
  const item = event.type === "item_completed" ? asObject(event.item) : event;
  const id = asString(item.call_id ?? item.id) ?? "";
  switch (item.type) {
    case "user_message":
    case "UserMessage":
      if (item.kind === undefined || item.kind === "plain") log.prompt(textOf(item.message ?? item.content));
      break;
    case "exec_command_end":
    case "CommandExecution": {
      if (item.source === "unified_exec_interaction") break;
      const { call, result } = codexExecution(item);
      const open = log.awaited(id);
      // The record holds the whole output, of which polls have shown parts.
      if (open && result.output) open.output = undefined;
      log.did(id, call, result, { uncounted: item.source === "user_shell" });
      break;
    }
    case "patch_apply_end":
    case "FileChange": {
      const { call, result } = codexFileChange(item);
      log.did(id, call, result);
      break;
    }
    case "thread_rolled_back":
      log.rewind((_, fromEnd) => fromEnd <= (asNumber(item.num_turns) ?? 0));
      break;
    case "task_complete":
    case "turn_complete":
      log.endTurn();
  }
}

export const codex: Format = {
  name: "codex",
  title: "Codex",
  copiesHistory: true,

  recognises: ({ type, payload }) =>
    isObject(payload) && (type === "session_meta" || type === "response_item" || type === "event_msg"),

  read(record, log) {
    if (!isObject(record.payload)) return;
    const { type, payload } = record;
    if ((asNumber(record.ordinal) ?? Number.POSITIVE_INFINITY) < (asNumber(log.notes.firstOrdinal) ?? 0)) return;
    log.time(record.timestamp);
    if (type === "session_meta") openSession(payload, log);
    // A file that has lost its header still has the thread's id in its name.
    const id = log.session?.id ?? /([\da-f-]{36})\.jsonl/.exec(log.setting.file)?.[1] ?? log.idFrom();
    if (type === "turn_context")
      log.open({ host: "codex", id, cwd: asString(payload.cwd), model: asString(payload.model) });
    else if (!log.session) log.open({ host: "codex", id });

    if (type === "response_item") readResponseItem(payload, log);
    else if (type === "event_msg") readEvent(payload, log);
    else if (type === "compacted") {
      log.compaction();
      log.summary("compaction", asString(payload.message));
    }
  },

  discover: () =>
    ["sessions", "archived_sessions"].map((name) => ({ path: join(hostFolder("CODEX_HOME", ".codex"), name) })),
};

/** The first versions wrote a header and then bare items, with no times and no events. */
export const codexLegacy: Format = {
  name: "codex-legacy",
  title: "Codex",

  recognises: (record) =>
    record.record_type === "state" ||
    (!("type" in record) && "instructions" in record && "timestamp" in record && "id" in record),

  read(record, log) {
    log.time(record.timestamp);
    if (!log.session) openSession(record.type ? {} : record, log);
    if (record.type !== "message" || record.role !== "user") {
      readResponseItem(record, log);
      return;
    }
    const text = textOf(asArray(record.content));
    const environment = tagged(text, "environment_context");
    if (environment) log.folder(tagged(environment, "cwd") ?? /working directory: (.+)/.exec(environment)?.[1]);
    else log.prompt(text);
  },
};
