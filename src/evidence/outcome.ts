import type { CommandEvent } from "../journal/event.ts";

export type Outcome = "passed" | "failed" | "benign" | "unknown";

/** Whether a command really worked. */
export function outcomeOf(event: CommandEvent): Outcome {
  if (event.status === "ok") return "passed";
  return event.status === "error" ? "failed" : "unknown";
}
