// The vocabulary of software work lets a search cross a paraphrase with no model, inside a hook.
//
// A paragraph is a topic, and `|` or a new line divides it into groups. A group's words are used for one another. Those
// after `>` are examples of it: each is a kind of that thing, but not the same as the next. Hyphens join the words of a
// phrase. One form of each word is enough, and a word may be in several groups.
import { stem } from "../stem.ts";
import { CODE } from "./code.ts";
import { EVERYDAY, GENERAL } from "./general.ts";
import { PRODUCT } from "./product.ts";
import { SITUATIONS } from "./situations.ts";
import { SYSTEMS } from "./systems.ts";

/** One meaning of a word or phrase. Groups and topics are numbered by their place in the text. */
export interface Sense {
  /** The stems of the word or phrase. */
  stems: string[];
  group: number;
  isExample: boolean;
  topic?: number;
}

export const VOCABULARY: string = [GENERAL, CODE, SYSTEMS, PRODUCT, SITUATIONS].join("\n");

const ENTRY = /[\w-]+/y;

const known = new Map<string, Sense[]>();
const everyday = new Map<string, boolean>();

function senseAt(start: number, stems: string[]): Sense {
  const line = VOCABULARY.lastIndexOf("\n", start);
  const group = line + 1 + VOCABULARY.slice(line, start).lastIndexOf("|");
  const topic = start < GENERAL.length ? undefined : VOCABULARY.lastIndexOf("\n\n", start);
  return { stems, group, isExample: VOCABULARY.slice(group, start).includes(">"), topic };
}

/**
 * Gives the places in a list at which two letters open an entry. For the few words of one prompt, searching the text is
 * far cheaper than building a table. For the many of an import, the searches add up to one.
 */
function placesIn(list: string): (letters: string) => number[] {
  const found = new Map<string, number[]>();
  return (letters) => {
    let places = found.get(letters);
    if (places) return places;
    places = [];
    for (let at = list.indexOf(` ${letters}`); at >= 0; at = list.indexOf(` ${letters}`, at + 1)) places.push(at);
    found.set(letters, places);
    return places;
  };
}

const LISTS = {
  all: { list: VOCABULARY, placesOf: placesIn(VOCABULARY) },
  everyday: { list: EVERYDAY, placesOf: placesIn(EVERYDAY) },
};

function entriesOpeningWith(name: keyof typeof LISTS, root: string): { at: number; stems: string[] }[] {
  const { list, placesOf } = LISTS[name];
  const entries = [];
  // A stem's last vowel may not be its word's: "copy" has the stem "copi".
  const opening = root.length > 2 ? root.replace(/[ie]$/, "") : root;
  for (const at of placesOf(opening.slice(0, 2))) {
    if (!list.startsWith(opening, at + 1)) continue;
    ENTRY.lastIndex = at + 1;
    const words = ENTRY.exec(list)?.[0].split("-") ?? [];
    const [first = ""] = words;
    if (root.length > 2 ? stem(first) === root : first === root) entries.push({ at, stems: words.map(stem) });
  }
  return entries;
}

/** The meanings of the word at `index`, and of the phrases that it opens. */
export function sensesAt(stemAt: (index: number) => string, index: number): Sense[] {
  const root = stemAt(index);
  if (root.length < 2) return [];
  let senses = known.get(root);
  if (!senses) {
    senses = entriesOpeningWith("all", root).map(({ at, stems }) => senseAt(at, stems));
    known.set(root, senses);
  }
  return senses.filter((sense) => sense.stems.every((part, offset) => part === stemAt(index + offset)));
}

export function isEveryday(word: string): boolean {
  const root = stem(word);
  if (!everyday.has(root)) everyday.set(root, entriesOpeningWith("everyday", root).length > 0);
  return everyday.get(root) === true;
}
