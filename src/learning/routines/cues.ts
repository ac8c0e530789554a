// How a routine is known in a request. A hook reaches this file.
import { stemsOf } from "../../text/likeness.ts";

/** In a longer sentence, a word such as "commit" is more often the subject than the request. */
const MAX_OPENING = { characters: 240, words: 14 };

/** The part of a prompt that asks: all of a short one, or the line that leads into a paste. */
export function openingOf(prompt: string): string {
  const text = prompt.trim();
  // A slash command already is a skill.
  if (/^\/[\w:-]+(?:\s|$)/.test(text)) return "";
  const isShort = (part: string): boolean =>
    part.length <= MAX_OPENING.characters && stemsOf(part).size <= MAX_OPENING.words;
  return [text, text.split("\n", 1)[0] ?? ""].find(isShort) ?? "";
}

/** A cue is a word or two, which a request holds in any form and order. */
export function hasCue(stems: ReadonlySet<string>, cue: string): boolean {
  const wanted = [...stemsOf(cue)];
  return wanted.length > 0 && wanted.every((stem) => stems.has(stem));
}

/** Equal for cues that meet the same requests. */
export function keyOfCue(cue: string): string {
  return [...stemsOf(cue)].sort().join();
}
