import type { CommandEvent, EditEvent, Event, PlanEvent, ReadEvent } from "../../journal/event.ts";

type Described<T extends Event> = Omit<T, "at" | "agent" | "callId" | "status" | "output">;

/** What a tool call asks for, whichever host's tool it is. */
export type Call = Described<CommandEvent> | Described<EditEvent> | Described<ReadEvent> | Described<PlanEvent>;

/** What the host answered. */
export interface Result extends Pick<CommandEvent, "status" | "exitCode" | "output" | "durationMs"> {
  /** The host's name for a command that is still running, under which its end is reported. */
  handle?: string;
  /** The user's words on refusing the call. */
  feedback?: string;
}

/** The result of a command that is known to have ended. A signal or a crash on Windows gives a negative code. */
export function ended(exitCode: number, output: string): Result {
  return { status: exitCode === 0 ? "ok" : "error", exitCode, output };
}

/** The same from a field that may be empty, or hold the -1 by which hosts say that a command has not finished. */
export function exited(exitCode: number | undefined, output: string): Result {
  return exitCode === undefined || exitCode === -1 ? { status: "unknown", output } : ended(exitCode, output);
}

/** The events of an answered call. An edit, a read or a plan counts unless the host says that it did not happen. */
export function eventsOfCall(call: Call, result: Result, base: Pick<CommandEvent, "at" | "agent" | "callId">): Event[] {
  const { status, exitCode, output, durationMs, feedback } = result;
  const events: Event[] = [];
  // Spreading objects of so many shapes is several times slower.
  if (call.kind === "command") events.push(Object.assign({}, base, call, { status, exitCode, output, durationMs }));
  else if (status === "ok" || status === "unknown") events.push(Object.assign({}, base, call));
  if (feedback) {
    const refused = {
      ...("command" in call && { command: call.command }),
      ...("paths" in call && { paths: call.paths }),
    };
    events.push({ ...base, kind: "feedback", text: feedback, ...refused });
  }
  return events;
}
