import { writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { LEARNER_MARK } from "../../src/transcripts/calls/injected.ts";
import { readTranscripts } from "../../src/transcripts/read.ts";
import { createRepo } from "../support/scratch.ts";
import { eventsIn, fileOf, folderOf, importInto, outline, STORY } from "./support.ts";
import {
  atif2Story,
  atifStory,
  ClaudeWriter,
  chatStory,
  claudeStory,
  codexCall,
  codexExecution,
  codexItem,
  codexLines,
  codexStory,
  copilotStory,
  FAILURE,
  geminiStory,
  jsonLines,
  openHandsSdkStory,
  PATCH,
  ROOT,
  STORIES,
  textOfStory,
  timeAt,
} from "./writers.ts";

const read = (records: object[]): string[] => outline(eventsIn(fileOf(jsonLines(records))));

describe.each(STORIES)("$name", (story) => {
  const expected = story.blind ? STORY.map((line) => line.replace(/-> \w+/, "-> unknown")) : STORY;
  const text = textOfStory(story);

  test("gives the same events as every other format", () => {
    const events = eventsIn(fileOf(text));
    expect(outline(events)).toEqual(expected);
    if (!story.blind) expect(events.find((event) => event.kind === "command")?.output).toBe(FAILURE);
  });

  test("reads the same with a byte-order mark, CRLF and blank lines", () => {
    expect(outline(eventsIn(fileOf(`\ufeff\r\n${text.replaceAll("\n", "\r\n")}\r\n`)))).toEqual(expected);
  });
});

test("import names each format, counts it, and adds nothing the second time", async () => {
  const repo = createRepo();
  const paths = STORIES.map((story) => fileOf(textOfStory(story)));
  const first = await importInto(repo, paths);
  expect(first.files).toEqual(
    STORIES.map(({ format, blind }, index) => ({
      path: paths[index],
      format,
      commands: 2,
      errored: blind ? 0 : 1,
      filesEdited: 1,
      prompts: 1,
    })),
  );
  expect(await importInto(repo, paths)).toMatchObject({ files: first.files, events: 0, learned: [] });
});

describe("Claude Code", () => {
  const REFUSAL = "The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\n";

  test("tells refusals, denials and interruptions from failures, and keeps the user's reasons", () => {
    const writer = new ClaudeWriter("s1")
      .use("a", "Bash", { command: "pip install x" })
      .answer("a", `${REFUSAL}use uv`, true)
      .use("b", "Bash", { command: "npm test" })
      .answer("b", "PreToolUse:Bash hook error: <carryover>Avoid it</carryover>", true)
      .use("c", "Bash", { command: "sleep 9" })
      .answer("c", "Exit code 137\nThis command was cut off", true)
      .use("d", "ExitPlanMode", {})
      .answer("d", `${REFUSAL}keep the schema`, true)
      .use("e", "Edit", { file_path: "a.ts" })
      .answer("e", "<tool_use_error>Not found</tool_use_error>", true)
      .use("f", "Bash", { command: "npm start" });
    expect(read(writer.records)).toEqual([
      "pip install x -> rejected",
      "feedback use uv",
      "npm test -> not-run",
      "sleep 9 -> interrupted",
      "feedback keep the schema",
      "npm start -> unknown",
    ]);
  });

  test("takes only the user's own words as prompts", () => {
    const writer = new ClaudeWriter("s1")
      .prompt("<command-name>/clear</command-name>")
      .prompt("<carryover note='data'>Use pnpm</carryover>")
      .add("user", "Skill text", { isMeta: true })
      .add("user", "Summary", { isCompactSummary: true })
      .add("user", "Find it", { isSidechain: true })
      .prompt("<system-reminder>Be brief</system-reminder>Fix it.")
      .add("attachment", "", { attachment: { type: "queued_command", prompt: "And lint." } });
    expect(read(writer.records)).toEqual(["prompt Fix it.", "prompt And lint."]);
  });

  test("settles a background command from its notice", () => {
    const notice =
      '<task-notification><task-id>b1</task-id><summary>Background command "x" failed with exit code 4</summary></task-notification>';
    const writer = new ClaudeWriter("s1")
      .bash("a", "make", 0, "Command running in background with ID: b1.")
      .prompt(notice);
    expect(eventsIn(fileOf(writer.text)).slice(1)).toMatchObject([
      { callId: "a", status: "unknown" },
      { callId: "a", status: "error", exitCode: 4 },
    ]);
  });

  test("records the branch, plans, diffs, and the folder that each command started in", () => {
    const writer = new ClaudeWriter("s1")
      .use("a", "TaskCreate", { subject: "Fix" })
      .answer("a", "Task #7 created successfully")
      .use("b", "TodoWrite", { todos: [{ content: "Test", status: "in_progress" }] })
      .answer("b", "")
      .edit("c", `${ROOT}/a.ts`)
      .use("d", "Bash", { command: "cd web" })
      .use("e", "Bash", { command: "ls" })
      .answer("d", "", false, { cwd: `${ROOT}/web` })
      .answer("e", "", false, { cwd: `${ROOT}/web` });
    expect(eventsIn(fileOf(writer.text))).toMatchObject([
      { kind: "start", branch: "main" },
      { kind: "plan", partial: true, steps: [{ id: "7", text: "Fix", status: "pending" }] },
      { kind: "plan", steps: [{ text: "Test", status: "active" }] },
      { kind: "edit", paths: ["a.ts"], diff: "-a + b\n+a * b" },
      { command: "cd web", cwd: "." },
      { command: "ls", cwd: "web" },
    ]);
  });

  test("files a subagent's calls in time order and once, though its parent echoes them", () => {
    const subagent = new ClaudeWriter("s1", { second: 2, isSidechain: true, agentId: "a1" }).bash(
      "x",
      "npm test",
      1,
      FAILURE,
    );
    const echoes = subagent.records.map((message) => ({
      ...message,
      type: "progress",
      isSidechain: false,
      data: { type: "agent_progress", agentId: "a1", message },
    }));
    const later = new ClaudeWriter("s1", { second: 9 }).bash("y", "npm test");
    const folder = folderOf({
      "s1.jsonl": new ClaudeWriter("s1").prompt("Go.").text + jsonLines(echoes) + later.text,
      "s1/subagents/agent-a1.jsonl": subagent.bash("z", "ls").text,
      "s1/subagents/agent-a1.meta.json": "{}",
      "agent-w.jsonl": new ClaudeWriter("s2", { isSidechain: true, agentId: "w" }).prompt("Warmup").say("Ready.").text,
    });
    expect(outline(eventsIn(folder.root))).toEqual([
      "prompt Go.",
      "a1: npm test -> error",
      "a1: ls -> ok",
      "npm test -> ok",
    ]);
  });

  test("makes Windows paths relative, and knows the platform", () => {
    const { sessions } = readTranscripts([fileOf(claudeStory("s1", "C:\\work\\shop").text)]);
    expect(sessions[0]?.session).toMatchObject({ host: "claude-code", id: "s1", platform: "win32" });
    expect(outline(sessions[0]?.events ?? [])).toEqual(STORY);
  });

  test("never reads Carryover's own learner", () => {
    expect(
      read(new ClaudeWriter("s1").prompt(`${LEARNER_MARK}\nExtract lessons.`).bash("a", "ls").say("None.").records),
    ).toEqual([]);
  });
});

describe("Codex", () => {
  test("joins a running command with its polls, and reads a patch sent to the shell as an edit", () => {
    const lines = codexLines({}, [
      ...codexCall("a", "exec_command", { cmd: "make" }, "Process running with session ID 5\nOutput:\nearly\n"),
      ...codexCall("b", "write_stdin", { session_id: 5 }, "Process exited with code 2\nOutput:\nlate\n"),
      ...codexCall("c", "exec_command", { cmd: `apply_patch <<'EOF'\n${PATCH}\nEOF` }, "Exit code: 0\nOutput:\n"),
      ...codexCall("d", "shell_command", { command: "rm -r x" }, "exec command rejected by user"),
      ["compacted", { replacement_history: [{ type: "message", role: "assistant", content: "Old" }] }],
    ]);
    const events = eventsIn(fileOf(jsonLines(lines)));
    expect(outline(events)).toEqual([
      "make -> unknown",
      "make -> error",
      "edit src/cart.js",
      "rm -r x -> rejected",
      "compaction",
    ]);
    expect(events[2]).toMatchObject({ callId: "a", exitCode: 2, output: "early\nlate\n" });
  });

  test("finds the command in a script of a version that records nothing else of it", () => {
    const lines = codexLines({ history_mode: "legacy" }, [
      [
        "response_item",
        {
          type: "custom_tool_call",
          call_id: "a",
          name: "exec",
          input: 'text((await tools.exec_command({cmd:"echo \\"x\\""})).output)',
        },
      ],
      [
        "response_item",
        {
          type: "custom_tool_call_output",
          call_id: "a",
          output: "Script completed\nWall time 0.1 seconds\nOutput:\nExit code: 3",
        },
      ],
    ]);
    expect(read(lines)).toEqual(['echo "x" -> unknown']);
  });

  test("files a subagent under its parent, without the history that it was given", () => {
    const meta = { id: "sub", session_id: "s1", parent_thread_id: "s1", subagent_history_start_ordinal: 3 };
    const lines = codexLines(meta, [
      ["session_meta", { id: "s1" }],
      codexExecution("a", "old", 0),
      codexItem({ type: "UserMessage", content: "Check." }),
      codexExecution("b", "ls", 0),
    ]);
    const { sessions } = readTranscripts([fileOf(jsonLines(lines))]);
    expect(sessions.map(({ key, events }) => [key, outline(events)])).toEqual([["codex-s1", ["sub: ls -> ok"]]]);
  });

  test("reads a zstd file", () => {
    // One frame with one stored block: the magic number, a 128 KB window, then the block's header.
    const content = Buffer.from(jsonLines(codexStory()));
    const header = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x00, 0x38, 0, 0, 0]);
    header.writeUIntLE((content.length << 3) | 1, 6, 3);
    const file = fileOf("");
    writeFileSync(file, Buffer.concat([header, content]));
    expect(outline(eventsIn(file))).toEqual(STORY);
  });
});

test("Gemini's compaction does not repeat the prompt that it keeps", () => {
  const user = (id: string, second: number, text: string): object => ({
    id,
    type: "user",
    timestamp: timeAt(second),
    content: [{ text }],
  });
  const lines = [
    ...geminiStory(),
    user("a", 20, "<state_snapshot>…</state_snapshot>"),
    user("b", 20, "Fix the total."),
    user("c", 30, "Next."),
  ];
  expect(read(lines).filter((line) => /^(?:prompt|compaction)/.test(line))).toEqual([
    "prompt Fix the total.",
    "compaction",
    "prompt Next.",
  ]);
});

test("Copilot's background command takes its exit code from a later read", () => {
  const call = (toolCallId: string, toolName: string, input: object, content: string): object[] => [
    { type: "tool.execution_start", data: { toolCallId, toolName, arguments: input } },
    { type: "tool.execution_complete", data: { toolCallId, success: true, result: { content } } },
  ];
  const lines = [
    ...copilotStory().slice(0, 1),
    ...call("a", "bash", { command: "make" }, "<command started in background with shellId: bg>"),
    ...call("b", "read_bash", { shellId: "bg" }, "no\n<shellId: bg completed with exit code 2>"),
  ];
  expect(read(lines)).toEqual(["make -> unknown", "make -> error"]);
});

test("a heading or a quote in Aider's reply is neither a prompt nor a command", () => {
  const history =
    "# aider chat started at 2026-03-04 09:00:00\n> Aider v1  \n#### Explain.  \n\n#### Steps\n> Running is slow\n";
  expect(outline(eventsIn(fileOf(history)))).toEqual(["prompt Explain.", "turn-end #### Steps\n> Running is slow"]);
});

test("an OpenHands conversation folder is read in the order of its numbers", () => {
  const files = openHandsSdkStory().map((event, index) => [
    `c1/events/event-${index * 3}-ab.json`,
    JSON.stringify(event),
  ]);
  const { sessions } = readTranscripts([folderOf(Object.fromEntries(files)).root]);
  expect(sessions.map(({ key, events }) => [key, outline(events)])).toEqual([
    [expect.stringMatching(/^openhands-c1-/), STORY],
  ]);
});

describe("ATIF", () => {
  const more = (message: string): object =>
    atifStory({ steps: [{ source: "agent", message, timestamp: "2999-01-01T00:00:00" }] });

  test("follows a continuation, but never out of its folder", () => {
    const folder = folderOf({
      "run/a.json": JSON.stringify(atifStory({ continued_trajectory_ref: "b.json" })),
      "run/b.json": JSON.stringify({ ...more("Near."), continued_trajectory_ref: "../c.json" }),
      "c.json": JSON.stringify(more("Far.")),
    });
    expect(outline(eventsIn(folder.path("run/a.json")))).toEqual([...STORY, "turn-end Near."]);
  });

  test("2.0 gives a subagent's steps to its parent, and the evaluation's reward last", () => {
    const row = (id: string, type: string, payload: object): object => ({ type, trajectory_id: id, [type]: payload });
    const action = { action_id: "c1", name: "Bash", arguments: { command: "ls" }, errored: true };
    const lines = [
      ...atif2Story("trajectories"),
      row("s1", "extension", { namespace: "com.harborframework.evaluation", data: { reward: 0.5, task_id: "cart" } }),
      row("sub", "trajectory", { parent_trajectory_id: "s1", parent_reason: "subagent" }),
      row("sub", "step", { source: "agent", actions: [action] }),
      row("s1", "step", { source: "user", content: [{ text: "A copy" }], original_trajectory_id: "s0" }),
    ];
    const [session, ...others] = readTranscripts([fileOf(jsonLines(lines))]).sessions;
    expect([session?.session.task, others]).toEqual(["cart", []]);
    expect(outline(session?.events ?? []).slice(-3)).toEqual(["sub: ls -> error", "turn-end Fixed.", "reward 0.5"]);
  });
});

test("a verdict appended as the user's message is a reward", () => {
  expect(read(claudeStory().prompt("# Verifier result\n\nFAIL").records)).toEqual([...STORY, "reward 0"]);
});

test("a Harbor job gives each trial its task and its reward, and no reward where it was not scored", () => {
  const chat = JSON.stringify(chatStory());
  const job = folderOf({
    "result.json": "{}",
    "cart__aB3dE5f/result.json": JSON.stringify({ task_name: "cart", verifier_result: { rewards: { reward: 1 } } }),
    "cart__aB3dE5f/agent/trajectory.json": JSON.stringify(atifStory()),
    "cart__aB3dE5f/agent/sessions/own.jsonl": claudeStory().text,
    "cart__bC4eF6g/verifier/reward.txt": "0\n",
    "cart__bC4eF6g/agent/trajectory.json": chat,
    "cart__cD5fG7h/result.json": JSON.stringify({ task_name: "cart", verifier_result: null }),
    "cart__cD5fG7h/agent/sessions/own.jsonl": claudeStory().text,
  });
  const { sessions, skipped } = readTranscripts([job.root]);
  expect(skipped).toEqual([]);
  expect(
    Object.fromEntries(sessions.map(({ session, events }) => [`${session.task} ${session.id}`, outline(events)])),
  ).toEqual({
    "cart cart__aB3dE5f": [...STORY, "reward 1"],
    "cart cart__bC4eF6g": [...STORY, "reward 0"],
    "cart cart__cD5fG7h": STORY,
  });
});

test("Aider's mark for an empty input is no prompt", () => {
  const history = "# aider chat started at 2026-03-01 10:00:00\n\n#### <blank>  \n\n#### Fix it  \n";
  expect(outline(eventsIn(fileOf(history)))).toEqual(["prompt Fix it"]);
});
