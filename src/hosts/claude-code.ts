import type { Event } from "../journal/event.ts";
import { asObject, asString, type JsonObject } from "../project/json.ts";
import type { HookCall, HostAdapter, Moment } from "./adapter.ts";

function interpret(payload: JsonObject, cwd: string): [Event[], Moment] | undefined {
  const base = { at: new Date().toISOString(), agent: asString(payload.agent_id) };
  const input = asObject(payload.tool_input);
  const command = asString(input.command);
  const path = asString(input.file_path);
  const callId = asString(payload.tool_use_id);
  switch (payload.hook_event_name) {
    case "SessionStart":
    case "SubagentStart":
      return [[{ ...base, kind: payload.source === "compact" ? "compaction" : "start" }], { kind: "brief" }];
    case "UserPromptSubmit": {
      const text = asString(payload.prompt) ?? "";
      return [[{ ...base, kind: "prompt", text }], { kind: "prompt", text }];
    }
    case "PreToolUse":
      return command ? [[], { kind: "before-command", command }] : undefined;
    case "PostToolUse": {
      if (path)
        return [
          [{ ...base, kind: payload.tool_name === "Read" ? "read" : "edit", callId, paths: [path] }],
          { kind: "touch", paths: [path] },
        ];
      const output = asString(asObject(payload.tool_response).stdout) ?? "";
      return command
        ? [[{ ...base, kind: "command", callId, command, cwd, status: "ok", output }], { kind: "observe" }]
        : undefined;
    }
    case "PostToolUseFailure": {
      const [, code, output = ""] = /^(?:Exit code (\d+)\n?)?(.*)$/s.exec(asString(payload.error) ?? "") ?? [];
      const exitCode = code ? Number(code) : undefined;
      return command
        ? [[{ ...base, kind: "command", callId, command, cwd, status: "error", exitCode, output }], { kind: "observe" }]
        : undefined;
    }
    case "Stop":
      return [
        [{ ...base, kind: "turn-end", text: asString(payload.last_assistant_message) }],
        { kind: "turn-end", maySendBack: payload.stop_hook_active !== true },
      ];
    case "SessionEnd":
      return [[{ ...base, kind: "end" }], { kind: "end" }];
  }
}

export const claudeCode: HostAdapter = {
  parse(payload): HookCall | undefined {
    const cwd = asString(payload.cwd) ?? process.cwd();
    const sessionId = asString(payload.session_id);
    if (!sessionId) throw new Error("The payload has no session_id.");
    const [events, moment] = interpret(payload, cwd) ?? [];
    return (
      events && moment && { host: "claude-code", sessionId, cwd, agent: asString(payload.agent_id), events, moment }
    );
  },

  render({ context, deny, sendBack }, payload) {
    const hookEventName = payload.hook_event_name;
    if (sendBack) return { decision: "block", reason: sendBack };
    if (deny)
      return { hookSpecificOutput: { hookEventName, permissionDecision: "deny", permissionDecisionReason: deny } };
    return context ? { hookSpecificOutput: { hookEventName, additionalContext: context } } : undefined;
  },
};
