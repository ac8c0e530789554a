import { startWorker } from "../../../project/background.ts";
import { messageOf } from "../../../project/errors.ts";
import { count } from "../../../project/text.ts";
import { isCorruption } from "../../database.ts";
import type { Store } from "../../store.ts";
import { type Ranked, rankByWords } from "../records.ts";
import { bestFirst } from "../relevance.ts";
import type { ScoredRow } from "../tally.ts";
import { type Model, modelIn } from "./model.ts";
import { chosenFolder } from "./setting.ts";
import { countUnread, nearnessTo, readRecords, unreadRecords } from "./vectors.ts";

export interface Ranking {
  rows: Ranked[];
  /** Why the model had no part, or only some, although the user chose one. */
  warning?: string;
}

/** New records that a query waits for. A worker reads the rest. */
const MOST_READ_AT_ONCE = 24;

/** What matching words add to nearness. */
const WORDS_WEIGHT = 0.4;

/** Every record is somewhat near any query. One that shares no word with it must be this near to be a result. */
const LEAST_NEARNESS = 0.25;

function combine(byWords: ScoredRow[], nearness: Map<number, number>): Ranked[] {
  const scores = new Map([...nearness].filter(([, near]) => near >= LEAST_NEARNESS));
  for (const { row, score, coverage } of byWords) {
    // A score grows with the query's length and coverage shrinks with it. Their geometric mean does neither much.
    scores.set(row, Math.max(0, nearness.get(row) ?? 0) + WORDS_WEIGHT * Math.sqrt(score * coverage));
  }
  return [...scores].map(([row, score]) => ({ row, score }));
}

function rankWithModel(store: Store, model: Model, query: string, byWords: ScoredRow[]): Ranking {
  const likeliest = bestFirst(byWords)
    .slice(0, MOST_READ_AT_ONCE)
    .map(({ row }) => row);
  const [target] = readRecords(store, model, unreadRecords(store, model, MOST_READ_AT_ONCE, likeliest), [query]);
  const rows = combine(byWords, nearnessTo(store, model, target as Int8Array));
  const unread = countUnread(store, model);
  if (unread === 0) return { rows };
  startWorker(store.project, "vectors");
  return {
    rows,
    warning: `The search model has yet to read ${count(unread, "record")}. Until then only their words match.`,
  };
}

/** Ranks records by their words, and by their meaning if the user has chosen a model. No hook may call this. */
export function rankForRecall(store: Store, query: string): Ranking {
  const byWords = rankByWords(store, query);
  try {
    const folder = chosenFolder();
    return folder ? rankWithModel(store, modelIn(folder), query, byWords) : { rows: byWords };
  } catch (error) {
    if (isCorruption(error)) throw error;
    return { rows: byWords, warning: `Only words were matched. ${messageOf(error)}` };
  }
}
