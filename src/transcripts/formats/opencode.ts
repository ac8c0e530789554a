import { join } from "node:path";
import { listFolder } from "../../project/files.ts";
import { asArray, asNumber, asObject, asString, type JsonObject } from "../../project/json.ts";
import { answersIn, isQuestionTool } from "../calls/authorship.ts";
import { exited, type Result } from "../calls/call.ts";
import { splitTrailer, textOf } from "../calls/content.ts";
import { describeAttempt } from "../calls/tools.ts";
import type { Format } from "../format.ts";
import { hostFolder } from "../homes.ts";
import type { Recorder } from "../recorder.ts";
import { databaseSources } from "./opencode-database.ts";

const ABORTED = /\n{0,2}<\w*metadata>\nUser aborted the command\n<\/\w*metadata>$/;

function resultOf(state: JsonObject): Result | undefined {
  const metadata = asObject(state.metadata);
  if (state.status === "completed") {
    const output = textOf(state.output ?? state.content);
    const { body, match } = splitTrailer(output, ABORTED);
    return match ? { status: "interrupted", output: body } : exited(asNumber(metadata.exit), output);
  }
  if (state.status !== "error") return undefined;
  const output = asString(asObject(state.error).message ?? state.error) ?? "";
  if (/^(?:Error: )?The user rejected/.test(output)) {
    return { status: "rejected", output: "", feedback: /feedback: (.+)/s.exec(output)?.[1] };
  }
  return { status: /abort|interrupt/i.test(output.slice(0, 80)) ? "interrupted" : "not-run", output };
}

function readTool(part: JsonObject, log: Recorder): void {
  const state = asObject(part.state);
  const isBeingWritten = state.status === "pending" || state.status === "streaming";
  const id = asString(part.callID ?? part.id) ?? "";
  const times = asObject(state.time ?? part.time);
  const [start, end] = [asNumber(times.start ?? times.ran), asNumber(times.end ?? times.completed)];
  const result = resultOf(state);
  log.time(end ?? start);
  log.newCall(id, describeAttempt(asString(part.tool ?? part.name) ?? "", isBeingWritten ? {} : state.input));
  if (isQuestionTool(part.tool ?? part.name)) log.answers(answersIn(result?.output));
  if (result) log.result(id, { ...result, durationMs: start && end && end - start });
}

/** Version 1 has `{ info, parts }`; version 2 has one object, with `text` or `content`. */
function readMessage(message: JsonObject, log: Recorder): void {
  const info = asObject(message.info ?? message);
  const role = info.role ?? info.type;
  const parts = asArray(message.parts ?? message.content ?? [{ type: "text", text: message.text }]).map(asObject);
  const isText = (part: JsonObject): boolean => part.type === "text" && !part.synthetic && !part.ignored;
  log.time(asObject(info.time).created);
  if (role === "compaction" || parts.some((part) => part.type === "compaction")) log.compaction();
  if (role === "idle") log.endTurn();
  if (role === "user" && parts.some(isText)) {
    const text = textOf(parts.filter(isText)).trim();
    // `opencode run` stores its argument with quotes around it.
    log.prompt(text.replace(/^"(.*)"$/s, "$1"), { id: asString(info.id) });
  }
  if (role !== "assistant" || info.summary === true) return;
  if (log.session) log.open({ ...log.session, model: asString(info.modelID ?? asObject(info.model).id) });
  for (const part of parts) {
    if (isText(part)) log.say(textOf(part.text));
    else if (part.type === "tool") readTool(part, log);
  }
}

export const openCode: Format = {
  name: "opencode",
  title: "OpenCode",
  copiesHistory: true,

  recognises: ({ info, messages }) => Array.isArray(messages) && asString(asObject(info).id) !== undefined,

  read(record, log) {
    const info = asObject(record.info);
    const own = asString(info.id);
    if (!own) return;
    const parent = asString(info.parentID);
    const messages = asArray(record.messages).map(asObject);
    const [top] = messages.flatMap((message) => asString(asObject(asObject(message.info).path).root) ?? []);
    // Outside a repository, its root is that of the file system.
    log.open({ host: "opencode", id: parent ?? own, cwd: top === "/" ? undefined : top });
    log.folder(asString(info.directory ?? asObject(info.location).directory));
    log.actAs(parent && own);
    for (const message of messages) readMessage(message, log);
    // What the user undid stays in the session until their next prompt deletes it.
    const undone = asString(asObject(info.revert).messageID);
    if (undone) log.rewind(({ id }) => id === undone, { isDated: false });
  },

  sources: databaseSources,

  discover() {
    const folder = join(hostFolder("XDG_DATA_HOME", ".local", "share"), "opencode");
    return listFolder(folder).flatMap((name) => (/^opencode.*\.db$/.test(name) ? { path: join(folder, name) } : []));
  },
};
