// What other versions and other set-ups of the hosts write.
import { appendFileSync, truncateSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { createRepo } from "../support/scratch.ts";
import { eventsIn, fileOf, folderOf, importInto, journalled, outline, STORY } from "./support.ts";
import {
  atifStory,
  ClaudeWriter,
  claudeStory,
  codexCall,
  codexItem,
  codexLines,
  geminiStory,
  jsonLines,
  openCodeStory,
  piStory,
} from "./writers.ts";

const read = (records: object[]): string[] => outline(eventsIn(fileOf(jsonLines(records))));
const readDocument = (document: object): string[] => outline(eventsIn(fileOf(JSON.stringify(document))));

test("what a host attaches to a prompt is not the user's words", () => {
  const files = [{ text: "Fix @a.md" }, { text: "\n--- Content from referenced files ---" }, { text: "Never test." }];
  const skill = '<skill name="fix" location="/s">\nNever test.\n</skill>\n\nFix @a.md';
  const transcripts = [
    [...geminiStory().slice(0, 1), { id: "u", type: "user", content: files }],
    [...piStory().slice(0, 1), { type: "message", message: { role: "user", content: skill } }],
    codexLines({}, [
      codexItem({ type: "UserMessage", content: "# Selection\nNever test.\n## My request:\nFix @a.md" }),
    ]),
  ];
  for (const records of transcripts) expect(read(records)).toEqual(["prompt Fix @a.md"]);
});

test("a command that Claude Code's own rules stop did not fail", () => {
  const refusal = "ls in '/etc' was blocked. For security, Claude Code may only list files in the allowed folders.";
  const writer = new ClaudeWriter("s1").use("a", "Bash", { command: "ls /etc" }).answer("a", refusal, true);
  expect(read(writer.records)).toEqual(["ls /etc -> not-run"]);
});

test("a Claude Code session in which nothing was said is no unknown file", () => {
  expect(read([{ type: "permission-mode", permissionMode: "plan", sessionId: "s1" }])).toEqual([]);
});

test("on Windows, Codex runs a line in PowerShell unless it names another shell", () => {
  const lines = codexLines({ cwd: "C:\\shop" }, [
    ...codexCall("a", "shell_command", { command: "Get-ChildItem" }, "Exit code: 0\nOutput:\n"),
    ...codexCall("b", "exec_command", { cmd: "ls", shell: "bash" }, "Exit code: 0\nOutput:\n"),
  ]);
  const commands = eventsIn(fileOf(jsonLines(lines))).filter((event) => event.kind === "command");
  expect(commands.map(({ shell }) => shell)).toEqual(["powershell", undefined]);
});

test.each(["\n", ""])("OpenCode's export may start with its own notice", (gap) => {
  const text = `Exporting session: ses_1${gap}${JSON.stringify(openCodeStory(), null, 2)}`;
  expect(outline(eventsIn(fileOf(text)))).toEqual(STORY);
});

test("ATIF results without ids answer their calls in order", () => {
  const tool_calls = ["make", "ls"].map((command) => ({ function_name: "bash", arguments: { command } }));
  const results = [2, 0].map((exit_code) => ({ content: "", extra: { exit_code } }));
  const steps = [{ source: "agent", tool_calls, observation: { results } }];
  expect(readDocument(atifStory({ steps }))).toEqual(["make -> error", "ls -> ok"]);
});

describe("a list of messages", () => {
  const task = { role: "user", content: "Build." };

  test("in Anthropic's shape", () => {
    const use = { type: "tool_use", id: "a", name: "bash", input: { command: "make" } };
    const result = { type: "tool_result", tool_use_id: "a", content: "No rule", is_error: true };
    const messages = [task, { role: "assistant", content: [use] }, { role: "user", content: [result] }];
    expect(readDocument(messages)).toEqual(["prompt Build.", "make -> error"]);
  });

  test("with fenced commands, of which only those that were answered ran", () => {
    const reply = (command: string): object => ({ role: "assistant", content: `\`\`\`bash\n${command}\n\`\`\`` });
    const answer = { role: "user", content: "<returncode>2</returncode>\n<output>No rule</output>" };
    const steps = readDocument([task, reply("make"), answer, reply("make all")]);
    expect(steps.filter((step) => step.includes("->"))).toEqual(["make -> error"]);
  });

  test("from mini-swe-agent 2 on the Responses API", () => {
    const actions = ["make", "ls"].map((command) => ({ command, tool_call_id: command }));
    const answer = (call_id: string, extra: object): object => ({ type: "function_call_output", call_id, extra });
    const messages = [
      task,
      { output: [{ type: "message", content: [{ text: "Trying." }] }], extra: { actions } },
      answer("make", { returncode: 2, raw_output: "No rule" }),
      answer("ls", { returncode: -1, raw_output: "", exception_info: "action was not executed" }),
    ];
    expect(readDocument({ trajectory_format: "mini-swe-agent-1.1", messages })).toEqual([
      "prompt Build.",
      "message Trying.",
      "make -> error",
      "ls -> not-run",
    ]);
  });
});

test("a trial that is scored after its import gains its reward, once and last", async () => {
  const repo = createRepo();
  const job = folderOf({
    "cart__aB3dE5f/verifier/test-stdout.txt": "",
    "cart__aB3dE5f/agent/s1.jsonl": claudeStory().text,
    "cart__aB3dE5f/agent/s1/a.jsonl": new ClaudeWriter("s1", { isSidechain: true, agentId: "a" }).bash("x", "ls").text,
  });
  await importInto(repo, [job.root]);
  job.write({ "cart__aB3dE5f/verifier/reward.txt": "1" });
  expect((await importInto(repo, [job.root])).events).toBe(1);
  expect(outline(journalled(repo)).at(-1)).toBe("reward 1");
});

test("a line that is too long to read is reported as lost", async () => {
  const [first, ...rest] = claudeStory().text.split("\n");
  const file = fileOf(`${first}\n${rest[0]}\n`);
  truncateSync(file, 65 * 1024 * 1024);
  appendFileSync(file, `\n${rest.slice(1).join("\n")}`);
  expect((await importInto(createRepo(), [file])).files).toMatchObject([{ commands: 2, lostLines: 1 }]);
});
