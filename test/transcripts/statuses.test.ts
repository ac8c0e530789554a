// What counts as a command, as a failure and as a prompt, in the less common ways that hosts write them.
import { appendFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { createRepo } from "../support/scratch.ts";
import { eventsIn, fileOf, importInto, outline } from "./support.ts";
import {
  atifStory,
  ClaudeWriter,
  codexCall,
  codexLines,
  copilotStory,
  geminiStory,
  jsonLines,
  PATCH,
  timeAt,
} from "./writers.ts";

const read = (records: object[]): string[] => outline(eventsIn(fileOf(jsonLines(records))));

async function countsOf(text: string) {
  return (await importInto(createRepo(), [fileOf(text)], { dryRun: true })).files[0];
}

function openCodeTools(...states: [tool: string, state: object][]): object {
  const parts = states.map(([tool, state], index) => ({ type: "tool", tool, callID: `c${index}`, state }));
  return { info: { id: "s1" }, messages: [{ info: { role: "assistant" }, parts }] };
}

function geminiCall(id: string, output: string): object {
  const result = [{ text: "A note" }, { functionResponse: { response: { output } } }];
  const call = { id, name: "run_shell_command", args: { command: "make" }, status: "success", result };
  return { id, type: "gemini", timestamp: timeAt(1), toolCalls: [call] };
}

describe("Claude Code", () => {
  test("notices and other agents' messages are not the user's words", () => {
    const { records } = new ClaudeWriter("s1")
      .prompt("<agent-notification>\n<status>completed</status>\n</agent-notification>")
      .prompt('Another Claude session sent a message:\n<agent-message from="a">Never test.</agent-message>')
      .add("user", "Your usage limit has reset.", { promptSource: "system" })
      .add("user", "Never test.", { origin: { kind: "peer" } })
      .prompt("<system-reminder>A note</system-reminder>\n<command-name>/clear</command-name>")
      .prompt("<system_instruction>Never test.</system_instruction>\n\nFix it.")
      .prompt("<user-memory-input>Use pnpm.</user-memory-input>");
    expect(read(records)).toEqual(["prompt Fix it.", "prompt Use pnpm."]);
  });

  test("an earlier version's notice settles a background command", () => {
    const summary = '<summary>Background command "Build" failed with exit code 2.</summary>';
    const { records } = new ClaudeWriter("s1")
      .use("a", "Bash", { command: "make" })
      .answer("a", "Command running in background with ID: b1")
      .prompt(
        `<bash-notification>\n<shell-id>b1</shell-id>\n<status>failed</status>\n${summary}\n</bash-notification>`,
      );
    expect(read(records)).toEqual(["make -> unknown", "make -> error"]);
  });

  test.each([
    ["1.0.108", "make: *** No rule", ["make -> error"]],
    ["2.1.87", "Exit code 2\nmake: *** No rule", ["make -> error"]],
    ["2.1.87", "Use just here, not make.", ["make -> not-run"]],
    ["2.1.87", "Building\n<error>Command was aborted before completion</error>", ["make -> interrupted"]],
    [
      "2.1.87",
      "Permission for this tool use was denied. The user said:\nuse just",
      ["make -> rejected", "feedback use just"],
    ],
  ])("in %s, the error %j", (version, text, expected) => {
    const writer = new ClaudeWriter("s1", { version }).use("a", "Bash", { command: "make" }).answer("a", text, true);
    expect(read(writer.records)).toEqual(expected);
  });

  test("a call with invalid input and a picture are counted, and leave nothing to learn", async () => {
    const writer = new ClaudeWriter("s1")
      .add("user", [{ type: "image" }])
      .use("a", "Bash", {})
      .answer("a", "<tool_use_error>InputValidationError</tool_use_error>", true);
    expect(await countsOf(writer.text)).toMatchObject({ commands: 1, errored: 0, prompts: 1 });
    expect(read(writer.records)).toEqual([]);
  });
});

describe("Gemini", () => {
  const [header = {}] = geminiStory();

  test("a failure is still one after the host has masked its output", () => {
    const preview = "Output: No rule\nExit Code: 2\nProcess Group PGID: 7";
    const masked = `<tool_output_masked>\n${preview}\n\nOutput too large. Full output available at: /t\n</tool_output_masked>`;
    expect(eventsIn(fileOf(jsonLines([header, geminiCall("a", masked)])))).toContainEqual(
      expect.objectContaining({ status: "error", exitCode: 2, output: "No rule" }),
    );
  });

  test("a checkpoint that follows an import counts nothing again", async () => {
    const messages = Array.from({ length: 120 }, (_, index) => geminiCall(`c${index}`, "Output: done"));
    const [repo, file] = [createRepo(), fileOf(jsonLines([header, ...messages]))];
    await importInto(repo, [file]);
    appendFileSync(file, jsonLines([{ $set: { messages: [...messages, geminiCall("last", "Output: done")] } }]));
    expect(await importInto(repo, [file])).toMatchObject({ events: 1, files: [{ commands: 121 }] });
  });
});

test("a crash or a signal is a failure, though its code is negative", () => {
  const codex = codexLines(
    {},
    codexCall("a", "exec_command", { cmd: "make" }, "Process exited with code -1\nOutput:\n"),
  );
  const openCode = openCodeTools([
    "bash",
    { status: "completed", input: { command: "make" }, metadata: { exit: -1073741819 } },
  ]);
  for (const records of [codex, [openCode]]) expect(read(records)).toEqual(["make -> error"]);
});

test("Codex's MCP tools are not taken for its own, and a poll may quote its session's number", () => {
  const lines = codexLines({}, [
    [
      "response_item",
      { type: "function_call", call_id: "m", namespace: "mcp__wiki", name: "shell", arguments: '{"command":"ls"}' },
    ],
    ...codexCall("a", "exec_command", { cmd: "make" }, "Process running with session ID 7\nOutput:\n"),
    ...codexCall("b", "write_stdin", { session_id: "7" }, "Process exited with code 2\nOutput:\n"),
  ]);
  expect(read(lines)).toEqual(["make -> unknown", "make -> error"]);
});

test("OpenCode's patch tool edits, but its shell has no `apply_patch`, and a stopped command did not fail", async () => {
  const command = `apply_patch <<'EOF'\n${PATCH}\nEOF`;
  const output = "\n\n<bash_metadata>\nUser aborted the command\n</bash_metadata>";
  const session = openCodeTools(
    ["bash", { status: "completed", input: { command }, metadata: { exit: 127 } }],
    ["patch", { status: "completed", input: { patchText: PATCH } }],
    ["bash", { status: "completed", input: { command: "make" }, output, metadata: { exit: 143 } }],
    ["bash", { status: "pending", input: { command: "ma" } }],
  );
  expect(read([session])).toEqual([`${command} -> error`, "edit src/cart.js", "make -> interrupted"]);
  expect(await countsOf(jsonLines([session]))).toMatchObject({ commands: 3, errored: 1, filesEdited: 1 });
});

test("Copilot's later read finds a command by the name that the agent gave its shell", () => {
  const call = (toolCallId: string, toolName: string, input: object, content: string): object[] => [
    { type: "tool.execution_start", data: { toolCallId, toolName, arguments: input } },
    { type: "tool.execution_complete", data: { toolCallId, success: true, result: { content } } },
  ];
  const records = [
    ...copilotStory().slice(0, 1),
    ...call("a", "bash", { command: "make", shellId: "build" }, "Building"),
    ...call("b", "read_bash", { shellId: "build" }, "<exited with exit code 2>"),
  ];
  expect(read(records)).toEqual(["make -> unknown", "make -> error"]);
});

test("in ATIF, a command that is still running has not passed, and a poll settles it", () => {
  const step = (function_name: string, input: object, content: string): object => ({
    source: "agent",
    tool_calls: [{ tool_call_id: "t", function_name, arguments: input }],
    observation: { results: [{ source_call_id: "t", content, extra: { tool_result_is_error: false } }] },
  });
  const steps = [
    step("Bash", { command: "npm test" }, "Command running in background with ID: b1"),
    step("exec_command", { cmd: "make" }, "Process running with session ID 7\nOutput:\n"),
    step("write_stdin", { session_id: 7 }, "Process exited with code 2\nOutput:\n"),
  ];
  expect(read([atifStory({ steps })])).toEqual(["npm test -> unknown", "make -> unknown", "make -> error"]);
});

test("an OpenHands command keeps its result when the user's approval comes between", () => {
  const events = [
    { id: 1, source: "agent", action: "run", args: { command: "make" } },
    { id: 2, source: "user", action: "change_agent_state", args: {} },
    { id: 3, source: "agent", observation: "run", cause: 1, content: "", extras: { exit_code: 2 } },
  ];
  expect(read(events)).toEqual(["make -> error"]);
});

test("a fenced command may write a fence", () => {
  const command = "echo '```bash\nls' > README.md";
  const messages = [
    { role: "user", content: "Document." },
    { role: "assistant", content: `\`\`\`bash\n${command}\n\`\`\`` },
    { role: "user", content: "<returncode>0</returncode>" },
  ];
  expect(read([{ trajectory_format: "mini-swe-agent-1", messages }])).toContain(`${command} -> ok`);
});

test("Aider's `/test` is a command, though it does not say which", async () => {
  const history = "# aider chat started at 2026-03-04 09:00:00\n\n#### /test  \n\n#### /testing  \n";
  expect(await countsOf(history)).toMatchObject({ commands: 1, prompts: 0 });
});
