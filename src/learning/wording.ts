import { stem } from "../text/stem.ts";
import { keywords } from "../text/terms.ts";
import { isEveryday } from "../text/vocabulary/lookup.ts";

/** The stems of the words that tell one subject from another. */
export function subjectOf(text: string): Set<string> {
  return new Set(
    keywords(text)
      .filter((word) => !isEveryday(word) && !/^\d+$/.test(word))
      .map(stem),
  );
}

export function sharedCount(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0;
  for (const word of a) if (b.has(word)) shared++;
  return shared;
}

/** From 0, nothing in common, to 1, the same words. */
export function likeness(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  const shared = sharedCount(a, b);
  return shared / Math.max(1, a.size + b.size - shared);
}

export function squeeze(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** Every run of `length` words in the text, without case or punctuation. */
export function phrasesOf(text: string, length: number): string[] {
  const words = plainWords(text).split(" ");
  return words.slice(length - 1).map((_, index) => words.slice(index, index + length).join(" "));
}

export function plainWords(text: string): string {
  return text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}

export function codeSpans(text: string): string[] {
  return [...text.matchAll(/`([^`\n]+)`/g)].map((match) => squeeze(match[1] ?? ""));
}
