// Forgotten words are still in the hosts' own transcripts. Their digests keep them from being read in again.
import type { Event } from "../journal/event.ts";
import { mapStrings } from "../project/json.ts";
import { erasePhrases, type Phrase } from "../text/phrases.ts";
import { forgottenIds, markForgotten } from "./forgotten.ts";
import type { Store } from "./store.ts";

const PREFIX = "erased ";

/** The fields of an event that hold words, as opposed to names, paths and times. */
const WORDED = ["text", "question", "output", "diff", "steps", "terms", "title", "asked", "done", "rejected", "left"];

export function markErased(store: Store, phrases: readonly Phrase[]): void {
  const digests = new Set(phrases.map(({ start, words, digest }) => [start, words, digest].join(".")));
  markForgotten(store, [PREFIX + [store.now().toISOString(), ...digests].join(" ")]);
}

/** One word that stands alone in code or data is no copy of what the user said. */
export function unmistakable(phrases: readonly Phrase[]): Phrase[] {
  return phrases.filter(({ words }) => words > 1);
}

export function eraseFromEvent(event: Event, phrases: readonly Phrase[]): Event {
  const isTalk = "text" in event || (event.kind === "command" && event.command.includes("carryover"));
  const erase = (text: string): string => erasePhrases(text, isTalk ? phrases : unmistakable(phrases));
  const worded = Object.entries(event).filter(([key, value]) => value && WORDED.includes(key));
  const erased = { ...event, ...mapStrings(Object.fromEntries(worded), erase) };
  // Words that are themselves a command that ran are evidence. Those that were passed to a command are not.
  if ("command" in erased && erased.command) erased.command = erased.command.replace(/(?:["']|<<|carryover).*/s, erase);
  return erased;
}

/** Takes out of an event what was forgotten after it. Words that are said again later stay. */
export function eraserOf(store: Store): (event: Event) => Event {
  const marks = [...forgottenIds(store)]
    .filter((line) => line.startsWith(PREFIX))
    .flatMap((line) => {
      const [, at = "", ...digests] = line.split(" ");
      return digests
        .map((numbers) => numbers.split(".").map(Number))
        .map(([start = 0, words = 0, digest = 0]) => ({ at, start, words, digest }));
    });
  return (event) => {
    const phrases = marks.filter(({ at }) => at >= event.at);
    return phrases.length > 0 ? eraseFromEvent(event, phrases) : event;
  };
}
