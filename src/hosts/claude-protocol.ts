import { asString, type JsonObject } from "../project/json.ts";
import { isQuestionTool } from "../transcripts/calls/authorship.ts";
import type { Call } from "../transcripts/calls/call.ts";
import { describeCall } from "../transcripts/calls/tools.ts";
import type { HostAdapter } from "./adapter.ts";
import {
  answered,
  beforeTool,
  continued,
  ended,
  type Origin,
  originOf,
  type Reading,
  started,
  turnEnded,
} from "./reading.ts";

// The hook protocol that Claude Code introduced and Codex took up. They differ in how they report results.

export function callOf(use: JsonObject): Call | undefined {
  return describeCall(asString(use.tool_name) ?? "", use.tool_input);
}

export function readSharedEvent(payload: JsonObject, origin: Origin): Reading | undefined {
  switch (payload.hook_event_name) {
    case "SessionStart":
    case "SubagentStart":
      if (payload.source === "resume" || payload.source === "fork") return continued(origin, payload.source);
      return started(origin, payload.source === "compact" ? "compaction" : "start");
    case "PreToolUse":
      return beforeTool(origin, callOf(payload), payload.tool_input);
    case "Stop":
      return turnEnded(origin, payload.last_assistant_message, payload.stop_hook_active !== true);
    case "SessionEnd":
      return ended(origin);
  }
}

export function claudeProtocol(host: string, read: typeof readSharedEvent): HostAdapter {
  return {
    parse(payload) {
      const origin = originOf(host, payload.session_id, payload.cwd, payload.agent_id);
      const isAnswer = payload.hook_event_name === "PostToolUse" && isQuestionTool(payload.tool_name);
      const reading = isAnswer ? answered(origin, payload.tool_response, payload.tool_input) : read(payload, origin);
      const id = payload.tool_use_id ?? payload.prompt_id ?? payload.turn_id;
      return reading && { ...origin, ...reading, occasion: [payload.hook_event_name, payload.source, id].join() };
    },

    // Codex drops all of a reply that has one unknown key.
    render({ context, deny, sendBack, notice }, { hook_event_name: hookEventName }) {
      const shown = notice ? { systemMessage: notice } : undefined;
      if (sendBack) return { decision: "block", reason: sendBack, ...shown };
      const verdict = deny
        ? { permissionDecision: "deny", permissionDecisionReason: deny }
        : context && { additionalContext: context };
      return verdict ? { hookSpecificOutput: { hookEventName, ...verdict }, ...shown } : shown;
    },
  };
}
