import { basename, dirname, join, resolve } from "node:path";
import { asString, asStrings } from "../../project/json.ts";
import type { Result } from "../calls/call.ts";
import type { Format } from "../format.ts";
import type { Recorder } from "../recorder.ts";

const HISTORY_FILE = ".aider.chat.history.md";
const HEADER = /^# aider chat started at (\d{4}-\d\d-\d\d) (\d\d:\d\d:\d\d)/;
/** It writes down neither the exit status nor the output. */
const UNKNOWN: Result = { status: "unknown", output: "" };
const EMPTY_INPUT = "<blank>";
const MOST_LINES = 2000;

function readInput(text: string, log: Recorder): void {
  // `/test` alone runs the configured command, which it does not name.
  const command = /^(?:!|\/(?:run|test)(?!\S))(.*)/s.exec(text)?.[1]?.trim();
  const words = text.replace(/^\/(?:ask|code|architect)(?!\S)/, "");
  if (command !== undefined) log.did("", { kind: "command", command }, UNKNOWN);
  else if (!words.startsWith("/")) log.prompt(words === EMPTY_INPUT ? "" : words);
}

/** Ends the run of input lines, or of reply lines, that is being gathered. */
function endRun(log: Recorder): void {
  const text = asStrings(log.notes.lines).join("\n");
  if (log.notes.run === "input") readInput(text, log);
  else if (log.notes.run === "reply") log.say(text);
  Object.assign(log.notes, { run: undefined, lines: [] });
}

function gather(run: "input" | "reply", line: string, log: Recorder): void {
  if (log.notes.run !== run) endRun(log);
  log.notes.run = run;
  const lines = log.notes.lines as string[];
  if (lines.length < MOST_LINES) lines.push(line);
}

function readNotice(notice: string, log: Recorder): void {
  const [, command] = /^Running (.+)/.exec(notice) ?? [];
  const [, path] = /^Applied edit to (.+)/.exec(notice) ?? [];
  endRun(log);
  if (command) log.did("", { kind: "command", command }, UNKNOWN);
  if (path) log.did("", { kind: "edit", paths: [path] }, UNKNOWN);
}

/** One Markdown file holds all of a repository's sessions. */
export const aider: Format = {
  name: "aider",
  title: "Aider",
  localTimes: true,

  recognises: ({ line }) => HEADER.test(asString(line) ?? ""),

  read(record, log) {
    const line = asString(record.line) ?? "";
    const [, day, time] = HEADER.exec(line) ?? [];
    if (day && time) {
      const file = resolve(log.setting.file);
      endRun(log);
      log.open({
        host: "aider",
        id: `${day}-${time.replaceAll(":", "")}`,
        cwd: basename(file) === HISTORY_FILE ? dirname(file) : undefined,
      });
      // It writes the local time.
      log.time(Date.parse(`${day}T${time}`));
      return;
    }
    log.time();
    // It ends its own lines with two spaces, which tells them from a reply's headings and quotes, unless an editor
    // has stripped them all.
    const isPadded = line.endsWith("  ");
    log.notes.pads ||= isPadded && line.startsWith("> ");
    const isOwn = isPadded || !log.notes.pads;
    if (isOwn && /^####(?: |$)/.test(line)) gather("input", line.slice(5).trimEnd(), log);
    else if (isOwn && /^>(?: |$)/.test(line)) readNotice(line.slice(2).trim(), log);
    else gather("reply", line, log);
  },

  end: endRun,

  discover: (roots) => roots.map((root) => ({ path: join(root, HISTORY_FILE) })),
};
