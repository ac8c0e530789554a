import { stem } from "../../text/stem.ts";
import type { Store } from "../store.ts";
import { type Term, termsOf } from "./query.ts";
import { respell } from "./spelling.ts";
import { type ScoredRow, Tally } from "./tally.ts";
import { MARK, REMARK_ROWS } from "./text-index.ts";

/** `close` takes words and their synonyms. `wide` adds related words and slips of the keys, which prove less. */
export type Reach = "close" | "wide";

/** A word in more rows than this cannot single any out, and reading all its matches would slow a hook. */
const MAX_MATCHES = 1_000;

/** Each is a share of what the word itself would earn, were it as rare. */
const WEIGHT = { synonym: 0.8, respelled: 0.7, mainTopic: 0.6, topic: 0.35, adjacent: 0.25, repeated: 0.5 };

/** Rarity is judged as if there were this many more rows, since a small store makes every word look rare. */
const ASSUMED_ROWS = 100;

/** One way for a row to have a term: it holds any of these entries of the index. */
interface Route {
  entries: string[];
  weight: number;
}

function routesByMeaning({ senses }: Term, reach: Reach): Route[] {
  const routes = senses.map(({ group, isExample }) => ({
    entries: isExample ? [MARK.synonym(group)] : [MARK.synonym(group), MARK.example(group)],
    weight: WEIGHT.synonym,
  }));
  if (reach === "close") return routes;
  for (const topic of new Set(senses.flatMap((sense) => sense.topic ?? []))) {
    routes.push({ entries: [MARK.mainTopic(topic)], weight: WEIGHT.mainTopic });
    routes.push({ entries: [MARK.topic(topic)], weight: WEIGHT.topic });
  }
  return routes;
}

/** Two words side by side say more than the two apart, and "health check" is also "healthcheck". */
function pairsOf(terms: Term[]): Route[] {
  const words = terms.filter(({ role }) => role === "word" || role === "everyday");
  return words.slice(1).map((second, index) => {
    const first = words[index] as Term;
    const entries = [`${first.stem} ${second.stem}`, stem(first.text + second.text)];
    return { entries, weight: WEIGHT.adjacent * first.weight };
  });
}

/**
 * The rows of `records` or of `remarks` that have any of a query's terms, in no order. Each term counts once, by its
 * best route and its rarity in that table.
 */
export function scoreRows(
  { db }: Store,
  query: string,
  reach: Reach,
  leastScore = 0,
  table: "records" | "remarks" = "records",
): ScoredRow[] {
  const base = table === "records" ? 0 : REMARK_ROWS;
  const sizes = `select (select count(*) from ${table}) stored, (select max(row) from ${table}) last`;
  const { stored = 0, last = 0 } = db.get<{ stored: number; last: number }>(sizes) ?? {};
  if (stored === 0) return [];
  const rarity = (matches: number[]): number => 1 - Math.log(matches.length || 1) / Math.log(stored + ASSUMED_ROWS);
  const sql = `select json_group_array(rowid - ${base}) rows from (select rowid from record_text
    where record_text match ? and rowid between ${base} and ${base + last} order by rowid desc limit ${MAX_MATCHES})`;
  const having = (entries: string[]): number[] =>
    JSON.parse(db.get<{ rows: string }>(sql, entries.map((entry) => `"${entry}"`).join(" OR "))?.rows ?? "[]");

  const tally = new Tally(last);

  // Several words of a query can lead to one word of a row, which is no more evidence the second time.
  const taken = new Map<string, { matches: number[]; times: number }>();
  const follow = ({ entries, weight }: Route) => {
    const route = taken.get(entries.join()) ?? { matches: having(entries), times: 0 };
    taken.set(entries.join(), route);
    const worth = weight * rarity(route.matches) * WEIGHT.repeated ** route.times;
    return { matches: route.matches, worth, isNew: route.times++ === 0 };
  };

  const terms = termsOf(query);
  let total = 0;
  for (const term of terms) {
    const exact = having([term.stem]);
    const counts = Number(term.role === "word");
    if (term.role !== "phrase") total += term.weight * rarity(exact);
    tally.nextTerm();
    tally.credit(exact, term.weight * rarity(exact), counts, counts);

    const routes = routesByMeaning(term, reach);
    const isUnknown = reach === "wide" && term.role === "word" && exact.length + routes.length === 0;
    const spellings = isUnknown ? respell(db, term.text) : [];
    if (spellings.length > 0) routes.push({ entries: spellings, weight: WEIGHT.respelled });
    for (const { matches, worth, isNew } of routes.map(follow).sort((a, b) => b.worth - a.worth)) {
      tally.credit(matches, term.weight * Math.min(worth, rarity(exact)), isNew ? counts : 0);
    }
  }
  for (const { entries, weight } of pairsOf(terms)) {
    tally.nextTerm();
    tally.credit(having(entries), weight);
  }
  return tally.rowsFrom(leastScore, total);
}

export function bestFirst<Row extends { row: number; score: number }>(rows: Row[]): Row[] {
  return rows.sort((a, b) => b.score - a.score || b.row - a.row);
}
