import { posix } from "node:path";
import { toSlashes } from "../project/paths.ts";
import { stem } from "../text/stem.ts";
import { indexText, keywords } from "../text/terms.ts";

/** Further uses of a word barely move its score, and would only swell the index. */
const MOST_REPEATS = 6;
/** Anything longer is data, such as a hash or a key. */
const LONGEST_WORD = 48;
/** Only the start of a long query is read. */
const QUERY_CHARACTERS = 2_000;

function wordsOf(text: string): string[] {
  return text.match(/[\w\u00c0-\u1fff\u3040-\ud7ff]+/g) ?? [];
}

/** Text as the map's index takes it: `parse_config` and `parseConfig` are both `parseconfig`, `parse` and `config`. */
export function documentTerms(text: string): string {
  const counts = new Map<string, number>();
  for (const word of wordsOf(text)) counts.set(word, (counts.get(word) ?? 0) + 1);
  let terms = "";
  for (const [word, times] of counts) {
    if (word.length < 2 || word.length > LONGEST_WORD || /^\d+$/.test(word)) continue;
    const joined = /[^_]_+[^_]/.test(word) ? `${word.replaceAll("_", "").toLowerCase()} ` : "";
    terms += `${joined}${indexText(word)} `.repeat(Math.min(times, MOST_REPEATS));
  }
  return terms;
}

/** A name of several words, such as `retryCount`, is seldom anyone else's. */
export function isCompound(name: string): boolean {
  return /[a-z\d][A-Z]|[^_]_[^_]/.test(name);
}

export function writtenWords(query: string): string[] {
  return wordsOf(query.slice(0, QUERY_CHARACTERS));
}

/** Returns a function that says whether the query spells out a path, in whole or by its end. */
export function spellsOut(query: string): (path: string) => boolean {
  const written = toSlashes(query)
    .split(/[\s"'`(),:;]+/, 500)
    .map((word) => word.replace(/^@?(?:\.\/)?|[.?!]$/g, ""))
    .filter((word) => posix.extname(word));
  return (path) => written.some((word) => `/${path}`.endsWith(`/${word}`) || word.endsWith(`/${path}`));
}

export function queryWords(query: string, most: number): string[] {
  return keywords(query.slice(0, QUERY_CHARACTERS)).slice(0, most);
}

/** What to look for: a query's first words, and neighbours joined, since "retry count" may be `retryCount`. */
export function queryTerms(query: string, mostWords: number): string[] {
  const words = queryWords(query, mostWords);
  const asWritten = writtenWords(query);
  const written = asWritten.map((word) => word.toLowerCase().replaceAll("_", ""));
  const snakeCase = asWritten.flatMap((word, index) => (word.includes("_") && written[index]) || []);
  const pairs = written.slice(1).flatMap((word, index) => {
    const before = written[index] as string;
    return words.includes(before) && words.includes(word) ? before + word : [];
  });
  return [...new Set([...words, ...[...snakeCase, ...pairs].slice(0, mostWords)])];
}

/** Returns a function that says how well a name fits the terms: the more of its parts they hold, the higher. */
export function nameMatcher(terms: readonly string[]): (name: string) => number {
  const stems = new Set(terms.map(stem));
  return (name) => {
    const parts = [...new Set(documentTerms(name).trim().split(" "))];
    const matched = parts.filter((part) => stems.has(stem(part))).length;
    return (matched * matched) / parts.length;
  };
}
