import type { Kind, StoredRecord } from "./record.ts";
import { findRecord, visibleRows } from "./records.ts";
import type { Store } from "./store.ts";
import { keywords } from "./terms.ts";
import { isEveryday, synonymsOf } from "./vocabulary.ts";

const MAX_QUERY_CHARACTERS = 2_000;
const MAX_TERMS = 40;

/** A word in more records than this cannot single any out, and reading all its matches would slow a hook. */
const MAX_MATCHES_PER_TERM = 1_500;

const WEIGHT = { synonym: 0.65, everyday: 0.35, adjacent: 0.25, library: 0.8 };

/** Rarity is judged as if the store held this many more records, since a small one makes every word look rare. */
const ASSUMED_RECORDS = 100;

/** Candidates whose order is refined by their length. */
const RERANKED = 40;

/** The length, in characters, above which a record is more likely to match by chance. */
const USUAL_LENGTH = 200;

interface Evidence {
  /** The summed weight of the query's words that the record has. A word that only it has weighs 1. */
  score: number;
  /** How many of those words are neither everyday ones nor matched through a synonym. */
  telling: number;
}

export interface Match extends Evidence {
  record: StoredRecord;
  /** The part of the query's weight that the record accounts for. */
  coverage: number;
}

function rowsMatching(store: Store, expression: string): number[] {
  const sql = `select json_group_array(rowid) rows from
    (select rowid from record_text where record_text match ? order by rowid desc limit ${MAX_MATCHES_PER_TERM})`;
  return JSON.parse(store.db.get<{ rows: string }>(sql, expression)?.rows ?? "[]");
}

/** Scores each word of the query once for each record, by the rarest way in which the record has it. */
function gather(store: Store, terms: string[]): { found: Map<number, Evidence>; total: number } {
  const size = (store.db.get<{ n: number }>("select count(*) n from records")?.n ?? 0) + ASSUMED_RECORDS;
  const rarity = (matches: number): number => Math.log(size / Math.max(matches, 1)) / Math.log(size);
  const found = new Map<number, Evidence>();
  const credit = (rows: Iterable<number>, score: number, telling = 0): void => {
    for (const row of rows) {
      const evidence = found.get(row) ?? { score: 0, telling: 0 };
      found.set(row, { score: evidence.score + score, telling: evidence.telling + telling });
    }
  };

  let total = 0;
  terms.forEach((term, index) => {
    const everyday = isEveryday(term);
    const weight = everyday ? WEIGHT.everyday : 1;
    const exact = new Set(rowsMatching(store, `"${term}"`));
    total += weight * rarity(exact.size);
    credit(exact, weight * rarity(exact.size), Number(!everyday));

    const next = terms[index + 1];
    // "sign in" is also "signin", and two words side by side say more than the two apart.
    if (next) credit(rowsMatching(store, `"${term} ${next}" OR "${term}${next}"`), WEIGHT.adjacent * weight);
    const others = synonymsOf(term).filter((word) => !terms.includes(word));
    if (others.length === 0) return;
    const related = rowsMatching(store, others.map((word) => `"${word}"`).join(" OR ")).filter(
      (row) => !exact.has(row),
    );
    credit(related, WEIGHT.synonym * weight * rarity(related.length + exact.size));
  });
  return { found, total };
}

/** Records that share words with the query, best first. Any query is plain text. */
export function* matchRecords(store: Store, query: string, kinds?: readonly Kind[]): Generator<Match> {
  const text = query.slice(0, MAX_QUERY_CHARACTERS);
  const subject = keywords(text);
  // A query of nothing but small words is still a query.
  const terms = (subject.length > 0 ? subject : (text.toLowerCase().match(/[a-z]+/g) ?? [])).slice(0, MAX_TERMS);
  const { found, total } = gather(store, terms);
  const ranked = [...found].sort((a, b) => b[1].score - a[1].score || b[0] - a[0]).map(([row]) => row);

  const sql = `select row, id, place, created, length(json ->> 'text') length from records
    where row in (select value from json_each(?1)) and ${visibleRows(store)}
    and (?2 is null or +kind in (select value from json_each(?2)))`;
  type Candidate = { row: number; id: string; place: string; created: string; length: number };
  const seen = new Set<string>();
  for (let start = 0; start < ranked.length; start += RERANKED) {
    const page = store.db
      .all<Candidate>(sql, JSON.stringify(ranked.slice(start, start + RERANKED)), kinds ? JSON.stringify(kinds) : null)
      .map((candidate) => {
        const { score = 0, telling = 0 } = found.get(candidate.row) ?? {};
        const brevity = Math.min(1, (USUAL_LENGTH / candidate.length) ** 0.2);
        return {
          ...candidate,
          telling,
          score: score * brevity * (candidate.place.startsWith("library:") ? WEIGHT.library : 1),
        };
      })
      .sort((a, b) => b.score - a.score || a.length - b.length || (a.created + a.id < b.created + b.id ? 1 : -1));
    for (const { id, score, telling } of page) {
      const record = !seen.has(id) && seen.add(id) && findRecord(store, id);
      if (record) yield { record, score, telling, coverage: score / total };
    }
  }
}

export function* searchRecords(store: Store, query: string, kinds?: readonly Kind[]): Generator<StoredRecord> {
  for (const { record } of matchRecords(store, query, kinds)) yield record;
}

const STRONG = { score: 1.2, coverage: 0.33, ownShare: 0.4, nearBest: 0.75, examined: 12 };

/** The few records that a prompt is clearly about. Irrelevant memory is worse than none, so most prompts get none. */
export function strongMatches(store: Store, prompt: string, kinds: readonly Kind[]): StoredRecord[] {
  const strong: Match[] = [];
  let examined = 0;
  for (const match of matchRecords(store, prompt, kinds)) {
    if (++examined > STRONG.examined || match.score < (strong[0]?.score ?? 0) * STRONG.nearBest) break;
    // A long prompt is about many things, so it is enough that it holds much of what the record says.
    const isMutual =
      match.coverage >= STRONG.coverage || match.score / keywords(match.record.text).length >= STRONG.ownShare;
    const isWholePrompt = match.coverage >= 0.6 && match.score >= 0.8;
    if (match.telling > 0 && ((match.score >= STRONG.score && isMutual) || isWholePrompt)) strong.push(match);
  }
  return strong.map((match) => match.record);
}
