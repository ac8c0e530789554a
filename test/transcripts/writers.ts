// Small transcripts in each host's own spelling. Most tell one story: a test fails, a file is edited, the test passes.

import { posix } from "node:path";

export const ROOT = "/home/dev/shop";
export const FAILURE = "FAIL total: expected 6, got 5";

export function jsonLines(records: readonly object[]): string {
  return records.map((record) => `${JSON.stringify(record)}\n`).join("");
}

export function timeAt(second: number): string {
  return new Date(Date.UTC(2026, 2, 4, 9, 0, second)).toISOString();
}

/** Writes a Claude Code transcript, one record for each second. */
export class ClaudeWriter {
  readonly records: object[] = [];
  readonly #id: string;
  readonly #fields: object;
  #second: number;

  constructor(id: string, { second = 0, ...fields }: { second?: number; [field: string]: unknown } = {}) {
    this.#id = id;
    this.#fields = fields;
    this.#second = second;
  }

  add(type: string, content: unknown, fields: object = {}, message: object = {}): this {
    const second = this.#second++;
    const envelope = { parentUuid: null, sessionId: this.#id, cwd: ROOT, gitBranch: "main", uuid: `${type}-${second}` };
    this.records.push({
      ...envelope,
      ...this.#fields,
      type,
      timestamp: timeAt(second),
      message: { role: type, content, ...message },
      ...fields,
    });
    return this;
  }

  prompt(text: string): this {
    return this.add("user", text);
  }

  say(text: string, stopReason: string | null = null): this {
    return this.add("assistant", [{ type: "text", text }], {}, { stop_reason: stopReason });
  }

  use(id: string, name: string, input: object): this {
    return this.add("assistant", [{ type: "tool_use", id, name, input }]);
  }

  answer(id: string, content: string, isError = false, fields: object = {}): this {
    return this.add("user", [{ type: "tool_result", tool_use_id: id, content, is_error: isError }], fields);
  }

  bash(id: string, command: string, exitCode = 0, output = ""): this {
    return this.use(id, "Bash", { command }).answer(
      id,
      exitCode ? `Exit code ${exitCode}\n${output}` : output,
      exitCode !== 0,
    );
  }

  edit(id: string, file: string): this {
    return this.use(id, "Edit", { file_path: file, old_string: "a + b", new_string: "a * b" }).answer(id, "Updated");
  }

  get text(): string {
    return jsonLines(this.records);
  }
}

export function claudeStory(id = "s1", cwd = ROOT): ClaudeWriter {
  return new ClaudeWriter(id, { cwd })
    .prompt("Fix the total.")
    .bash("c1", "npm test", 1, FAILURE)
    .edit("c2", `${cwd}/src/cart.js`)
    .bash("c3", "npm test", 0, "ok")
    .say("Fixed.", "end_turn");
}

export const PATCH = "*** Begin Patch\n*** Update File: src/cart.js\n@@\n-a + b\n+a * b\n*** End Patch";

export function codexLines(meta: object, payloads: [type: string, payload: object][]): object[] {
  const header: [string, object] = ["session_meta", { id: "s1", cwd: ROOT, git: { branch: "main" }, ...meta }];
  return [header, ...payloads].map(([type, payload], ordinal) => ({
    timestamp: timeAt(ordinal),
    ordinal,
    type,
    payload,
  }));
}

export function codexCall(id: string, name: string, input: object, output: string): [string, object][] {
  return [
    ["response_item", { type: "function_call", call_id: id, name, arguments: JSON.stringify(input) }],
    ["response_item", { type: "function_call_output", call_id: id, output }],
  ];
}

export function codexItem(item: object): [string, object] {
  return ["event_msg", { type: "item_completed", item }];
}

export function codexExecution(id: string, command: string, code: number, output = ""): [string, object] {
  return codexItem({
    type: "CommandExecution",
    id,
    command: ["/bin/bash", "-lc", command],
    exit_code: code,
    aggregated_output: output,
  });
}

const CODEX_ANSWER = { type: "message", role: "assistant", content: [{ type: "output_text", text: "Fixed." }] };

export function codexStory(id = "s1", cwd = ROOT): object[] {
  return codexLines({ id, cwd, history_mode: "paginated" }, [
    ["response_item", { type: "message", role: "user", content: [{ type: "input_text", text: "# AGENTS.md" }] }],
    codexItem({ type: "UserMessage", content: [{ type: "text", text: "Fix the total." }] }),
    [
      "response_item",
      { type: "custom_tool_call", call_id: "x", name: "exec", input: 'tools.exec_command({cmd: "npm test"})' },
    ],
    codexExecution("c1", "npm test", 1, FAILURE),
    codexItem({
      type: "FileChange",
      id: "c2",
      changes: { [`${cwd}/src/cart.js`]: { unified_diff: "-a + b\n+a * b\n" } },
    }),
    codexExecution("c3", "npm test", 0, "ok"),
    ["response_item", CODEX_ANSWER],
    ["event_msg", { type: "task_complete" }],
  ]);
}

function codexLegacyStory(): object[] {
  const shell = (id: string, command: string[], code: number, output: string): object[] =>
    codexCall(id, "shell", { command }, JSON.stringify({ output, metadata: { exit_code: code } })).map(
      ([, item]) => item,
    );
  const user = (text: string): object => ({ type: "message", role: "user", content: [{ type: "input_text", text }] });
  return [
    { id: "s1", timestamp: timeAt(0), instructions: null },
    { record_type: "state" },
    user(`<environment_context>\n<cwd>${ROOT}</cwd>\n</environment_context>`),
    user("Fix the total."),
    ...shell("c1", ["bash", "-lc", "npm test"], 1, FAILURE),
    ...shell("c2", ["apply_patch", PATCH], 0, "Success"),
    ...shell("c3", ["npm", "test"], 0, "ok"),
    CODEX_ANSWER,
  ];
}

/** The story's three calls, for a host that names its shell and its editor so. */
function storyCalls(shell: string, editor: string, pathKey = "path", cwd = ROOT) {
  return [
    { id: "c1", name: shell, input: { command: "npm test" }, code: 1, output: FAILURE },
    {
      id: "c2",
      name: editor,
      input: { [pathKey]: posix.join(cwd, "src/cart.js") },
      code: undefined,
      output: "Updated",
    },
    { id: "c3", name: shell, input: { command: "npm test" }, code: 0, output: "ok" },
  ];
}

export function geminiStory(
  id = "s1",
  cwd = ROOT,
  projectHash = "e828acfc792e3bbcd2a6c6c35323cb44b7b438741c168c8ec59aefe347f193bb",
): object[] {
  const calls = storyCalls("run_shell_command", "replace", "file_path", cwd).flatMap(
    ({ id, name, input, code, output }, index) => {
      const text = `Output: ${output}${code ? `\nExit Code: ${code}` : ""}\nProcess Group PGID: 7`;
      const result = [{ functionResponse: { response: { output: `${text}\n<hook_context>note</hook_context>` } } }];
      const message = { id: `m${id}`, type: "gemini", timestamp: timeAt(index + 2), content: "", model: "m" };
      return [{ status: "scheduled" }, { status: "success", result }].map((state) => ({
        ...message,
        toolCalls: [{ id, name, args: input, ...state }],
      }));
    },
  );
  return [
    { sessionId: id, projectHash, startTime: timeAt(0) },
    { id: "u", type: "user", timestamp: timeAt(1), content: [{ text: "Fix the total." }] },
    ...calls,
    { $patch: { removeIds: ["mc1"] } },
    { id: "g", type: "gemini", timestamp: timeAt(9), content: "Fixed.", model: "m" },
  ];
}

export function copilotStory(id = "s1", cwd = ROOT): object[] {
  const calls = storyCalls("bash", "edit", "path", cwd).flatMap(({ id, name, input, code, output }) => [
    { type: "tool.execution_start", data: { toolCallId: id, toolName: name, arguments: input } },
    {
      type: "tool.execution_complete",
      data: {
        toolCallId: id,
        success: true,
        result: { content: `${output}\n<shellId: 0 completed with exit code ${code ?? 0}>` },
      },
    },
  ]);
  return [
    { type: "session.start", data: { sessionId: id, context: { cwd, gitRoot: cwd } } },
    { type: "user.message", data: { content: "Fix the total." } },
    ...calls,
    { type: "assistant.message", data: { content: "Fixed." } },
  ].map((record, second) => ({ ...record, timestamp: timeAt(second) }));
}

export function openCodeStory(id = "s1", cwd = ROOT) {
  const tools = storyCalls("bash", "edit", "filePath", cwd).map(({ id, name, input, code, output }) => ({
    type: "tool",
    tool: name,
    callID: id,
    state: { status: "completed", input, output, metadata: { exit: code } },
  }));
  const prompt = [
    { type: "text", text: '"Fix the total."' },
    { type: "text", text: "Injected", synthetic: true },
  ];
  return {
    info: { id, directory: cwd },
    messages: [
      { info: { role: "user", time: { created: Date.parse(timeAt(0)) } }, parts: prompt },
      { info: { role: "assistant" }, parts: [...tools, { type: "text", text: "Fixed." }] },
    ],
  };
}

export function piStory(id = "s1", cwd = ROOT): object[] {
  const calls = storyCalls("bash", "edit", "path", cwd).flatMap(({ id, name, input, code, output }) => [
    { role: "assistant", content: [{ type: "toolCall", id, name, arguments: input }] },
    {
      role: "toolResult",
      toolCallId: id,
      isError: code === 1,
      content: code ? `${output}\n\nCommand exited with code 1` : output,
    },
  ]);
  const messages = [
    { role: "user", content: "Fix the total." },
    ...calls,
    { role: "assistant", content: "Fixed.", stopReason: "stop" },
  ];
  return [{ type: "session", id, cwd }, ...messages.map((message) => ({ type: "message", message }))];
}

export function cursorStory(cwd: string): object[] {
  const uses = storyCalls("Shell", "StrReplace", "path", cwd).map(({ name, input }) => ({
    type: "tool_use",
    name,
    input,
  }));
  return [
    { role: "user", message: { content: [{ type: "text", text: "<user_query>\nFix the total.\n</user_query>" }] } },
    { role: "assistant", message: { content: uses } },
    { role: "assistant", message: { content: "Fixed." } },
    { type: "turn_ended", status: "success" },
  ];
}

function openHandsStory(): object[] {
  const calls = storyCalls("run", "edit").flatMap(({ name, input, code, output }, index) => [
    { id: 10 + index, source: "agent", action: name, args: input },
    {
      id: 20 + index,
      source: "agent",
      cause: 10 + index,
      observation: name,
      content: output,
      extras: { metadata: { exit_code: code, working_dir: ROOT } },
    },
  ]);
  return [
    { id: 0, source: "user", action: "message", args: { content: "Fix the total." } },
    ...calls,
    { id: 30, source: "agent", action: "finish", args: { final_thought: "Fixed." } },
  ];
}

export function openHandsSdkStory(): object[] {
  const calls = storyCalls("terminal", "file_editor").flatMap(({ id, name, input, code, output }) => [
    { kind: "ActionEvent", source: "agent", tool_name: name, tool_call_id: id, action: input },
    {
      kind: "ObservationEvent",
      source: "environment",
      tool_call_id: id,
      observation: { content: [{ text: output }], exit_code: code, metadata: { working_dir: ROOT } },
    },
  ]);
  const message = (source: string, text: string): object => ({
    kind: "MessageEvent",
    source,
    llm_message: { content: [{ text }] },
  });
  return [message("user", "Fix the total."), ...calls, message("agent", "Fixed.")];
}

export function atifStory(fields: object = {}): object {
  const calls = storyCalls("bash", "edit").map(({ name, input, code, output }) => ({
    source: "agent",
    message: "",
    // Some producers use one id for every call.
    tool_calls: [{ tool_call_id: "t", function_name: name, arguments: input }],
    observation: { results: [{ source_call_id: "t", content: output, extra: { tool_metadata: { exit_code: code } } }] },
  }));
  const steps = [
    { source: "user", message: [{ type: "text", text: "Fix the total." }] },
    ...calls,
    { ...calls[0], is_copied_context: true },
    { source: "agent", message: "Fixed." },
  ];
  return {
    schema_version: "ATIF-v1.8",
    session_id: "s1",
    agent: { name: "an-agent", extra: { cwd: ROOT } },
    steps,
    ...fields,
  };
}

export function atif2Story(documentType: "trajectories" | "events"): object[] {
  const actions = storyCalls("run_it", "change_it").flatMap(({ id, name, input, code, output }): object[] => {
    const canonical = code === undefined ? { file_write: input } : { shell_command: input };
    const outcome = { action_id: id, output: [{ text: output }] };
    if (documentType === "events") {
      return [
        { step: { source: "agent", actions: [{ action_id: id, name, canonical }] } },
        { action: { ...outcome, canonical: { shell_command: { exit_code: code } } } },
      ];
    }
    const ended = code === undefined ? canonical : { shell_command: { ...input, exit_code: code } };
    return [{ step: { source: "agent", actions: [{ ...outcome, name, canonical: ended }] } }];
  });
  const payloads = [
    { trajectory: { agent: { name: "an-agent" }, environments: [{ cwd: ROOT }] } },
    { step: { source: "user", content: [{ text: "Fix the total." }] } },
    ...actions,
    { step: { source: "agent", content: [{ reasoning: { text: "Hm." } }, { text: "Fixed." }] } },
  ];
  const rows = payloads.map((payload) =>
    documentType === "events" ? { type: "event", event: payload } : { type: Object.keys(payload)[0], ...payload },
  );
  return [
    { type: "meta", meta: { schema_version: "ATIF-v2.0", document_type: documentType } },
    ...rows.map((row) => ({ ...row, trajectory_id: "s1" })),
  ];
}

function chatTurns(
  path: string,
  answer: (code: number | undefined, output: string) => object,
  call: (name: string, input: string) => object,
): object[] {
  const turns = storyCalls("bash", "edit").flatMap(({ id, name, input, code, output }) => [
    {
      role: "assistant",
      content: null,
      tool_calls: [{ id, ...call(name, JSON.stringify(name === "edit" ? { path } : input)) }],
    },
    { role: "tool", tool_call_id: id, ...answer(code, output) },
  ]);
  return [{ role: "user", content: "Fix the total." }, ...turns, { role: "assistant", content: "Hm.</think>Fixed." }];
}

export function chatStory(): object[] {
  return chatTurns(
    "src/cart.js",
    (code, output) => ({ content: `${output}\n\n(exit_code=${code ?? 0})` }),
    (name, input) => ({ function: { name, arguments: input } }),
  );
}

function lettaStory(): object[] {
  const turns = chatTurns(
    `${ROOT}/src/cart.js`,
    (code, content) => ({ content, ok: !code }),
    (name, args) => ({ name, args }),
  );
  return [{ role: "meta", source: "claude-code", cwd: ROOT }, ...turns];
}

function miniSweStory(): object {
  const messages = chatTurns(
    "src/cart.js",
    (code, output) => ({ content: `<returncode>${code ?? 0}</returncode>\n<output>\n${output}\n</output>` }),
    (name, input) => ({ function: { name, arguments: input } }),
  );
  messages[1] = { role: "assistant", content: "```bash\nnpm test\n```" };
  messages[2] = { ...messages[2], role: "user" };
  return { trajectory_format: "mini-swe-agent-1", messages };
}

function sweAgentStory(): object {
  const state = JSON.stringify({ open_file: `${ROOT}/src/cart.js`, working_dir: ROOT });
  const trajectory = ["npm test", "search_dir total", "edit 1:1\na * b\nend_of_edit", "npm test"].map((action) => ({
    action,
    state,
  }));
  const history = [
    { role: "user", content: "A demonstration", is_demo: true },
    { role: "user", content: "Fix the total." },
  ];
  return { environment: "main", history, trajectory: [...trajectory, { action: "submit", thought: "Fixed." }] };
}

export const AIDER_STORY = `
# aider chat started at 2026-03-04 09:00:00

> Aider v0.85.1

#### /add src/cart.js
> Added src/cart.js to the chat

#### Fix the total.
> Tokens: 3k sent

#### /test npm test
> Applied edit to src/cart.js
> Running npm test

Fixed.
`;

export interface Story {
  name: string;
  format: string;
  /** One JSON document, records for one line each, or plain text. */
  content: { document: object } | { lines: object[] } | { text: string };
  /** It records no results. */
  blind?: boolean;
}

export const STORIES: Story[] = [
  { name: "Claude Code", format: "claude-code", content: { lines: claudeStory().records } },
  { name: "Codex", format: "codex", content: { lines: codexStory() } },
  { name: "early Codex", format: "codex-legacy", content: { lines: codexLegacyStory() } },
  { name: "Gemini's change log", format: "gemini-cli", content: { lines: geminiStory() } },
  {
    name: "Gemini's document",
    format: "gemini-cli",
    content: { document: { ...geminiStory()[0], messages: geminiStory().slice(1) } },
  },
  { name: "Copilot", format: "copilot-cli", content: { lines: copilotStory() } },
  { name: "OpenCode's export", format: "opencode", content: { document: openCodeStory() } },
  { name: "Cursor", format: "cursor", content: { lines: cursorStory("") }, blind: true },
  { name: "pi", format: "pi", content: { lines: piStory() } },
  { name: "OpenHands events", format: "openhands", content: { document: openHandsStory() } },
  {
    name: "an OpenHands evaluation",
    format: "openhands",
    content: { lines: [{ instance_id: "i", history: openHandsStory() }] },
  },
  { name: "the OpenHands SDK", format: "openhands", content: { document: openHandsSdkStory() } },
  { name: "SWE-agent", format: "swe-agent", content: { document: sweAgentStory() }, blind: true },
  { name: "mini-swe-agent", format: "mini-swe-agent", content: { document: miniSweStory() } },
  { name: "Aider", format: "aider", content: { text: AIDER_STORY }, blind: true },
  { name: "ATIF 1", format: "atif", content: { document: atifStory() } },
  { name: "ATIF 2 trajectories", format: "atif", content: { lines: atif2Story("trajectories") } },
  { name: "ATIF 2 events", format: "atif", content: { lines: atif2Story("events") } },
  { name: "Letta", format: "letta", content: { document: lettaStory() } },
  { name: "a chat message list", format: "harbor-chat", content: { document: chatStory() } },
];

export function textOfStory({ content }: Pick<Story, "content">): string {
  if ("text" in content) return content.text;
  return "lines" in content ? jsonLines(content.lines) : JSON.stringify(content.document, null, 2);
}
