import { asNumber, asString, type JsonObject } from "../project/json.ts";
import { exited } from "../transcripts/calls/call.ts";
import { describeCall } from "../transcripts/calls/tools.ts";
import type { HostAdapter } from "./adapter.ts";
import { plainReply, readPlainEvent } from "./generic.ts";
import { afterTool, beforeTool, OBSERVE, type Origin, originOf, prompted, type Reading, turnEnded } from "./reading.ts";

// The payloads come from wiring/opencode-plugin.ts: the generic event, and a few more that are read here.

/** `opencode run "two words"` keeps the quotes. */
function unquoted(text: string): string {
  return /^"[^"]* [^"]*"$/.test(text) ? text.slice(1, -1) : text;
}

function read(payload: JsonObject, origin: Origin): Reading | undefined {
  const call = describeCall(asString(payload.tool) ?? "", payload.input);
  switch (payload.event) {
    case "prompt":
      return prompted(origin, unquoted(asString(payload.text) ?? ""));
    case "rewind": {
      const [since, at] = [asString(payload.since), asString(payload.until)];
      return since && at && !origin.agent ? { events: [{ kind: "rewind", at, since }], moment: OBSERVE } : undefined;
    }
    case "before-tool":
      return beforeTool(origin, call, payload.input);
    case "after-tool": {
      const result = exited(asNumber(payload.exitCode), asString(payload.output) ?? "");
      return afterTool(origin, call, { ...result, durationMs: asNumber(payload.durationMs) }, payload.callId);
    }
    case "turn-end":
      return origin.agent ? undefined : turnEnded(origin, payload.text, false);
    default:
      return readPlainEvent(asString(payload.event) ?? "", payload, origin);
  }
}

export const opencode: HostAdapter = {
  parse(payload) {
    const origin = originOf("opencode", payload.session, payload.cwd, payload.agent);
    const reading = read(payload, origin);
    return reading && { ...origin, ...reading };
  },
  render: plainReply,
};
