import { visibleRows } from "../../records.ts";
import type { Store } from "../../store.ts";
import { encode, type Model } from "./model.ts";

/** A record that the model has not read. Records that say the same share one vector. */
interface Unread {
  twin: string;
  text: string;
}

/** The model takes about a second to start, and a few more for this many records. */
const BATCH = 200;

const unreadRows = (store: Store): string => `from records where ${visibleRows(store)}
  and not exists (select 1 from record_vectors where record_vectors.twin = records.twin and model = ?1)`;

export function countUnread(store: Store, model: Model): number {
  return store.db.get<{ n: number }>(`select count(distinct twin) n ${unreadRows(store)}`, model.key)?.n ?? 0;
}

/** The newest unread records, after any that are among `firstRows`. */
export function unreadRecords(store: Store, model: Model, most = -1, firstRows: number[] = []): Unread[] {
  const sql = `select twin, json ->> 'text' text ${unreadRows(store)} group by twin
    order by max(row in (select value from json_each(?2))) desc, max(created) desc limit ${most}`;
  return store.db.all(sql, model.key, JSON.stringify(firstRows));
}

/** Encodes records and keeps their vectors. Returns those of `queries`, which share the model's start and are not kept. */
export function readRecords({ db }: Store, model: Model, records: Unread[], queries: string[] = []): Int8Array[] {
  const vectors = encode(model, [...records.map(({ text }) => text), ...queries]);
  if (records.length === 0) return vectors;
  db.transaction(() => {
    for (const [index, { twin }] of records.entries()) {
      const bytes = new Uint8Array((vectors[index] as Int8Array).buffer);
      db.run("replace into record_vectors values (?, ?, ?)", twin, model.key, bytes);
    }
    db.exec(DROP_ORPHANED_VECTORS);
  });
  return vectors.slice(records.length);
}

export const DROP_ORPHANED_VECTORS =
  "delete from record_vectors where not exists (select 1 from records where records.twin = record_vectors.twin)";

/** Has the model read every record. `onProgress` is told how many are left before each batch. */
export function readAllRecords(store: Store, model: Model, onProgress?: (left: number) => void): void {
  const unread = unreadRecords(store, model);
  while (unread.length > 0) {
    onProgress?.(unread.length);
    readRecords(store, model, unread.splice(0, BATCH));
  }
}

function cosine(a: Int8Array, b: Int8Array): number {
  let [product, aSquared, bSquared] = [0, 0, 0];
  for (let index = 0; index < a.length; index++) {
    const x = a[index] as number;
    const y = b[index] as number;
    product += x * y;
    aSquared += x * x;
    bSquared += y * y;
  }
  return product / (Math.sqrt(aSquared * bSquared) || 1);
}

/** How near each row of `records` is to a vector, from -1 to 1. */
export function nearnessTo(store: Store, model: Model, target: Int8Array): Map<number, number> {
  const sql = "select row, vector from record_vectors join records using (twin) where model = ?";
  const rows = store.db.all<{ row: number; vector: Uint8Array }>(sql, model.key);
  return new Map(rows.map(({ row, vector }) => [row, cosine(target, new Int8Array(vector))]));
}
