import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { listFolder, readBytes, statOf } from "../../project/files.ts";
import { asArray, asObject, asString, asStrings, isObject, parseObject } from "../../project/json.ts";
import { isAbsolutePath } from "../../project/paths.ts";
import { tagged, textOf } from "../calls/content.ts";
import { describeAttempt } from "../calls/tools.ts";
import type { Candidate, Format } from "../format.ts";
import { foldersCalled, isInRoots } from "../homes.ts";

const MOST_SEARCHED_BYTES = 1024 * 1024;

function cursorName(folder: string): string {
  return folder.replace(/[^a-zA-Z0-9]+/g, "-").replace(/^-|-$/g, "");
}

/** A session whose folder's name fits several projects is ours if the first file that its tools name is. */
function byItsPaths(path: string, cwd: string): Candidate[] {
  const file = path.endsWith(".jsonl") ? path : join(path, `${basename(path)}.jsonl`);
  const lines = statOf(file) ? readBytes(file, 0, MOST_SEARCHED_BYTES).toString().split("\n") : [];
  const blocks = lines.flatMap((line) => asArray(asObject(parseObject(line)?.message).content));
  const first = blocks
    .flatMap((block) => asStrings(Object.values(asObject(asObject(block).input))))
    .find(
      (value) => isAbsolutePath(value) && cursorName(value).toLowerCase().startsWith(cursorName(cwd).toLowerCase()),
    );
  if (!first)
    return [{ path, cwd, doubt: "Cursor gives other folders the same name, and this session names no file." }];
  return isInRoots(first, [cwd]) ? [{ path, cwd }] : [];
}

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
    return listFolder(projects).flatMap((name): Candidate[] => {
      const folders = foldersCalled(name, cursorName, roots);
      const cwd = folders.find((folder) => isInRoots(folder, roots));
      const path = join(projects, name, "agent-transcripts");
      if (!cwd) return [];
      // Letters of other scripts leave no trace in the name, so even a folder that is gone may have shared it.
      const isSure = !/[^ -~]/.test(cwd) && folders.every((folder) => isInRoots(folder, roots));
      return isSure ? [{ path, cwd }] : listFolder(path).flatMap((entry) => byItsPaths(join(path, entry), cwd));
    });
  },
};
