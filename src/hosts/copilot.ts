import { existsSync } from "node:fs";
import type { CommandEvent } from "../journal/event.ts";
import { deadlineIn } from "../project/deadline.ts";
import { asArray, asObject, asString, type JsonObject } from "../project/json.ts";
import { pause } from "../project/pause.ts";
import type { Call } from "../transcripts/calls/call.ts";
import { textOf } from "../transcripts/calls/content.ts";
import { copilotShellResult } from "../transcripts/calls/copilot.ts";
import { describeCall } from "../transcripts/calls/tools.ts";
import type { HostAdapter } from "./adapter.ts";
import { lastJournalled, lastRecord } from "./look-back.ts";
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
  started,
  turnEnded,
} from "./reading.ts";

// Copilot has two dialects. Its own is in camelCase and names no event. VS Code, and any hook that was registered
// under Claude Code's names, get one that looks like Claude Code's, except that a failure is a `PostToolUse` too.

const TRANSCRIPT_LAG = { mostMs: 400, pollMs: 20 };

const OWN_NAMES: Record<string, string> = { UserPromptSubmit: "userPromptSubmitted", Stop: "agentStop" };

function eventOf(payload: JsonObject, eventName: string | undefined): string {
  const name = asString(payload.hook_event_name ?? payload.hookEventName) ?? eventName;
  if (!name) throw new Error("Copilot's payload names no event. Give it after the host: `hook copilot postToolUse`.");
  return OWN_NAMES[name] ?? name.replace(/^./, (first) => first.toLowerCase());
}

/** Whether a payload that reached Claude Code's hook came from Copilot. Its variables are inherited, so no proof. */
export function isFromCopilot(payload: JsonObject): boolean {
  if (payload.tool_result || payload.sessionId) return true;
  const transcript = asString(payload.transcript_path);
  return payload.timestamp !== undefined && (!transcript || /copilot|events\.jsonl$/i.test(transcript));
}

/** The command line shows a progress line, and VS Code a `systemMessage`. A wrong guess must cost only the notice. */
function isCommandLine(payload: JsonObject): boolean {
  return !(payload.hook_event_name ?? payload.hookEventName) || process.env.COPILOT_CLI === "1";
}

function toolOf(payload: JsonObject): string {
  return asString(payload.toolName ?? payload.tool_name) ?? "";
}

function callOf(payload: JsonObject): Call | undefined {
  return describeCall(toolOf(payload), payload.toolArgs ?? payload.tool_input);
}

function toolEnded(payload: JsonObject, origin: Origin): Reading | undefined {
  const answer = asObject(payload.toolResult ?? payload.tool_result);
  const text = textOf(answer.textResultForLlm ?? answer.text_result_for_llm ?? payload.tool_response);
  const result = copilotShellResult(text);
  // There is no call id, so a command that runs on is known by its shell. Shell ids are reused.
  const shell = `shell ${result.handle} `;
  if (/^read_(?:bash|powershell)$/.test(toolOf(payload))) {
    const { status, exitCode, output } = result;
    const settle = (unsettled: CommandEvent[]): CommandEvent[] =>
      unsettled
        .filter(({ callId }) => callId?.startsWith(shell))
        .slice(-1)
        .map((event) => ({ ...event, status, exitCode, output }));
    return status === "unknown" ? undefined : { events: [], moment: OBSERVE, settle };
  }
  const call = callOf(payload);
  const verdict = answer.resultType ?? answer.result_type ?? "success";
  if (verdict !== "success" && result.exitCode === undefined)
    return afterTool(origin, call, { status: "not-run", output: text });
  const runsOn = result.status === "unknown" && result.handle;
  return afterTool(origin, call, result, runsOn ? shell + Date.now() : payload.tool_use_id);
}

/** The payload lacks the turn's last reply, and the transcript can be a moment behind the hook. */
function closingWords(payload: JsonObject, origin: Origin): unknown {
  const transcript = asString(payload.transcriptPath ?? payload.transcript_path);
  if (!transcript || !existsSync(transcript)) return undefined;
  const turnStart = lastJournalled(origin, "turn-end")?.at ?? "";
  const isReply = (record: JsonObject): boolean => record.type === "assistant.message" && !record.agentId;
  for (const left = deadlineIn(TRANSCRIPT_LAG.mostMs); left() > 0; pause(TRANSCRIPT_LAG.pollMs)) {
    const reply = lastRecord(transcript, '"assistant.message"', isReply);
    const { content, toolRequests } = asObject(reply?.data);
    const isOfThisTurn = (asString(reply?.timestamp) ?? "") >= turnStart;
    if (reply && isOfThisTurn && asArray(toolRequests).length === 0) return content;
  }
  return undefined;
}

function read(event: string, payload: JsonObject, origin: Origin): Reading | undefined {
  switch (event) {
    case "sessionStart":
      // Only a resume drops the earlier brief. Some versions report a start and an end around every prompt.
      return payload.source === "resume" ? started(origin) : { ...noted(origin, "start"), briefIfMissing: true };
    case "subagentStart":
      return started(origin);
    case "userPromptSubmitted": {
      const reading = prompted(origin, payload.prompt);
      // The first prompt can overlap the start, and only one of them should bring the brief.
      return reading && { ...reading, briefIfMissing: lastJournalled(origin, "compaction") !== undefined };
    }
    case "preToolUse":
      return beforeTool(origin, callOf(payload), payload.toolArgs ?? payload.tool_input);
    case "postToolUse": {
      const reading = toolEnded(payload, origin);
      return reading && { ...reading, briefIfMissing: true };
    }
    case "preCompact":
      return noted(origin, "compaction");
    case "agentStop":
      return origin.agent
        ? undefined
        : turnEnded(origin, closingWords(payload, origin), payload.stop_hook_active !== true);
    case "sessionEnd":
      return origin.agent ? undefined : ended(origin);
  }
}

export const copilot: HostAdapter = {
  parse(payload, eventName) {
    const event = eventOf(payload, eventName);
    // Inside a subagent, the session's id is the subagent's own.
    const session = payload.parentAgentId ?? payload.parent_agent_id ?? payload.sessionId ?? payload.session_id;
    const origin = originOf("copilot", session, payload.cwd, payload.agentId ?? payload.agent_id);
    const reading = read(event, payload, origin);
    const occasion = [event, new Date(payload.timestamp as string | number).getTime()].join();
    return reading && { ...origin, ...reading, occasion };
  },

  render({ context, deny, sendBack, notice }, payload) {
    const verdict = sendBack
      ? { decision: "block", reason: sendBack }
      : deny
        ? { permissionDecision: "deny", permissionDecisionReason: deny }
        : context && { additionalContext: context };
    const shown = notice && !isCommandLine(payload) ? { systemMessage: notice } : undefined;
    if (!verdict) return shown;
    // The CLI reads the top level and VS Code the nested object, and they cannot be told apart for sure.
    const hookEventName = payload.hook_event_name ?? payload.hookEventName;
    return hookEventName ? { ...verdict, hookSpecificOutput: { hookEventName, ...verdict }, ...shown } : verdict;
  },

  noticeLine: (message, payload) => (isCommandLine(payload) ? { type: "progress", message } : undefined),
};
