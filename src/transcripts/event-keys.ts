import type { Event } from "../journal/event.ts";
import { redact } from "../journal/redact.ts";
import { fingerprint } from "../project/text.ts";
import { isUnique } from "./identity.ts";

// The ways in which two reports prove to be of one event. None of them looks at a file's name or time.

/** A session can hold a million events, and a number takes a fraction of a string's memory. */
export function keyOf(text: string): number {
  return Number.parseInt(fingerprint(text).slice(3), 16);
}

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
  return id ? keyOf(`${event.kind} ${id}`) : undefined;
}

/** Equal for events that say the same, whoever reported them and whenever. */
export function contentKey(event: Event): number {
  const content = ["command", "text", "paths", "reward"].map((key) => event[key as keyof Event] ?? "").join(" ");
  return keyOf(`${kindOf(event)} ${content.replace(/[\s"]+/g, " ").trim()}`);
}

/**
 * Equal for a journalled event and a fork's copy of it. Some models number their calls, so unless the fork names its
 * parent, such a call must also have the same time.
 */
export function inheritedKey(event: Event, isNamed: boolean): number {
  const id = callIdOf(event);
  const when = id && (isNamed || isUnique(id)) ? "" : event.at;
  const words = event.kind === "command" ? event.command : "text" in event && event.text;
  return keyOf(`${kindOf(event)} ${id} ${when} ${words ? redact(words.slice(0, 400)).slice(0, 24) : ""}`);
}
