import type { RewindEvent } from "./event.ts";

/** A hook may learn of a rewind only after the prompt that replaced the turns, so its own time ends the stretch. */
export function isTakenBack({ at }: { at: string }, rewind: RewindEvent): boolean {
  return at >= rewind.since && at < rewind.at;
}
