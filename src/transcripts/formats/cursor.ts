import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { listFolder } from "../../project/files.ts";
import { asArray, asObject, asString, isObject } from "../../project/json.ts";
import { tagged, textOf } from "../calls/content.ts";
import { describeAttempt } from "../calls/tools.ts";
import type { Format } from "../format.ts";
import { folderNamed } from "../homes.ts";

/** Its transcripts hold no ids, times or results. The file's place names the session. */
export const cursor: Format = {
  name: "cursor",
  title: "Cursor",

  recognises: ({ role, message }) => (role === "user" || role === "assistant") && isObject(message),

  read(record, log) {
    const file = resolve(log.setting.file);
    const own = basename(file, ".jsonl");
    const isSubagent = basename(dirname(file)) === "subagents";
    const { content } = asObject(record.message);
    const text = textOf(content);
    log.time();
    const name = isSubagent ? basename(dirname(dirname(file))) : own;
    // A file that was saved elsewhere may be called anything.
    log.open({ host: "cursor", id: /[\\/]agent-transcripts[\\/]/.test(file) ? name : log.idFrom(name) });
    log.actAs(isSubagent ? own : undefined);

    if (record.type === "turn_ended") log.endTurn();
    if (record.role === "user") log.prompt(tagged(text, "user_query") ?? text);
    if (record.role !== "assistant") return;
    log.say(text);
    for (const block of asArray(content).map(asObject)) {
      if (block.type !== "tool_use") continue;
      log.did("", describeAttempt(asString(block.name) ?? "", block.input), { status: "unknown", output: "" });
    }
  },

  discover(roots) {
    const projects = join(homedir(), ".cursor", "projects");
    return listFolder(projects).flatMap((name) => {
      const cwd = folderNamed(name, roots);
      return cwd ? { path: join(projects, name, "agent-transcripts"), cwd } : [];
    });
  },
};
