import { basename } from "node:path";
import { asArray, asObject, asString, isObject, type JsonObject } from "../../project/json.ts";
import { answersIn, isFromElsewhere, isQuestionTool, isSlashCommand, usersWords } from "../calls/authorship.ts";
import type { Result } from "../calls/call.ts";
import { claudeBackgroundEnd, claudeFailure, claudeSuccess, claudeTitle } from "../calls/claude-code.ts";
import { tagged, textOf } from "../calls/content.ts";
import { withStepId } from "../calls/plan.ts";
import { describeAttempt } from "../calls/tools.ts";
import { findProjectFolders } from "../claude-folders.ts";
import type { Format } from "../format.ts";
import { isUnique } from "../identity.ts";
import type { Recorder } from "../recorder.ts";

function endInBackground(text: string, log: Recorder): void {
  const ended = claudeBackgroundEnd(text);
  const open = log.awaited(ended?.handle) ?? log.awaited(ended?.callId);
  // The call itself reported no error, and the counts are of what calls reported.
  if (ended && open?.handle) log.result(open, ended, { uncounted: true });
}

/**
 * Version 2.0 gives the words of a refusal with nothing around them. A program's error has an exit code, several
 * lines, or a name and a colon before its message, and the host's own errors have these openings.
 */
function isTypedRefusal(text: string): boolean {
  return (
    /^[^\n]+ [^\n]+$/.test(text.trim()) &&
    !/\S: |^(?:Exit code|Error|FAIL|File |Command |String |Found \d|No changes)/.test(text)
  );
}

/** From version 2.1, a command that ran and failed always has a code. Any other error is a hook's or a rule's own wording. */
function failureOf(text: string, version: unknown): Result {
  const failure = claudeFailure(text);
  if (failure.status === "error" && asString(version)?.startsWith("2.0.") && isTypedRefusal(text)) {
    return { status: "rejected", output: "", feedback: text.trim() };
  }
  const isRefusal =
    failure.status === "error" && failure.exitCode === undefined && Number.parseFloat(asString(version) ?? "") >= 2.1;
  return isRefusal && !/timed out|Exit code \d/.test(text) ? { status: "not-run", output: text } : failure;
}

function readResult(block: JsonObject, record: JsonObject, log: Recorder): void {
  const text = textOf(block.content);
  const id = asString(block.tool_use_id);
  const open = log.awaited(id);
  if (!open) {
    if (id === log.notes.asked && log.isNew(`${id} answered`)) {
      const listed = answersIn(record.toolUseResult);
      log.answers(listed.length > 0 ? listed : answersIn(text));
    }
    // The user may refuse any tool, most often a plan, and say why.
    const feedback = block.is_error === true && claudeFailure(text).feedback;
    if (feedback) log.feedback(id, feedback);
    if (/^<(?:retrieval_)?status>/.test(text)) endInBackground(text, log);
    return;
  }
  if (open.handle) return;
  open.call = withStepId(open.call, /^Task #(\w+) created/.exec(text)?.[1]);
  const response = record.toolUseResult ?? record.tool_use_result;
  log.result(open, block.is_error === true ? failureOf(text, record.version) : claudeSuccess(text, response));
  log.moveWaitingCommands();
}

/** The record that a prompt follows. The first follows none, and so does every one in a file that keeps no links. */
function parentOf({ parentUuid }: JsonObject, log: Recorder): string | undefined {
  return asString(parentUuid) ?? (parentUuid === null && (log.notes.isLinked || !log.notes.hasPrompt) ? "" : undefined);
}

function readUserText(text: string, record: JsonObject, log: Recorder, isQueued = false): void {
  if (isFromElsewhere(record) || (text.trim() && !usersWords(text))) {
    endInBackground(text, log);
    return;
  }
  const isCommand = isSlashCommand(text);
  if (isCommand && !isQueued) log.finish();
  const options = { uncounted: isQueued || isCommand, parent: parentOf(record, log) };
  log.notes.hasPrompt = true;
  log.prompt(tagged(text, "user-memory-input") ?? text, options);
}

/** Words typed ahead leave the queue as the next prompt, or in the middle of the turn, or go back to the user to edit. */
function readQueueOperation({ operation, content }: JsonObject, log: Recorder): void {
  // A slash command has a row of its own once it runs, which says whether it was for the agent or for the host.
  if (operation === "enqueue" && !/^\/[\w:-]+(?: |$)/.test(textOf(content))) log.queue(textOf(content));
  else if (operation === "remove") log.flushQueue();
  else if (operation === "popAll") log.unqueue();
}

function readUser(record: JsonObject, log: Recorder): void {
  const { content } = asObject(record.message);
  const results = asArray(content).filter((block) => asObject(block).type === "tool_result");
  for (const block of results) readResult(asObject(block), record, log);
  if (record.isCompactSummary && log.isNew(asString(record.uuid))) log.summary("compaction", textOf(content));
  const isTyped = results.length === 0 && !record.isMeta && !record.isCompactSummary;
  if (isTyped && log.isNew(asString(record.uuid))) readUserText(textOf(content), record, log);
}

function readAssistant(record: JsonObject, log: Recorder, { echoed = false } = {}): void {
  const message = asObject(record.message);
  if (record.isApiErrorMessage || message.model === "<synthetic>") return;
  const text = textOf(message.content);
  const isFirst = log.isNew(asString(record.uuid));
  const isNew = text !== "" && !echoed && isFirst;
  if (isNew) log.say(text);
  for (const block of asArray(message.content).map(asObject)) {
    if (block.type !== "tool_use") continue;
    const id = asString(block.id) ?? "";
    if (isQuestionTool(block.name)) log.notes.asked = id;
    const call = describeAttempt(asString(block.name) ?? "", block.input);
    if (isFirst && !isUnique(id)) log.newCall(id, call, { uncounted: echoed });
    else log.call(id, call, { uncounted: echoed });
  }
  if (isNew && message.stop_reason === "tool_use") log.goOn();
  if (isNew && message.stop_reason === "end_turn") log.endTurn();
}

/** Some versions echo a subagent's messages in its parent's file, which may be all that is left of them. */
function readProgress(data: JsonObject, log: Recorder): void {
  if (data.type !== "agent_progress") return;
  const inner = asObject(data.message);
  log.actAs(asString(data.agentId) ?? "subagent");
  if (inner.type === "assistant") readAssistant(inner, log, { echoed: true });
  else readUser(inner, log);
}

/** What arrives while the agent is busy: a background command's end, or words that the user typed ahead. */
function readQueued(attachment: JsonObject, log: Recorder): void {
  if (attachment.type !== "queued_command" || attachment.isMeta) return;
  readUserText(textOf(attachment.prompt), attachment, log, true);
}

/** The host's own subagents warm a cache, suggest a prompt or write a summary. What they say is no part of the work. */
function isHelpersTalk(record: JsonObject, log: Recorder): boolean {
  const agent = asString(record.agentId);
  if (!record.isSidechain || !agent) return false;
  const { content } = asObject(record.message);
  if (textOf(content) === "Warmup") log.notes.warmup = agent;
  const isHelper = agent === log.notes.warmup || /^a(?:compact|prompt_suggestion)-/.test(agent);
  return isHelper && asArray(content).every((block) => asObject(block).type === "text");
}

/** The host repeats a session's title often. A `summary` record is not read, since it may be of another session. */
function readTitle(record: JsonObject, log: Recorder): void {
  const title = claudeTitle(record);
  if (!title || title === log.notes.title || record.sessionId !== log.session?.id) return;
  log.notes.title = title;
  log.actAs(undefined);
  log.summary("title", title);
}

/** A session in which nothing was said leaves only these: `last-prompt`, `custom-title` and their like. */
const BOOKKEEPING = /^(?:mode|[a-z]+(?:-[a-z]+)+)$/;
const RECORD_TYPES = new Set(["user", "assistant", "system", "progress", "attachment", "queue-operation"]);

export const claudeCode: Format = {
  name: "claude-code",
  title: "Claude Code",
  copiesHistory: true,

  recognises: (record) =>
    ((record.type === "user" || record.type === "assistant") && isObject(record.message)) ||
    (typeof record.sessionId === "string" &&
      ("parentUuid" in record || BOOKKEEPING.test(asString(record.type) ?? ""))) ||
    (record.type === "summary" && "leafUuid" in record) ||
    record.type === "file-history-snapshot",

  read(record, log) {
    readTitle(record, log);
    if (!RECORD_TYPES.has(asString(record.type) ?? "")) return;
    const message = asObject(record.message);
    const agent =
      record.isSidechain || record.parent_tool_use_id ? (asString(record.agentId) ?? "subagent") : undefined;
    if (isHelpersTalk(record, log)) return;
    const id =
      asString(record.sessionId ?? record.session_id) ??
      log.session?.id ??
      log.idFrom(basename(log.setting.file, ".jsonl"));
    const branch = agent || record.gitBranch === "HEAD" ? undefined : asString(record.gitBranch) || undefined;
    const model = agent || message.model === "<synthetic>" ? undefined : asString(message.model);
    log.time(record.timestamp);
    log.open({ host: "claude-code", id, cwd: asString(record.cwd), branch, model });
    log.actAs(agent);
    log.startedBy(record.entrypoint);
    if (record.parentUuid && !agent) log.notes.isLinked = true;

    if (record.type === "user") readUser(record, log);
    else if (record.type === "assistant") readAssistant(record, log);
    else if (record.type === "progress") readProgress(asObject(record.data), log);
    else if (record.type === "attachment") readQueued(asObject(record.attachment), log);
    else if (record.type === "queue-operation") readQueueOperation(record, log);
    else if (record.subtype === "compact_boundary") log.compaction();
    else if (record.subtype === "turn_duration" || record.subtype === "stop_hook_summary") log.endTurn();
  },

  discover: (roots) => findProjectFolders(roots).map((path) => ({ path })),
};
