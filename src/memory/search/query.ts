import { EVERYDAY_WEIGHT } from "../../text/match.ts";
import { stem } from "../../text/stem.ts";
import { isStopWord, namesOf } from "../../text/terms.ts";
import { isEveryday, type Sense, sensesAt } from "../../text/vocabulary/lookup.ts";

/** A word or known phrase of a query. */
export interface Term {
  /** `part` is a piece of a name such as `parseConfig`. A `phrase` comes in addition to its words. */
  role: "word" | "everyday" | "part" | "phrase";
  /** As written, in lower case. */
  text: string;
  /** As the index has it. */
  stem: string;
  senses: Sense[];
  weight: number;
}

const MOST = { characters: 2_000, terms: 40 };

/** The parts of a name share their weight, or "GitHub" would count three times. */
const WEIGHT = { everyday: EVERYDAY_WEIGHT, allParts: 0.6 };

/** A lone letter or a small number is more often an answer to a question than a subject. */
const LABEL = /^(?:[a-z]|\d\d?)$/;

function wordTerm(text: string, senses: Sense[], partOf: number): Term {
  const isPlain = isEveryday(text) || LABEL.test(text);
  const weight = (isPlain ? WEIGHT.everyday : 1) * (partOf > 0 ? WEIGHT.allParts / partOf : 1);
  return { role: partOf > 0 ? "part" : isPlain ? "everyday" : "word", text, stem: stem(text), senses, weight };
}

/** What to look for, each thing once. Terms hold letters, digits and spaces only, so they are never query syntax. */
export function termsOf(query: string): Term[] {
  const words = namesOf(query.slice(0, MOST.characters)).flatMap((forms) =>
    forms.map((text, index) => ({ text, partOf: index > 0 ? forms.length - 1 : 0 })),
  );
  // A query of nothing but small words is still a query.
  const hasSubject = words.some(({ text }) => !isStopWord(text));
  const stemAt = (index: number): string => stem(words[index]?.text ?? "");
  const terms = new Map<string, Term>();
  const add = (term: Term): void => {
    if (term.weight > (terms.get(term.stem)?.weight ?? 0)) terms.set(term.stem, term);
  };
  for (const [index, { text, partOf }] of words.entries()) {
    if (terms.size >= MOST.terms) break;
    const senses = sensesAt(stemAt, index);
    const own = senses.filter(({ stems }) => stems.length === 1);
    if (!(hasSubject && isStopWord(text))) add(wordTerm(text, own, partOf));
    const phrases = senses.filter(({ stems }) => stems.length > 1);
    const phrase = phrases[0]?.stems.join(" ");
    if (phrase) add({ role: "phrase", text: phrase, stem: phrase, senses: phrases, weight: 1 });
  }
  return [...terms.values()];
}
