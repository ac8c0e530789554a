import { asNumber, asString, asStrings, type JsonObject } from "../project/json.ts";
import { type Call, exited } from "../transcripts/calls/call.ts";
import { wholePlan } from "../transcripts/calls/plan.ts";
import type { HostAdapter, Reply } from "./adapter.ts";
import {
  afterTool,
  beforeTool,
  ended,
  OBSERVE,
  type Origin,
  originOf,
  prompted,
  type Reading,
  stamp,
  started,
  turnEnded,
} from "./reading.ts";

// Our own event, for any agent that has no adapter. docs/hosts.md is its reference.

function required<T>(name: string, expected: string, value: T | undefined): T {
  if (value === undefined) throw new Error(`The event needs "${name}": ${expected}.`);
  return value;
}

function textIn(payload: JsonObject): string {
  return required("text", "a string", asString(payload.text));
}

function commandIn(payload: JsonObject): Call {
  return { kind: "command", command: required("command", "a string", asString(payload.command)) };
}

function pathsIn(payload: JsonObject): string[] {
  const paths = asStrings(payload.paths);
  return required("paths", "a list of paths", paths.length > 0 ? paths : undefined);
}

function commandEnded(payload: JsonObject, origin: Origin): Reading | undefined {
  const exitCode = payload.exitCode == null ? undefined : required("exitCode", "a number", asNumber(payload.exitCode));
  const result = { ...exited(exitCode, asString(payload.output) ?? ""), durationMs: asNumber(payload.durationMs) };
  return afterTool(origin, commandIn(payload), result, payload.callId);
}

const done = (origin: Origin, call: Call): Reading | undefined => afterTool(origin, call, { status: "ok", output: "" });

const EVENTS: Record<string, (payload: JsonObject, origin: Origin) => Reading | undefined> = {
  start: (_payload, origin) => started(origin),
  compaction: (_payload, origin) => started(origin, "compaction"),
  prompt: (payload, origin) => prompted(origin, textIn(payload)),
  "before-command": (payload, origin) => beforeTool(origin, commandIn(payload)),
  "before-edit": (payload, origin) =>
    beforeTool(origin, { kind: "edit", paths: pathsIn(payload) }, { newText: payload.added }),
  command: commandEnded,
  edit: (payload, origin) => done(origin, { kind: "edit", paths: pathsIn(payload), diff: asString(payload.diff) }),
  read: (payload, origin) => done(origin, { kind: "read", paths: pathsIn(payload) }),
  plan: (payload, origin) => done(origin, required("steps", "a list of steps", wholePlan({ steps: payload.steps }))),
  feedback: (payload, origin) => ({
    events: [{ ...stamp(origin), kind: "feedback", text: textIn(payload) }],
    moment: OBSERVE,
  }),
  "turn-end": (payload, origin) => turnEnded(origin, payload.text, true),
  end: (_payload, origin) => ended(origin),
};

export function readPlainEvent(name: string, payload: JsonObject, origin: Origin): Reading | undefined {
  const read = Object.hasOwn(EVENTS, name) ? EVENTS[name] : undefined;
  return required("event", `one of ${Object.keys(EVENTS).join(", ")}`, read)(payload, origin);
}

export function plainReply(reply: Reply): JsonObject | undefined {
  return Object.values(reply).some(Boolean) ? { ...reply } : undefined;
}

export const generic: HostAdapter = {
  parse(payload, eventName) {
    const session = required("session", "a string", asString(payload.session));
    const origin = originOf("generic", session, payload.cwd, payload.agent);
    const reading = readPlainEvent(asString(payload.event) ?? eventName ?? "", payload, origin);
    return reading && { ...origin, ...reading };
  },
  render: plainReply,
};
