import type { Event } from "../journal/event.ts";
import { asObject, asString, type JsonObject } from "../project/json.ts";
import { textOf } from "../transcripts/calls/content.ts";
import { geminiShellResult } from "../transcripts/calls/gemini.ts";
import { describeCall } from "../transcripts/calls/tools.ts";
import type { HostAdapter } from "./adapter.ts";
import { lastJournalled, lastRecord } from "./look-back.ts";
import {
  afterTool,
  beforeTool,
  ended,
  noted,
  type Origin,
  originOf,
  prompted,
  type Reading,
  turnEnded,
  withLateAdvice,
} from "./reading.ts";
import { afterRewinds, geminiRewind } from "./rewinds.ts";

const SUMMARY = "<state_snapshot>";

/** No event follows a compaction, but its summary is in the transcript. */
function unnoticedCompaction(payload: JsonObject, origin: Origin): Event[] {
  const isSummary = (record: JsonObject): boolean => record.type === "user" && textOf(record.content).includes(SUMMARY);
  const at = asString(lastRecord(payload.transcript_path, SUMMARY, isSummary)?.timestamp);
  return at && at > (lastJournalled(origin, "compaction")?.at ?? "") ? [{ kind: "compaction", at }] : [];
}

/** The brief comes with a prompt or a result: one given at the start makes `--resume` lose the user's first prompt. */
function withBrief(payload: JsonObject, origin: Origin, reading: Reading | undefined): Reading | undefined {
  return (
    reading && {
      ...reading,
      events: [...unnoticedCompaction(payload, origin), ...reading.events],
      briefIfMissing: true,
    }
  );
}

function read(payload: JsonObject, origin: Origin): Reading | undefined {
  const call = describeCall(asString(payload.tool_name) ?? "", payload.tool_input);
  switch (payload.hook_event_name) {
    case "SessionStart":
      return noted(origin, "start");
    case "BeforeAgent":
      return withBrief(payload, origin, afterRewinds(geminiRewind(payload, origin), prompted(origin, payload.prompt)));
    case "BeforeTool":
      return beforeTool(origin, call, payload.tool_input, "denial");
    case "AfterTool": {
      const response = asObject(payload.tool_response);
      const output = textOf(response.llmContent);
      const result = call?.kind === "command" ? geminiShellResult(output, asString(response.returnDisplay)) : undefined;
      // When the tool itself broke, what we answer is lost.
      if (response.error) return afterTool(origin, call, result?.exitCode ? result : { status: "not-run", output });
      return withBrief(
        payload,
        origin,
        withLateAdvice(afterTool(origin, call, result ?? { status: "ok", output: "" })),
      );
    }
    case "AfterAgent":
      return turnEnded(origin, payload.prompt_response, payload.stop_hook_active !== true);
    case "SessionEnd":
      return ended(origin);
  }
}

export const gemini: HostAdapter = {
  parse(payload) {
    const origin = originOf("gemini", payload.session_id, payload.cwd);
    const reading = read(payload, origin);
    // Tools that run side by side can share a millisecond.
    const occasion = [payload.hook_event_name, payload.timestamp, JSON.stringify(payload.tool_input)].join();
    return reading && { ...origin, ...reading, occasion };
  },

  render({ context, deny, sendBack, notice }, payload) {
    const shown = notice ? { systemMessage: notice } : undefined;
    const reason = deny ?? sendBack;
    if (reason) return { decision: "deny", reason, ...shown };
    const hookEventName = payload.hook_event_name;
    return context ? { hookSpecificOutput: { hookEventName, additionalContext: context }, ...shown } : shown;
  },
};
