import { appendFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { observe } from "../../src/lifecycle/digest.ts";
import { withStore } from "../../src/lifecycle/open.ts";
import { readTranscripts } from "../../src/transcripts/read.ts";
import { createRepo } from "../support/scratch.ts";
import { eventsIn, fileOf, folderOf, importInto, journalled, outline, STORY } from "./support.ts";
import {
  ClaudeWriter,
  chatStory,
  codexCall,
  codexLines,
  copilotStory,
  cursorStory,
  jsonLines,
  openCodeStory,
  piStory,
  STORIES,
  textOfStory,
  timeAt,
} from "./writers.ts";

const UUID = "0b9f6c1e-52d4-4c0a-9d57-6f1c2a7e8b34";

/** Files that were written `gapMs` apart, the first at `second`. */
function filesOf(texts: string[], gapMs: number, second = 0): string[] {
  return texts.map((text, index) => {
    const file = fileOf(text);
    const time = new Date(Date.parse(timeAt(second)) + index * gapMs);
    utimesSync(file, time, time);
    return file;
  });
}

function atif(session_id: string, ...runs: [command: string, exit_code: number][]): string {
  const steps = runs.map(([command, exit_code], index) => ({
    source: "agent",
    message: "",
    tool_calls: [{ tool_call_id: `call_${index}`, function_name: "bash", arguments: { command } }],
    observation: { results: [{ source_call_id: `call_${index}`, content: "", extra: { exit_code } }] },
  }));
  return JSON.stringify({
    schema_version: "ATIF-v1.6",
    session_id,
    steps: [{ source: "user", message: "Go." }, ...steps],
  });
}

const sessionsIn = (...paths: string[]): string[][] =>
  readTranscripts(paths).sessions.map(({ events }) => outline(events));

describe("a file's time decides nothing", () => {
  const texts = STORIES.map(textOfStory);

  test.each([0, 1, 4, -1000])("about sessions or their events, with files %i ms apart", (gapMs) => {
    const read = (files: string[]) =>
      Object.fromEntries(readTranscripts(files).sessions.map(({ key, events }) => [key, outline(events).sort()]));
    expect(read(filesOf([...texts, ...texts], gapMs))).toEqual(read(filesOf(texts, 60_000)));
  });

  test("about what a copy adds, with or without bookmarks", async () => {
    const repo = createRepo();
    await importInto(repo, filesOf(texts, 0));
    expect((await importInto(repo, filesOf(texts, 4))).events).toBe(0);
    rmSync(repo.path(".git/carryover/imports"), { recursive: true });
    expect((await importInto(repo, filesOf(texts, -1, 500))).events).toBe(0);
  });

  test.each([
    ["Cursor's", cursorStory(""), cursorStory("").slice(1, 2), 4],
    ["a chat list", chatStory(), chatStory().slice(1, 3), 3],
  ])("about the commands that %s repeats as it grows", async (_, first, more, commands) => {
    const repo = createRepo();
    const [copy = "", file = ""] = filesOf([jsonLines(first), jsonLines(first)], -60_000);
    await importInto(repo, [copy]);
    await importInto(repo, [file]);
    appendFileSync(file, jsonLines(more));
    await importInto(repo, [file]);
    expect(journalled(repo).filter(({ kind }) => kind === "command")).toHaveLength(commands);
  });
});

describe("different transcripts stay apart", () => {
  test.each(["unknown", "run-1", "NORMALIZED_SESSION_ID"])("when both are called %s, and begin alike", (id) => {
    const files = filesOf([atif(id, ["ls", 0], ["make", 2]), atif(id, ["ls", 0], ["make", 0])], 0);
    expect(sessionsIn(...files)).toEqual([
      ["prompt Go.", "ls -> ok", "make -> error"],
      ["prompt Go.", "ls -> ok", "make -> ok"],
    ]);
  });

  test("when they differ only in the middle", () => {
    const padding = { role: "system", content: "x".repeat(300_000) };
    const chats = ["One.", "Two."].map((content) => jsonLines([padding, { role: "user", content }, padding]));
    expect(sessionsIn(...filesOf(chats, 0))).toEqual([["prompt One."], ["prompt Two."]]);
  });

  test("when their files have the same name", () => {
    const stories = ["/a", "/b"].map((cwd) => jsonLines(cursorStory(cwd)));
    expect(sessionsIn(...filesOf(stories, 0))).toHaveLength(2);
  });

  test("when two jobs name their trials alike", () => {
    const trial = (job: string): Record<string, string> => ({
      [`${job}/cart__1/result.json`]: JSON.stringify({ id: job, trial_name: "cart__1" }),
      [`${job}/cart__1/agent/trajectory.json`]: atif("s", ["make", 2]),
    });
    expect(sessionsIn(folderOf({ ...trial("monday"), ...trial("tuesday") }).root)).toHaveLength(2);
  });

  test("when they run side by side, with a model that numbers its calls", () => {
    const first = new ClaudeWriter("s1").prompt("One.").bash("call_0", "make", 2).say("Broken.");
    const second = new ClaudeWriter("s2", { second: 1 }).prompt("Two.").bash("call_0", "make");
    expect(sessionsIn(fileOf(first.text), fileOf(second.text))[1]).toEqual(["prompt Two.", "make -> ok"]);
  });
});

describe("the documents of one session", () => {
  test("keep their calls, though each numbers them from the start", async () => {
    const files = filesOf([atif(UUID, ["make", 2]), atif(UUID, ["make", 0]), atif(UUID, ["ls", 0])], 10);
    const repo = createRepo();
    for (const file of files) await importInto(repo, [file]);
    const whole = ["prompt Go.", "make -> error", "make -> ok", "ls -> ok"];
    expect([outline(journalled(repo)), ...sessionsIn(...files)]).toEqual([whole, whole]);
  });

  test("keep words that were said again at another time", async () => {
    const repo = createRepo();
    for (const second of [0, 50])
      await importInto(repo, [fileOf(new ClaudeWriter("s1", { second }).prompt("Go.").text)]);
    expect(outline(journalled(repo))).toEqual(["prompt Go.", "prompt Go."]);
  });

  test("are joined by their files' names where their id says nothing", () => {
    const folder = folderOf({ "run.json": atif("s", ["make", 2]), "run.cont-1.json": atif("s-cont-1", ["ls", 0]) });
    expect(sessionsIn(folder.root)).toHaveLength(1);
  });
});

test("a document that is written anew is the same session if it has grown, and another if it has not", async () => {
  const repo = createRepo();
  const file = fileOf("");
  const added: number[] = [];
  for (const text of [atif("s", ["make", 2]), atif("s", ["make", 2], ["ls", 0]), atif("s", ["make", 0])]) {
    writeFileSync(file, text);
    added.push((await importInto(repo, [file])).events);
  }
  // Each new session also has its start and its prompt.
  expect(added).toEqual([3, 1, 3]);
});

describe("a model that gives every call one id", () => {
  const sameIds = (text: string): string => text.replace(/"c[123]"/g, '"call_0"');
  const codex = codexLines({}, [
    ...codexCall("c1", "shell_command", { command: "make" }, "Exit code: 2\nOutput:\n"),
    ...codexCall("c2", "shell_command", { command: "make" }, "Exit code: 0\nOutput:\n"),
  ]);

  test.each([
    ["Claude Code", textOfStory(STORIES[0]!)],
    ["Codex", jsonLines(codex)],
    ["Copilot", jsonLines(copilotStory())],
    ["OpenCode", JSON.stringify(openCodeStory())],
    ["pi", jsonLines(piStory())],
  ])("loses none of them in %s", (_, text) => {
    expect(outline(eventsIn(fileOf(sameIds(text))))).toEqual(outline(eventsIn(fileOf(text))));
  });

  test("nor its subagent's, and a call that stays open takes no other's result", () => {
    const main = new ClaudeWriter("s1")
      .use("t", "Bash", { command: "serve" })
      .use("t", "Grep", {})
      .answer("t", "", true);
    const subagent = new ClaudeWriter("s1", { second: 5, isSidechain: true, agentId: "a" }).bash("t", "ls");
    expect(outline(eventsIn(fileOf(main.text), fileOf(subagent.text)))).toEqual(["serve -> unknown", "a: ls -> ok"]);
  });

  test("and what hooks saw of them counts once", async () => {
    const repo = createRepo();
    const text = sameIds(jsonLines(copilotStory("s1", repo.root)));
    const heard = eventsIn(fileOf(text)).map((event) => ("callId" in event ? { ...event, callId: "call_0" } : event));
    const session = { host: "copilot", id: "s1", origin: "live", root: repo.root } as const;
    await withStore(repo.root, (store) => observe(store, session, heard.slice(0, -1)));
    await importInto(repo, [fileOf(text)]);
    expect(outline(journalled(repo))).toEqual(STORY);
  });
});
