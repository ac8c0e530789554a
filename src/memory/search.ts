import type { Kind, StoredRecord } from "./record.ts";
import { loadRecords, visibleRows } from "./records.ts";
import type { Store } from "./store.ts";
import { keywords } from "./terms.ts";

const MAX_TERMS = 32;
const MAX_CANDIDATES = 200;

/** Records that share words with the query, best first. Any query is plain text. */
export function searchRecords(store: Store, query: string, kinds?: readonly Kind[]): Generator<StoredRecord> {
  const match = keywords(query)
    .slice(0, MAX_TERMS)
    .map((term) => `"${term}"`)
    .join(" OR ");
  const sql = `select id from record_text join records on row = record_text.rowid
    where record_text match ?1 and ${visibleRows(store)} and (?2 is null or kind in (select value from json_each(?2)))
    order by rank, id limit ${MAX_CANDIDATES}`;
  const rows = match ? store.db.all<{ id: string }>(sql, match, kinds ? JSON.stringify(kinds) : null) : [];
  return loadRecords(
    store,
    rows.map((row) => row.id),
  );
}
