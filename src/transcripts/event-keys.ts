import type { Event } from "../journal/event.ts";
import { redact } from "../journal/redact.ts";
import { hashOf } from "../project/text.ts";
import { isUnique } from "./identity.ts";

// The ways in which two reports prove to be of one event. None of them looks at a file's name or time.
// They are numbers, since a session can hold a million events and a number takes a fraction of a string's memory.

export function callIdOf(event: Event): string | undefined {
  return "callId" in event ? event.callId : undefined;
}

/** Words that closed a transcript may prove, when it has grown, not to have closed the turn. */
function kindOf({ kind }: Event): string {
  return kind === "turn-end" ? "message" : kind;
}

/** Equal for two reports of one call. Undefined for an event without an id. */
export function callKey(event: Event): number | undefined {
  const id = callIdOf(event);
  if (!id) return undefined;
  // A subagent that numbers its calls starts again from the first.
  return hashOf(`${event.kind} ${id} ${event.agent && !isUnique(id) ? event.agent : ""}`);
}

/** What an event says or does. */
export function gistOf(event: Event): string {
  if (event.kind === "command") return `command ${event.command}`;
  if (event.kind === "reward") return `reward ${event.reward}`;
  if (event.kind === "edit" || event.kind === "read") return `${event.kind} ${event.paths}`;
  return `${kindOf(event)} ${("text" in event && event.text) || ""}`;
}

/** Equal for stored events that say the same, whoever reported them and whenever. */
export function contentKey(event: Event): number {
  return hashOf(
    gistOf(event)
      .replace(/[\s"]+/g, " ")
      .trim(),
  );
}

/**
 * Equal for a journalled event and a fork's copy of it. Some models number their calls, so unless the fork names its
 * parent, such a call must also have the same time.
 */
export function inheritedKey(event: Event, isNamed: boolean): number {
  const id = callIdOf(event);
  if (id && isUnique(id)) return hashOf(`${event.kind} ${id}`);
  const words = event.kind === "command" ? event.command : "text" in event && event.text;
  const opening = words ? redact(words.slice(0, 200)).slice(0, 24) : "";
  return hashOf(`${kindOf(event)} ${id} ${id && isNamed ? "" : event.at} ${opening}`);
}
