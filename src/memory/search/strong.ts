import { isClearMatch, mayMatch, RARE_WORD } from "../../text/match.ts";
import type { Kind, StoredRecord } from "../record.ts";
import type { Store } from "../store.ts";
import { readRows } from "./records.ts";
import { scoreRows } from "./relevance.ts";

const MAX_EXAMINED = 12;
/** A match that scores less than this share of the best one is left out. */
const NEAR_BEST = 0.75;

/** The few records that a prompt is clearly about, each with the strength of its match, from 0 to 1. */
export function strongMatches(store: Store, prompt: string, kinds: readonly Kind[]): Map<StoredRecord, number> {
  const rows = scoreRows(store, prompt, "close", RARE_WORD).filter(mayMatch);
  const strong = new Map<StoredRecord, number>();
  let [examined, best] = [0, 0];
  for (const { scored, weight, record } of readRows(store, rows, kinds)) {
    const match = { ...scored, score: scored.score * weight, coverage: scored.coverage * weight };
    if (++examined > MAX_EXAMINED || match.score < best * NEAR_BEST) break;
    if (!isClearMatch(match, prompt, record.text)) continue;
    best ||= match.score;
    strong.set(record, match.score / (match.score + 1));
  }
  return strong;
}
