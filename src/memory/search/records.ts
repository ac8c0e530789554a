import type { Kind, StoredRecord } from "../record.ts";
import { findRecord, visibleRows } from "../records.ts";
import type { Store } from "../store.ts";
import { bestFirst, scoreRows } from "./relevance.ts";
import type { ScoredRow } from "./tally.ts";

/** A row of `records`, and how well it answers a query. */
export interface Ranked {
  row: number;
  score: number;
}

interface Candidate {
  row: number;
  id: string;
  kind: Kind;
  place: string;
  created: string;
  length: number;
}

/** Candidates whose order is refined together, by their length, origin and kind. */
const PAGE = 40;

/** The length, in characters, above which a record is more likely to match by chance. */
const USUAL_LENGTH = 200;

const WEIGHT = { library: 0.8, askedKind: 1.15 };

/** The form of a question hints at the kind of its answer. */
const QUESTIONS: [Kind, RegExp][] = [
  ["decision", /^why\b|\bwhich\b|\bwhat do we use\b/i],
  ["recipe", /^how (?:do|to|can)\b|\bsteps\b/i],
  ["constraint", /^(?:can|may) (?:i|we)\b|\b(?:allowed|ok|okay)\b/i],
  ["preference", /\b(?:should|convention|style|prefer)\b/i],
];

function weightOf({ length, place, kind }: Candidate, askedKind?: Kind): number {
  const origin = place.startsWith("library:") ? WEIGHT.library : 1;
  return Math.min(1, (USUAL_LENGTH / length) ** 0.2) * origin * (kind === askedKind ? WEIGHT.askedKind : 1);
}

/** The records behind scored rows, best first, each read only when it is reached. */
export function* readRows<Row extends Ranked>(
  store: Store,
  rows: Row[],
  kinds?: readonly Kind[],
  askedKind?: Kind,
): Generator<{ scored: Row; weight: number; record: StoredRecord }> {
  const ranked = bestFirst(rows);
  const sql = `select row, id, kind, place, created, length(json ->> 'text') length from records
    where row in (select value from json_each(?1)) and ${visibleRows(store)}
    and (?2 is null or +kind in (select value from json_each(?2)))`;
  const seen = new Set<string>();
  for (let start = 0; start < ranked.length; start += PAGE) {
    const byRow = new Map(ranked.slice(start, start + PAGE).map((entry) => [entry.row, entry]));
    const page = store.db
      .all<Candidate>(sql, JSON.stringify([...byRow.keys()]), kinds ? JSON.stringify(kinds) : null)
      .map((candidate) => {
        const scored = byRow.get(candidate.row) as Row;
        const weight = weightOf(candidate, askedKind);
        return { ...candidate, scored, weight, score: scored.score * weight };
      })
      .sort((a, b) => b.score - a.score || a.length - b.length || (a.created + a.id < b.created + b.id ? 1 : -1));
    for (const { id, scored, weight } of page) {
      const record = !seen.has(id) && seen.add(id) && findRecord(store, id);
      if (record) yield { scored, weight, record };
    }
  }
}

/** The rows that share words, synonyms or a topic with the query. */
export function rankByWords(store: Store, query: string): ScoredRow[] {
  return scoreRows(store, query, "wide");
}

/** The records that answer a query, best first, each with its match from 0 to 1. The best one sets the scale. */
export function* matchRecords(
  store: Store,
  query: string,
  kinds?: readonly Kind[],
  rows: Ranked[] = rankByWords(store, query),
): Generator<{ record: StoredRecord; match: number }> {
  const askedKind = QUESTIONS.find(([, form]) => form.test(query))?.[0];
  let best = 0;
  for (const { record, scored, weight } of readRows(store, rows, kinds, askedKind)) {
    best ||= scored.score * weight;
    // Cubed, so that basis and age decide only between records that match nearly as well.
    yield { record, match: Math.min(1, (scored.score * weight) / best) ** 3 };
  }
}

export function* searchRecords(store: Store, query: string, kinds?: readonly Kind[]): Generator<StoredRecord> {
  for (const { record } of matchRecords(store, query, kinds)) yield record;
}
