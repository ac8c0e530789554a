import type { Store } from "./store.ts";
import { keywords } from "./terms.ts";
import { isEveryday, synonymsOf } from "./vocabulary.ts";

/** A full-text table, and the table whose rows it indexes. */
export interface Collection {
  text: string;
  rows: string;
}

export interface Relevance {
  /** The summed weight of the query's words that the row has. A word that only it has weighs 1. */
  score: number;
  /** How many of those words are neither everyday ones nor matched through a synonym. */
  telling: number;
  /** The part of the query's whole weight that the score accounts for. */
  coverage: number;
}

const MAX_QUERY_CHARACTERS = 2_000;
const MAX_TERMS = 40;

/** A word in more rows than this cannot single any out, and reading all its matches would slow a hook. */
const MAX_MATCHES_PER_TERM = 1_000;

const WEIGHT = { synonym: 0.65, everyday: 0.35, adjacent: 0.25 };

/** Rarity is judged as if there were this many more rows, since a small store makes every word look rare. */
const ASSUMED_ROWS = 100;

function termsOf(query: string): string[] {
  const text = query.slice(0, MAX_QUERY_CHARACTERS);
  const subject = keywords(text);
  // A query of nothing but small words is still a query.
  return (subject.length > 0 ? subject : (text.toLowerCase().match(/[a-z]+/g) ?? [])).slice(0, MAX_TERMS);
}

/** The rows that share words with a query, best first. Each word counts once, by its rarity. Any query is plain text. */
export function rankRows({ db }: Store, { text, rows }: Collection, query: string): (Relevance & { row: number })[] {
  const stored = db.get<{ n: number }>(`select count(*) n from ${rows}`)?.n ?? 0;
  if (stored === 0) return [];
  const rarity = (matches: number): number => 1 - Math.log(Math.max(matches, 1)) / Math.log(stored + ASSUMED_ROWS);
  const sql = `select json_group_array(rowid) rows from
    (select rowid from ${text} where ${text} match ? order by rowid desc limit ${MAX_MATCHES_PER_TERM})`;
  const having = (phrases: string[]): number[] =>
    JSON.parse(db.get<{ rows: string }>(sql, phrases.map((phrase) => `"${phrase}"`).join(" OR "))?.rows ?? "[]");

  const found = new Map<number, Relevance & { row: number }>();
  const credit = (matches: number[], score: number, telling = 0): void => {
    for (const row of matches) {
      const entry = found.get(row);
      if (entry) {
        entry.score += score;
        entry.telling += telling;
      } else found.set(row, { row, score, telling, coverage: 0 });
    }
  };

  let total = 0;
  termsOf(query).forEach((term, index, terms) => {
    const everyday = isEveryday(term);
    const weight = everyday ? WEIGHT.everyday : 1;
    const exact = having([term]);
    total += weight * rarity(exact.length);
    credit(exact, weight * rarity(exact.length), Number(!everyday));

    const next = terms[index + 1];
    // "sign in" is also "signin", and two words side by side say more than the two apart.
    if (next) credit(having([`${term} ${next}`, term + next]), WEIGHT.adjacent * weight);
    const synonyms = synonymsOf(term).filter((word) => !terms.includes(word));
    if (synonyms.length === 0) return;
    const counted = new Set(exact);
    const related = having(synonyms).filter((row) => !counted.has(row));
    credit(related, WEIGHT.synonym * weight * rarity(related.length + exact.length));
  });
  for (const entry of found.values()) entry.coverage = entry.score / total;
  return [...found.values()].sort((a, b) => b.score - a.score || b.row - a.row);
}

const STRONG = { score: 1.2, coverage: 0.33, ownShare: 0.4, nearBest: 0.75, examined: 12 };

/** The few of the ranked matches that a prompt is clearly about. Irrelevant memory is worse than none. */
export function strongest<Match extends Relevance>(ranked: Iterable<Match>, textOf: (match: Match) => string): Match[] {
  const strong: Match[] = [];
  let examined = 0;
  for (const match of ranked) {
    const { score, coverage, telling } = match;
    if (++examined > STRONG.examined || score < (strong[0]?.score ?? 1) * STRONG.nearBest) break;
    // A long prompt is about many things, so it is enough that it holds much of what the match says.
    const isMutual = coverage >= STRONG.coverage || score / keywords(textOf(match)).length >= STRONG.ownShare;
    const isWholePrompt = coverage >= 0.6;
    if (telling > 0 && ((score >= STRONG.score && isMutual) || isWholePrompt)) strong.push(match);
  }
  return strong;
}
