import { seededRandom } from "../../learning/gate/random.ts";

/** Deciding values. They are long and meaningless, so that finding one in a text is no accident. */
export interface Draw {
  word(): string;
  /** Five digits, also valid as a port. */
  number(): string;
}

export function drawFrom(seed: string): Draw {
  const random = seededRandom(seed);
  const letter = (letters: string): string => letters.charAt(Math.floor(random() * letters.length));
  const syllable = (): string => letter("bdfgklmnprstvz") + letter("aeiou");
  return {
    word: () => syllable() + syllable() + syllable() + letter("kmnrx"),
    number: () => String(10_000 + Math.floor(random() * 50_000)),
  };
}
