import { asNumber, asObject, asString, asStrings, type JsonObject, parseObject } from "../project/json.ts";
import { exited, type Result } from "../transcripts/calls/call.ts";
import { describeCall } from "../transcripts/calls/tools.ts";
import type { HostAdapter } from "./adapter.ts";
import { lastJournalled } from "./look-back.ts";
import {
  afterTool,
  beforeTool,
  ended,
  noted,
  OBSERVE,
  type Origin,
  originOf,
  prompted,
  type Reading,
  stamp,
  started,
  turnEnded,
  withLateAdvice,
} from "./reading.ts";

// Built from Cursor's documentation. It has never been run against Cursor, which needs an account to start.

const DONE: Result = { status: "ok", output: "" };

export function isFromCursor(payload: JsonObject): boolean {
  return payload.cursor_version !== undefined;
}

function eventOf(payload: JsonObject, eventName: string | undefined): string | undefined {
  return (asString(payload.hook_event_name) ?? eventName)?.replace(/^./, (first) => first.toLowerCase());
}

/** With no exit code, that the tool worked says nothing of the command. */
function shellResult({ tool_output: given }: JsonObject): Result {
  const answer = typeof given === "string" ? (parseObject(given) ?? { output: given }) : asObject(given);
  const output = asStrings([answer.output, answer.stdout, answer.stderr]).filter(Boolean).join("\n");
  return exited(asNumber(answer.exitCode), output);
}

function failure(payload: JsonObject): Result {
  const output = asString(payload.error_message) ?? "";
  if (payload.failure_type === "permission_denied") return { status: "not-run", output };
  return {
    status: payload.is_interrupt === true || payload.failure_type === "timeout" ? "interrupted" : "error",
    output,
  };
}

/** The hook that brings them may not have run yet, and an earlier turn's claims are not about this one's code. */
function closingWords(origin: Origin): string | undefined {
  const message = lastJournalled(origin, "message");
  const bounds = [lastJournalled(origin, "prompt"), lastJournalled(origin, "turn-end")];
  return message && bounds.every((bound) => message.at > (bound?.at ?? "")) ? message.text : undefined;
}

function read(event: string | undefined, payload: JsonObject, origin: Origin): Reading | undefined {
  const call = describeCall(asString(payload.tool_name) ?? "", payload.tool_input);
  const answered = (result: Result): Reading | undefined =>
    afterTool(origin, call, { ...result, durationMs: asNumber(payload.duration) }, payload.tool_use_id);
  switch (event) {
    case "sessionStart":
      return started(origin);
    case "beforeSubmitPrompt":
      return prompted(origin, payload.prompt);
    case "preToolUse":
      return beforeTool(origin, call, payload.tool_input, "denial");
    case "postToolUse": {
      // A write is journalled from `afterFileEdit`, which has the change but takes no answer.
      const reading = withLateAdvice(answered(call?.kind === "command" ? shellResult(payload) : DONE));
      return reading && { ...reading, ...(payload.tool_name === "Write" && { events: [] }), briefIfMissing: true };
    }
    case "postToolUseFailure":
      return answered(failure(payload));
    case "afterFileEdit": {
      const reading = afterTool(origin, describeCall("edit", payload), DONE);
      return reading && { ...reading, moment: OBSERVE };
    }
    case "preCompact":
      return noted(origin, "compaction");
    case "afterAgentResponse":
      return { events: [{ ...stamp(origin), kind: "message", text: asString(payload.text) ?? "" }], moment: OBSERVE };
    case "stop": {
      const isComplete = payload.status === "completed";
      const words = isComplete ? closingWords(origin) : undefined;
      return turnEnded(origin, words, isComplete && !payload.loop_count);
    }
    case "sessionEnd":
      return ended(origin);
  }
}

export const cursor: HostAdapter = {
  parse(payload, eventName) {
    const event = eventOf(payload, eventName);
    // On Windows a root is given as `/C:/…`.
    const roots = asStrings(payload.workspace_roots).map((root) => root.replace(/^\/(?=[a-z]:)/i, ""));
    const origin = originOf("cursor", payload.conversation_id ?? payload.session_id, payload.cwd || roots[0]);
    const reading = read(event, payload, origin);
    const occasion = [event, payload.tool_use_id ?? payload.generation_id].join();
    return reading && { ...origin, ...reading, occasion, startedIn: roots[0] };
  },

  // Cursor shows the person a hook's words only when it stops something.
  render({ context, deny, sendBack, notice }) {
    if (sendBack) return { followup_message: sendBack };
    if (deny) return { permission: "deny", agent_message: deny, user_message: notice ?? deny };
    return context ? { additional_context: context } : undefined;
  },
};
