// The one measure of whether two texts say the same thing.
import { stem } from "./stem.ts";
import { keywords } from "./terms.ts";
import { isEveryday } from "./vocabulary/lookup.ts";

/** From which likeness two texts are related, are about one subject, and say the same. */
export const ALIKE = { related: 0.2, sameSubject: 0.45, sameWords: 0.8 } as const;

/** A lone letter or a number labels something. Japanese written in hiragana alone is grammar, like "the" or "is". */
const NO_SUBJECT = /^(?:[a-z]|\d+|[ぁ-ゟ]+)$/;

const contentWords = (text: string): string[] => keywords(text).filter((word) => !NO_SUBJECT.test(word));

/** The stems of a text's words, without stop words. */
export function stemsOf(text: string): Set<string> {
  return new Set(contentWords(text).map(stem));
}

/** The stems that tell one subject from another: `stemsOf` without everyday words such as "add" and "file". */
export function subjectOf(text: string): Set<string> {
  return new Set(contentWords(text).flatMap((word) => (isEveryday(word) ? [] : stem(word))));
}

export function sharedCount(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0;
  for (const word of a) if (b.has(word)) shared++;
  return shared;
}

/**
 * From 0, no word in common, to 1, the same words. It does not see negation or word order: "use A, not B" is
 * just like "use B, not A".
 */
export function likeness(a: string, b: string): number {
  const subjects = [subjectOf(a), subjectOf(b)] as const;
  // "Always run the tests" has too few telling words to go by, so the everyday ones count too.
  const [first, second] = subjects.some(({ size }) => size < 2) ? [stemsOf(a), stemsOf(b)] : subjects;
  const shared = sharedCount(first, second);
  return shared / Math.max(1, first.size + second.size - shared);
}
