import { isClearMatch, mayMatch, RARE_WORD } from "../../text/match.ts";
import type { Kind, StoredRecord } from "../record.ts";
import { UNREPLACED } from "../records.ts";
import type { Store } from "../store.ts";
import { readRows } from "./records.ts";
import { scoreRows } from "./relevance.ts";
import type { ScoredRow } from "./tally.ts";

const MAX_EXAMINED = 12;
/** A match that scores less than this share of the best one is left out. */
const NEAR_BEST = 0.75;

/** A long prompt shares one word with nearly anything. */
const ON_SUBJECT = { shortPrompt: 400, most: 2 };

/**
 * What the user said for one subject is told at no other moment, and missing it means that they must say it again. So
 * here one rare word in common is enough.
 */
function onSubject(store: Store, rows: ScoredRow[], prompt: string, kinds: readonly Kind[]): [StoredRecord, number][] {
  const sql = `select row from record_keys cross join records using (row)
    where key = 'when:subject' and basis = 'user' and ${UNREPLACED}`;
  const said = new Set(store.db.all<{ row: number }>(sql).map(({ row }) => row));
  const leastWords = prompt.length <= ON_SUBJECT.shortPrompt ? 1 : 2;
  const near = rows.filter(({ row, telling }) => said.has(row) && telling >= leastWords);
  return [...readRows(store, near, kinds)]
    .filter(({ record }) => !record.suggested)
    .slice(0, ON_SUBJECT.most)
    .map(({ record, scored }) => [record, scored.score / (scored.score + 1)]);
}

/** The few records that a prompt is clearly about, each with the strength of its match, from 0 to 1. */
export function strongMatches(store: Store, prompt: string, kinds: readonly Kind[]): Map<StoredRecord, number> {
  const rows = scoreRows(store, prompt, "close", RARE_WORD);
  const strong = new Map<StoredRecord, number>();
  let [examined, best] = [0, 0];
  for (const { scored, weight, record } of readRows(store, rows.filter(mayMatch), kinds)) {
    const match = { ...scored, score: scored.score * weight, coverage: scored.coverage * weight };
    if (++examined > MAX_EXAMINED || match.score < best * NEAR_BEST) break;
    if (!isClearMatch(match, prompt, record.text)) continue;
    best ||= match.score;
    strong.set(record, match.score / (match.score + 1));
  }
  const isNew = ([{ id }]: [StoredRecord, number]): boolean => ![...strong.keys()].some((record) => record.id === id);
  return new Map([...strong, ...onSubject(store, rows, prompt, kinds).filter(isNew)]);
}
