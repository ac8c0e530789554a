import type { Kind, StoredRecord } from "./record.ts";
import { findRecord, visibleRows } from "./records.ts";
import { type Relevance, rankRows, strongest } from "./relevance.ts";
import type { Store } from "./store.ts";

interface Match extends Relevance {
  record: StoredRecord;
}

interface Candidate {
  row: number;
  id: string;
  place: string;
  created: string;
  length: number;
}

/** Candidates whose order is refined together, by their length and origin. */
const PAGE = 40;

/** The length, in characters, above which a record is more likely to match by chance. */
const USUAL_LENGTH = 200;

const LIBRARY_WEIGHT = 0.8;

function weightOf({ length, place }: Candidate): number {
  return Math.min(1, (USUAL_LENGTH / length) ** 0.2) * (place.startsWith("library:") ? LIBRARY_WEIGHT : 1);
}

/** Records that share words with the query, best first. */
function* matchRecords(store: Store, query: string, kinds?: readonly Kind[]): Generator<Match> {
  const ranked = rankRows(store, { text: "record_text", rows: "records" }, query);
  const sql = `select row, id, place, created, length(json ->> 'text') length from records
    where row in (select value from json_each(?1)) and ${visibleRows(store)}
    and (?2 is null or +kind in (select value from json_each(?2)))`;
  const seen = new Set<string>();
  for (let start = 0; start < ranked.length; start += PAGE) {
    const relevance = new Map(ranked.slice(start, start + PAGE).map((entry) => [entry.row, entry]));
    const page = store.db
      .all<Candidate>(sql, JSON.stringify([...relevance.keys()]), kinds ? JSON.stringify(kinds) : null)
      .map((candidate) => {
        const { score = 0, coverage = 0, telling = 0 } = relevance.get(candidate.row) ?? {};
        return { ...candidate, telling, score: score * weightOf(candidate), coverage: coverage * weightOf(candidate) };
      })
      .sort((a, b) => b.score - a.score || a.length - b.length || (a.created + a.id < b.created + b.id ? 1 : -1));
    for (const { id, score, telling, coverage } of page) {
      const record = !seen.has(id) && seen.add(id) && findRecord(store, id);
      if (record) yield { record, score, telling, coverage };
    }
  }
}

export function* searchRecords(store: Store, query: string, kinds?: readonly Kind[]): Generator<StoredRecord> {
  for (const { record } of matchRecords(store, query, kinds)) yield record;
}

/** The few records that a prompt is clearly about. Most prompts get none. */
export function strongMatches(store: Store, prompt: string, kinds: readonly Kind[]): StoredRecord[] {
  return strongest(matchRecords(store, prompt, kinds), ({ record }) => record.text).map(({ record }) => record);
}
