// Finds and erases a run of words by its digest, so that words can be kept out without being kept.
// Letter case, spacing, punctuation and quoting make no difference.
import { hashOf } from "../project/text.ts";

/** What stands where words were erased. It has no word, so no search finds it. */
export const ERASED = "[…]";

export interface Phrase {
  /** A digest of the first word, so coarse that it does not give the word away. */
  start: number;
  words: number;
  digest: number;
  /** The digests of its openings, which find it in a line that was cut short. They are never stored. */
  openings?: Set<number>;
}

/** A path or a contraction is one word, and so is each Chinese or Japanese character. A JSON escape is none. */
const WORD =
  /\\+[nrt]|([\u3040-\u30ff\u3400-\u9fff]|[\p{L}\p{N}](?:['’./_-]{0,3}(?![\u3040-\u30ff\u3400-\u9fff])[\p{L}\p{M}\p{N}]){0,200})/gu;

/** Fewer words than this are often part of another statement, so they are erased only where they stand alone. */
const DISTINCTIVE_WORDS = 4;
const START_VALUES = 256;

interface Word {
  from: number;
  to: number;
  digest: number;
}

function wordsIn(text: string): Word[] {
  return [...text.matchAll(WORD)].flatMap(({ 1: word, index }) =>
    word ? { from: index, to: index + word.length, digest: hashOf(word.toLowerCase().replaceAll("’", "'")) } : [],
  );
}

const extend = (digest: number, word: Word): number => (digest * 3 + (word.digest % 2 ** 50)) % 2 ** 50;

function phraseOf(text: string): Phrase | undefined {
  const words = wordsIn(text);
  let digest = 0;
  const digests = words.map((word) => {
    digest = extend(digest, word);
    return digest;
  });
  const openings = new Set(digests.slice(DISTINCTIVE_WORDS - 1));
  return words[0] && { start: words[0].digest % START_VALUES, words: words.length, digest, openings };
}

export function sentencesIn(text: string): string[] {
  return text.split(/(?<=[.!?])\s+|[。！？\n]+/);
}

/** The text as a whole and, with `bySentence`, each sentence that is long enough to be told from other talk. */
export function phrasesOf(text: string, bySentence: boolean): Phrase[] {
  const sentences = (bySentence ? sentencesIn(text) : []).flatMap((sentence) => phraseOf(sentence) ?? []);
  return [phraseOf(text) ?? [], sentences.filter(({ words }) => words >= DISTINCTIVE_WORDS)].flat();
}

/** The last word of the phrase, if it starts at this one. */
function endOf(phrase: Phrase, text: string, words: readonly Word[], first: number): number | undefined {
  const isApart = (left?: Word, right?: Word): boolean =>
    !left || !right || !/^ *$/.test(text.slice(left.to, right.from));
  const isCut = (word?: Word): boolean => word !== undefined && /^\W?…/.test(text.slice(word.to, word.to + 2));
  let digest = 0;
  for (let last = first; last < Math.min(first + phrase.words, words.length); last++) {
    digest = extend(digest, words[last] as Word);
    if (digest === phrase.digest) {
      const standsAlone = isApart(words[first - 1], words[first]) && isApart(words[last], words[last + 1]);
      return phrase.words >= DISTINCTIVE_WORDS || standsAlone ? last : undefined;
    }
    // A cut may fall in the middle of the next word.
    const cut = phrase.openings?.has(digest) ? [last, last + 1].find((index) => isCut(words[index])) : undefined;
    if (cut !== undefined) return cut;
  }
  return undefined;
}

/** The text without these phrases. It never grows, so it fits where it stood. */
export function erasePhrases(text: string, phrases: readonly Phrase[]): string {
  if (phrases.length === 0) return text;
  const words = wordsIn(text);
  let [kept, from] = ["", 0];
  for (const [first, word] of words.entries()) {
    const start = word.digest % START_VALUES;
    let end = 0;
    for (const phrase of word.from < from ? [] : phrases) {
      if (phrase.start === start) end = Math.max(end, words[endOf(phrase, text, words, first) ?? -1]?.to ?? 0);
    }
    if (end === 0 || Buffer.byteLength(text.slice(word.from, end)) < Buffer.byteLength(ERASED)) continue;
    kept += text.slice(from, word.from) + ERASED;
    from = end;
  }
  return kept + text.slice(from);
}
