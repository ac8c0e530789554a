// The one test of whether a request is about a text, be that a record, a remark or a skill's trigger.
import { sharedCount, stemsOf, subjectOf } from "./likeness.ts";
import { keywords } from "./terms.ts";

/** What a text has of a request. The index works this out for what it holds, and `matcherFor` for any other text. */
export interface Relevance {
  /** The summed weight of the request's words that the text has. A word that no other text has weighs 1. */
  score: number;
  /** How many of those words are neither everyday ones nor matched through a synonym. */
  telling: number;
  /** The same count, with those that are matched through a synonym. */
  met: number;
  /** The part of the request's whole weight that the score accounts for. */
  coverage: number;
}

/** What "add" or "file" weighs, where another word weighs 1. */
export const EVERYDAY_WEIGHT = 0.35;

/** What one word scores when at most one other text has it. No clear match scores less. */
export const RARE_WORD = 0.85;

const CLEAR = { score: 1.2, met: 2, coverage: 0.45, ownShare: 0.5, nearlyAll: 0.65 };
const MAX_REQUEST_CHARACTERS = 4_000;

/** A capital in the middle of a sentence, or a word set as code. */
const NAME = /(?<=[\w,] )[A-Z]\w+|(?<=`)\w+(?=`)/g;

/** One shared word is chance. */
function sharesWords({ score, met }: Relevance): boolean {
  return met >= CLEAR.met && score >= CLEAR.score;
}

function turnsOnRareWord({ score, telling, coverage }: Relevance): boolean {
  return telling > 0 && score >= RARE_WORD && coverage >= CLEAR.coverage;
}

/** A name is no chance: "Should we move to MongoDB?" must hear that MongoDB was turned down. */
function sharesName(request: string, text: string): boolean {
  const words = keywords(request);
  return text.match(NAME)?.some((name) => words.includes(name.toLowerCase())) ?? false;
}

/** Whether it is worth reading a text to ask `isClearMatch`. */
export function mayMatch(relevance: Relevance): boolean {
  return sharesWords(relevance) || turnsOnRareWord(relevance);
}

/** Most requests match nothing clearly, and that is meant: irrelevant memory is worse than none. */
export function isClearMatch(relevance: Relevance, request: string, text: string): boolean {
  if (turnsOnRareWord(relevance) && sharesName(request, text)) return true;
  // A long request is about many things, so it is enough that it holds much of what the text says.
  const isMutual = relevance.coverage >= CLEAR.coverage || relevance.telling / keywords(text).length >= CLEAR.ownShare;
  return sharesWords(relevance) && isMutual;
}

/** For texts that are in no index: gives each text's score against the request, and 0 where the match is not clear. */
export function matcherFor(request: string): (text: string) => number {
  const opening = request.slice(0, MAX_REQUEST_CHARACTERS);
  const [asked, subject] = [stemsOf(opening), subjectOf(opening)];
  const weigh = (telling: number, all: number): number => telling + (all - telling) * EVERYDAY_WEIGHT;
  return (text) => {
    const words = stemsOf(text);
    const [telling, shared] = [sharedCount(subjectOf(text), asked), sharedCount(words, asked)];
    const score = weigh(telling, shared);
    const relevance = { score, telling, met: telling, coverage: score / weigh(subject.size, asked.size) };
    // A short trigger such as "running the tests" has no telling word, but a request may hold nearly all of it.
    return shared / words.size >= CLEAR.nearlyAll || isClearMatch(relevance, opening, text) ? score : 0;
  };
}
