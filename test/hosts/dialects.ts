import { randomUUID } from "node:crypto";
import { appendFileSync } from "node:fs";
import { expect } from "vitest";
import type { HostName } from "../../src/hosts/names.ts";

/** A payload, and the event that the hook line names. */
export type Sent = [payload: object, event?: string];

export interface Place {
  id: string;
  cwd: string;
  /** An empty file that stands for the host's transcript. */
  transcript: string;
}

/** How a host says each thing, and the only replies that it accepts. */
export interface Dialect {
  /** What the host sends up to its first request to the model, and again after a compaction. */
  start(): Sent[];
  compact(): Sent[];
  prompt(text: string): Sent;
  before(command: string): Sent;
  beforeEdit(path: string): Sent;
  ran(command: string, exitCode: number, output: string): Sent;
  edited(path: string): Sent[];
  stop(words: string): Sent[];
  end(): Sent;
  context(text: unknown, sent: any): object;
  denial(text: unknown): object;
}

/** The line that the person is shown. */
const STOPPED = expect.stringContaining("stopped the agent once");

const nested = {
  context: (additionalContext: unknown, { hook_event_name }: any) => ({
    hookSpecificOutput: { hookEventName: hook_event_name, additionalContext },
  }),
  denial: (permissionDecisionReason: unknown) => ({
    hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "deny", permissionDecisionReason },
    systemMessage: STOPPED,
  }),
};

function named({ id, cwd, transcript }: Place) {
  return (hook_event_name: string, fields: object = {}): Sent => [
    { session_id: id, cwd, transcript_path: transcript, hook_event_name, ...fields },
  ];
}

const tool = (tool_name: string, tool_input: object) => ({ tool_name, tool_input, tool_use_id: randomUUID() });
const note = ({ transcript }: Place, record: object): void => appendFileSync(transcript, `${JSON.stringify(record)}\n`);
const change = { old_string: "+", new_string: "*" };

function claudeCode(place: Place): Dialect {
  const event = named(place);
  return {
    ...nested,
    start: () => [event("SessionStart", { source: "startup" })],
    compact: () => [event("SessionStart", { source: "compact" })],
    prompt: (prompt) => event("UserPromptSubmit", { prompt }),
    before: (command) => event("PreToolUse", tool("Bash", { command })),
    beforeEdit: (file_path) => event("PreToolUse", tool("Edit", { file_path, ...change })),
    ran: (command, code, stdout) =>
      code === 0
        ? event("PostToolUse", { ...tool("Bash", { command }), tool_response: { stdout, stderr: "" } })
        : event("PostToolUseFailure", { ...tool("Bash", { command }), error: `Exit code ${code}\n${stdout}` }),
    edited: (file_path) => [event("PostToolUse", tool("Edit", { file_path, ...change }))],
    stop: (last_assistant_message) => [event("Stop", { last_assistant_message, stop_hook_active: false })],
    end: () => event("SessionEnd"),
  };
}

function codex(place: Place): Dialect {
  const event = named(place);
  const patch = (path: string) =>
    tool("apply_patch", { command: `*** Begin Patch\n*** Update File: ${path}\n@@\n-+\n+*\n*** End Patch` });
  return {
    ...claudeCode(place),
    ran(command, exit_code, output) {
      const call = tool("Bash", { command });
      const item = {
        type: "CommandExecution",
        id: call.tool_use_id,
        command: ["bash", "-lc", command],
        exit_code,
        aggregated_output: output,
      };
      note(place, { type: "event_msg", payload: { type: "item_completed", item } });
      return event("PostToolUse", { ...call, tool_response: output });
    },
    beforeEdit: (path) => event("PreToolUse", patch(path)),
    edited: (path) => [event("PostToolUse", patch(path))],
  };
}

function copilot(place: Place): Dialect {
  const event = (name: string, fields: object = {}): Sent => [
    { sessionId: place.id, cwd: place.cwd, timestamp: Date.now(), ...fields },
    name,
  ];
  const result = (toolName: string, toolArgs: object, textResultForLlm: string): Sent =>
    event("postToolUse", { toolName, toolArgs, toolResult: { resultType: "success", textResultForLlm } });
  return {
    start: () => [event("sessionStart")],
    compact: () => [event("preCompact"), event("userPromptSubmitted", { prompt: "Go on" })],
    prompt: (prompt) => event("userPromptSubmitted", { prompt }),
    before: (command) => event("preToolUse", { toolName: "bash", toolArgs: { command } }),
    beforeEdit: (path) => event("preToolUse", { toolName: "edit", toolArgs: { path, old_str: "+", new_str: "*" } }),
    ran: (command, code, output) =>
      result("bash", { command }, `${output}\n<shellId: 0 completed with exit code ${code}>`),
    edited: (path) => [result("edit", { path, old_str: "+", new_str: "*" }, "Updated.")],
    stop(content) {
      note(place, { type: "assistant.message", data: { content } });
      return [event("agentStop", { transcriptPath: place.transcript })];
    },
    end: () => event("sessionEnd"),
    context: (additionalContext) => ({ additionalContext }),
    denial: (permissionDecisionReason) => ({ permissionDecision: "deny", permissionDecisionReason }),
  };
}

function gemini(place: Place): Dialect {
  const event = named(place);
  const read = event("AfterTool", tool("read_file", { file_path: "package.json" }));
  return {
    start: () => [event("SessionStart"), read],
    compact() {
      note(place, {
        type: "user",
        timestamp: new Date().toISOString(),
        content: [{ text: "<state_snapshot>…</state_snapshot>" }],
      });
      return [read];
    },
    prompt: (prompt) => event("BeforeAgent", { prompt }),
    before: (command) => event("BeforeTool", tool("run_shell_command", { command })),
    beforeEdit: (file_path) => event("BeforeTool", tool("replace", { file_path, ...change })),
    ran(command, code, output) {
      const llmContent = `Output: ${output}${code ? `\nExit Code: ${code}` : ""}\nProcess Group PGID: 7`;
      return event("AfterTool", {
        ...tool("run_shell_command", { command }),
        tool_response: { llmContent, returnDisplay: output },
      });
    },
    edited: (file_path) => [event("AfterTool", tool("replace", { file_path, ...change }))],
    stop: (prompt_response) => [event("AfterAgent", { prompt_response })],
    end: () => event("SessionEnd"),
    context: nested.context,
    denial: (reason) => ({ decision: "deny", reason, systemMessage: STOPPED }),
  };
}

function cursor({ id, cwd }: Place): Dialect {
  const common = {
    conversation_id: id,
    cwd: "",
    workspace_roots: [cwd],
    cursor_version: "3.1",
    user_email: "someone@example.com",
  };
  const event = (hook_event_name: string, fields: object = {}): Sent => [{ ...common, hook_event_name, ...fields }];
  return {
    start: () => [event("sessionStart")],
    compact: () => [event("preCompact"), event("postToolUse", tool("Read", { file_path: "package.json" }))],
    prompt: (prompt) => event("beforeSubmitPrompt", { prompt }),
    before: (command) => event("preToolUse", tool("Shell", { command })),
    beforeEdit: (file_path) => event("preToolUse", tool("Write", { file_path, content: "*" })),
    ran: (command, exitCode, stdout) =>
      exitCode === 0
        ? event("postToolUse", { ...tool("Shell", { command }), tool_output: JSON.stringify({ exitCode, stdout }) })
        : event("postToolUseFailure", { ...tool("Shell", { command }), failure_type: "error", error_message: stdout }),
    edited: (file_path) => [
      event("afterFileEdit", { file_path, edits: [change] }),
      event("postToolUse", tool("Write", { file_path })),
    ],
    stop: (text) => [event("afterAgentResponse", { text }), event("stop", { status: "completed", loop_count: 0 })],
    end: () => event("sessionEnd"),
    context: (additional_context) => ({ additional_context }),
    denial: (message) => ({ permission: "deny", agent_message: message, user_message: message }),
  };
}

function plain({ id, cwd }: Place) {
  return (event: string, fields: object = {}): Sent => [{ event, session: id, cwd, ...fields }];
}

function generic(place: Place): Dialect {
  const event = plain(place);
  return {
    start: () => [event("start")],
    compact: () => [event("compaction")],
    prompt: (text) => event("prompt", { text }),
    before: (command) => event("before-command", { command }),
    beforeEdit: (path) => event("before-edit", { paths: [path], added: "*" }),
    ran: (command, exitCode, output) => event("command", { command, exitCode, output }),
    edited: (path) => [event("edit", { paths: [path], diff: "-+\n+*" })],
    stop: (text) => [event("turn-end", { text })],
    end: () => event("end"),
    context: (context) => ({ context }),
    denial: (deny) => ({ deny, notice: STOPPED }),
  };
}

function opencode(place: Place): Dialect {
  const event = plain(place);
  return {
    ...generic(place),
    before: (command) => event("before-tool", { tool: "bash", input: { command } }),
    beforeEdit: (filePath) =>
      event("before-tool", { tool: "edit", input: { filePath, oldString: "+", newString: "*" } }),
    ran: (command, exitCode, output) => event("after-tool", { tool: "shell", input: { command }, exitCode, output }),
    edited: (filePath) => [event("after-tool", { tool: "edit", input: { filePath, oldString: "+", newString: "*" } })],
  };
}

export const DIALECTS: Record<HostName, (place: Place) => Dialect> = {
  "claude-code": claudeCode,
  codex,
  copilot,
  gemini,
  opencode,
  cursor,
  generic,
};
