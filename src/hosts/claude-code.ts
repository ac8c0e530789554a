import type { CommandEvent, SummaryEvent } from "../journal/event.ts";
import { readBytes } from "../project/files.ts";
import { asArray, asNumber, asObject, asString, asStrings, type JsonObject } from "../project/json.ts";
import { isFromElsewhere, isStartedByProgram } from "../transcripts/calls/authorship.ts";
import type { Result } from "../transcripts/calls/call.ts";
import { claudeBackgroundEnd, claudeFailure, claudeSuccess, claudeTitle } from "../transcripts/calls/claude-code.ts";
import { tagged, textOf } from "../transcripts/calls/content.ts";
import { withoutInjected } from "../transcripts/calls/injected.ts";
import { withStepId } from "../transcripts/calls/plan.ts";
import type { HostAdapter } from "./adapter.ts";
import { callOf, claudeProtocol, readSharedEvent } from "./claude-protocol.ts";
import { lastJournalled, lastRecord } from "./look-back.ts";
import { afterTool, OBSERVE, type Origin, prompted, type Reading, stamp } from "./reading.ts";
import { afterRewinds, claudeRewind } from "./rewinds.ts";

const TAIL_BYTES = 12_000;

/** The end of an output that the host saved to a file: a test run's summary is there. Its first line may be cut. */
function endOfOutput(file: string | undefined): string {
  const bytes = file ? readBytes(file, -TAIL_BYTES) : Buffer.alloc(0);
  return bytes.toString("utf8", bytes.length < TAIL_BYTES ? 0 : bytes.indexOf(10) + 1);
}

function resultOf(payload: JsonObject): Result {
  if (payload.hook_event_name === "PostToolUseFailure") {
    const failure = claudeFailure(asString(payload.error) ?? "");
    return payload.is_interrupt === true ? { ...failure, status: "interrupted" } : failure;
  }
  const response = asObject(payload.tool_response);
  const parts = [response.stdout, response.stderr, endOfOutput(asString(response.persistedOutputPath))];
  return claudeSuccess(asStrings(parts).filter(Boolean).join("\n"), response);
}

/** A background command's result arrives later, dressed as a prompt. */
function backgroundEnd(notice: string): Reading | undefined {
  const end = claudeBackgroundEnd(notice);
  if (!end) return undefined;
  const output = end.output || endOfOutput(tagged(notice, "output-file"));
  const settle = (unsettled: CommandEvent[]): CommandEvent[] =>
    unsettled
      .filter(({ callId }) => callId === end.callId)
      .map((event) => ({ ...event, status: end.status, exitCode: end.exitCode, output }));
  return { events: [], moment: OBSERVE, settle };
}

/** A call that the user refused fires no event of its own. */
function refusals(origin: Origin, uses: JsonObject[]): Reading | undefined {
  const events = uses.flatMap((use) => {
    const result = claudeFailure(textOf(use.tool_response));
    return result.status === "rejected" ? (afterTool(origin, callOf(use), result, use.tool_use_id)?.events ?? []) : [];
  });
  return events.length > 0 ? { events, moment: OBSERVE } : undefined;
}

function summary(origin: Origin, of: SummaryEvent["of"], words = ""): SummaryEvent[] {
  const text = withoutInjected(words).trim();
  return text ? [{ ...stamp(origin), kind: "summary", of, text }] : [];
}

/** No payload holds the session's title, but the transcript does. */
function newTitle(payload: JsonObject, origin: Origin): SummaryEvent[] {
  const record = lastRecord(payload.transcript_path, '-title"', (one) => claudeTitle(one) !== undefined);
  const title = record && claudeTitle(record);
  return title && title !== lastJournalled(origin, "summary")?.text ? summary(origin, "title", title) : [];
}

function read(payload: JsonObject, origin: Origin): Reading | undefined {
  switch (payload.hook_event_name) {
    case "UserPromptSubmit": {
      const text = asString(payload.prompt) ?? "";
      return (
        (isFromElsewhere(payload)
          ? undefined
          : prompted(origin, text, isStartedByProgram(process.env.CLAUDE_CODE_ENTRYPOINT))) ?? backgroundEnd(text)
      );
    }
    case "PostToolUse":
    case "PostToolUseFailure": {
      const call = callOf(payload);
      const stepId = asString(asObject(asObject(payload.tool_response).task).id);
      const result = { ...resultOf(payload), durationMs: asNumber(payload.duration_ms) };
      return afterTool(origin, call && withStepId(call, stepId), result, payload.tool_use_id);
    }
    case "PostCompact":
      return { events: summary(origin, "compaction", asString(payload.compact_summary)), moment: OBSERVE };
    case "Stop": {
      const reading = afterRewinds(claudeRewind(payload, origin), readSharedEvent(payload, origin));
      return reading && { ...reading, events: [...newTitle(payload, origin), ...reading.events] };
    }
    case "SessionEnd":
      return afterRewinds(claudeRewind(payload, origin), readSharedEvent(payload, origin));
    case "PostToolBatch":
      return refusals(origin, asArray(payload.tool_calls).map(asObject));
    default:
      return readSharedEvent(payload, origin);
  }
}

export const claudeCode: HostAdapter = claudeProtocol("claude-code", (payload, origin) => {
  const reading = read(payload, origin);
  return reading && { ...reading, startedIn: process.env.CLAUDE_PROJECT_DIR };
});
