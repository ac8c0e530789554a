import type { Event } from "../journal/event.ts";
import { asObject, asString } from "../project/json.ts";
import { isAbsolutePath } from "../project/paths.ts";
import { answersIn, usersWords } from "../transcripts/calls/authorship.ts";
import { type Call, eventsOfCall, type Result } from "../transcripts/calls/call.ts";
import { withoutInjected } from "../transcripts/calls/injected.ts";
import type { HookCall, Moment } from "./adapter.ts";
import { addedText } from "./added-text.ts";

// The parts from which every adapter builds its calls.

/** Whose call it is. */
export type Origin = Pick<HookCall, "host" | "sessionId" | "cwd" | "agent" | "occasion">;

/** What a payload says happened, and what the host waits to hear. */
export type Reading = Omit<HookCall, keyof Origin>;

type CommandCall = Extract<Call, { kind: "command" }>;

export const OBSERVE: Moment = { kind: "observe" };

export function originOf(host: string, sessionId: unknown, cwd: unknown, agent?: unknown): Origin {
  const id = asString(sessionId);
  if (!id) throw new Error("The payload names no session.");
  return { host, sessionId: id, cwd: asString(cwd) || process.cwd(), agent: asString(agent) || undefined };
}

export function stamp({ agent }: Origin): Pick<Event, "at" | "agent"> {
  return { at: new Date().toISOString(), agent };
}

/** A context that has heard nothing yet. */
export function started(origin: Origin, kind: "start" | "compaction" = "start"): Reading {
  return { events: [{ ...stamp(origin), kind }], moment: { kind: "brief" } };
}

/** A context that still holds its earlier brief. */
export function continued(origin: Origin, how: "resume" | "fork"): Reading {
  return { ...started(origin), moment: { kind: "brief", continues: how } };
}

/** Something to journal, at a point where the host would not pass on an answer. */
export function noted(origin: Origin, kind: "start" | "compaction"): Reading {
  return { ...started(origin, kind), moment: OBSERVE };
}

export function prompted(origin: Origin, prompt: unknown, byProgram = false): Reading | undefined {
  const text = usersWords(asString(prompt) ?? "");
  // A subagent's prompt was written by another agent, not by the user.
  if (!text || origin.agent) return undefined;
  return {
    events: [{ ...stamp(origin), kind: "prompt", text, ...(byProgram && { byProgram }) }],
    moment: { kind: "prompt", text },
  };
}

/** What the user answered to a question tool. */
export function answered(origin: Origin, response: unknown, input: unknown): Reading | undefined {
  const answers = origin.agent ? [] : answersIn(response, asObject(input).questions);
  return { events: answers.map((answer) => ({ ...stamp(origin), kind: "prompt", ...answer })), moment: OBSERVE };
}

function commandMoment({ command, shell, escalated }: CommandCall, only?: "denial" | "advice"): Moment {
  return { kind: "before-command", command, shell, escalated, only };
}

/** A command or an edit that is about to happen. `input` is the tool's own, in which an edit's whole text is found. */
export function beforeTool(
  origin: Origin,
  call: Call | undefined,
  input?: unknown,
  only?: "denial",
): Reading | undefined {
  if (call?.kind === "command") return { events: [], moment: commandMoment(call, only) };
  if (call?.kind !== "edit") return undefined;
  return {
    events: [],
    moment: { kind: "before-edit", paths: call.paths, added: addedText(input, call.paths, origin.cwd) },
  };
}

/** Paths are given relative to the agent's folder, and the journal reads them relative to the root. */
function located(call: Call, cwd: string): Call {
  const absolute = (path: string): string => (isAbsolutePath(path) ? path : `${cwd}/${path}`);
  if (call.kind === "command") return { ...call, cwd: absolute(call.cwd ?? ".") };
  return "paths" in call ? { ...call, paths: call.paths.map(absolute) } : call;
}

export function afterTool(
  origin: Origin,
  asked: Call | undefined,
  result: Result,
  callId?: unknown,
): Reading | undefined {
  if (!asked) return undefined;
  const call = located(asked, origin.cwd);
  const base = { ...stamp(origin), callId: asString(callId) };
  const events = eventsOfCall(call, { ...result, output: withoutInjected(result.output) }, base);
  const paths = events.flatMap((event) => (event.kind === "edit" || event.kind === "read" ? event.paths : []));
  return { events, moment: paths.length > 0 ? { kind: "touch", paths } : OBSERVE };
}

/** For a host that drops advice given before a command. After a failure, its recall says more than advice would. */
export function withLateAdvice(reading: Reading | undefined): Reading | undefined {
  const ran = reading?.events.find((event) => event.kind === "command");
  return reading && ran?.status === "ok" ? { ...reading, moment: commandMoment(ran, "advice") } : reading;
}

export function turnEnded(origin: Origin, words: unknown, maySendBack: boolean): Reading {
  const text = asString(words);
  return {
    events: [{ ...stamp(origin), kind: "turn-end", text: text && withoutInjected(text) }],
    moment: { kind: "turn-end", maySendBack },
  };
}

export function ended(origin: Origin): Reading {
  return { events: [{ ...stamp(origin), kind: "end" }], moment: { kind: "end" } };
}
