import { createHash } from "node:crypto";
import { basename, dirname, join } from "node:path";
import { listFolder } from "../../project/files.ts";
import { asArray, asNumber, asObject, asString, asStrings, type JsonObject } from "../../project/json.ts";
import { isAbsolutePath } from "../../project/paths.ts";
import type { Result } from "../calls/call.ts";
import { textOf } from "../calls/content.ts";
import { geminiShellResult } from "../calls/gemini.ts";
import { describeAttempt } from "../calls/tools.ts";
import type { Format } from "../format.ts";
import { geminiProjectsFolder, geminiRootOf } from "../homes.ts";
import type { Recorder } from "../recorder.ts";

/** Compaction writes the messages that it keeps again, under new ids, all at once. */
const COPYING_MS = 1000;

function hashOf(path: string): string {
  return createHash("sha256").update(path).digest("hex");
}

/** A transcript names its project only by a hash, so the folders above a path that it mentions are tried. */
function placeByHash(path: string, log: Recorder): void {
  if (log.session?.root || !isAbsolutePath(path) || path.length > 1000) return;
  const folders = [...path.matchAll(/[\\/]|$/g)].map(({ index }) => path.slice(0, index));
  log.folder(folders.find((folder) => hashOf(folder) === log.notes.projectHash));
}

function readHeader(header: JsonObject, log: Recorder): void {
  const own = asString(header.sessionId) || log.idFrom();
  const folder = dirname(log.setting.file);
  const isSubagent = header.kind === "subagent";
  const isNested = isSubagent && basename(dirname(folder)) === "chats";
  const cwd = geminiRootOf(join(folder, isNested ? "../.." : ".."));
  log.time(header.startTime);
  log.open({ host: "gemini", id: isNested ? basename(folder) : own, cwd });
  log.actAs(isSubagent ? own : undefined);
  log.notes.projectHash = header.projectHash;
  for (const root of log.setting.roots) placeByHash(root, log);
}

function resultOf(call: JsonObject, isCommand: boolean): Result | undefined {
  const answer = [call.result].flat().find((part) => asObject(part).functionResponse);
  const response = asObject(asObject(asObject(answer).functionResponse).response);
  const text = asString(response.output ?? response.error) ?? "";
  if (call.status === "cancelled") return { status: "rejected", output: "" };
  if (call.status !== "success" && call.status !== "error") return undefined;
  if (isCommand && (call.status === "success" || /^Exit Code: -?\d/m.test(text))) {
    return geminiShellResult(text, asString(call.resultDisplay));
  }
  return { status: call.status === "success" ? "ok" : "not-run", output: text };
}

function readToolCall(record: JsonObject, log: Recorder): void {
  const id = asString(record.id) ?? "";
  for (const path of asStrings(Object.values(asObject(record.args)))) placeByHash(path, log);
  const name = asString(record.name) ?? "";
  const isPowerShell = name === "run_shell_command" && log.session?.platform === "win32";
  const call = describeAttempt(isPowerShell ? "powershell" : name, record.args);
  const result = resultOf(record, call?.kind === "command");
  if (record.timestamp) log.time(record.timestamp);
  log.call(id, call);
  if (result && log.isNew(id && `${id} answered`)) log.result(id, result);
}

/** A message is written again each time that it grows. */
function readMessage(message: JsonObject, log: Recorder): void {
  const text = textOf(asArray(message.content).filter((part) => !asObject(part).thought)) || textOf(message.content);
  const time = Date.parse(asString(message.timestamp) ?? "");
  const isCopy = !message.model && Math.abs(time - (asNumber(log.notes.compactedAt) ?? 0)) < COPYING_MS;
  const isNew = text !== "" && log.isNew(asString(message.id)) && !isCopy;
  log.notes.latest = message.id;
  log.time(message.timestamp);
  log.open({ host: "gemini", id: log.session?.id ?? log.idFrom(), model: asString(message.model) });
  if (message.type === "gemini") {
    if (isNew) log.say(text);
    for (const call of asArray(message.toolCalls)) readToolCall(asObject(call), log);
  } else if (message.type === "user" && isNew) {
    if (text.includes("<state_snapshot>")) {
      log.notes.compactedAt = time;
      log.compaction();
    } else log.prompt(text, { id: asString(message.id) });
  }
}

/** A checkpoint repeats every message so far, more than a reading that has resumed still knows by id. */
function unreadIn(checkpoint: JsonObject, log: Recorder): unknown[] {
  const messages = asArray(checkpoint.messages);
  const latest = messages.findIndex((message) => asObject(message).id === log.notes.latest);
  return messages.slice(Math.max(0, latest));
}

export const gemini: Format = {
  name: "gemini-cli",
  title: "Gemini CLI",

  recognises: (record) => ("projectHash" in record && "sessionId" in record) || record.type === "gemini",

  // `$patch` changes what the model sees, not what happened. So does a rewind, but it takes the user's words back.
  read(record, log) {
    if ("sessionId" in record) readHeader(record, log);
    if (record.$rewindTo) log.rewind(({ id }) => id === record.$rewindTo, { isDated: false });
    const messages = "type" in record ? [record] : asArray(record.messages ?? unreadIn(asObject(record.$set), log));
    for (const message of messages) readMessage(asObject(message), log);
  },

  discover(roots) {
    const projects = geminiProjectsFolder();
    return listFolder(projects).flatMap((name) => {
      // Early versions named the folder by the hash.
      const cwd = geminiRootOf(join(projects, name)) ?? roots.find((root) => hashOf(root) === name);
      return cwd ? { path: join(projects, name, "chats"), cwd } : [];
    });
  },
};
