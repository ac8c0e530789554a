import type { Database } from "../../project/sqlite.ts";
import { stem } from "../../text/stem.ts";

/** Short words are one slip away from too many others. */
const SHORTEST = { word: 5, half: 3 };
const LONGEST_WORD = 30;
const LONGEST_ENDING = 4;

/** Whether a letter added, dropped, changed or swapped with the next is all that tells two words apart. */
function isOneSlipApart(a: string, b: string): boolean {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const agreeAfter = (inA: number, inB: number): boolean => a.slice(at + inA) === b.slice(at + inB);
  const isSwap = a[at] === b[at + 1] && a[at + 1] === b[at];
  return agreeAfter(1, 0) || agreeAfter(0, 1) || agreeAfter(1, 1) || (isSwap && agreeAfter(2, 2));
}

function mayMean(word: string, indexed: string): boolean {
  if (indexed.length < SHORTEST.word) return false;
  if (indexed.startsWith(word) || isOneSlipApart(stem(word), indexed)) return true;
  // A slip in the ending keeps the stemmer from taking it off.
  return indexed.length > SHORTEST.word && word.startsWith(indexed) && word.length - indexed.length <= LONGEST_ENDING;
}

/** What an unknown word may stand for in the index: it may be mistyped, cut short, or two words run together. */
export function respell(db: Database, word: string): string[] {
  if (word.length < SHORTEST.word || word.length > LONGEST_WORD || !/^[a-z]+$/.test(word)) return [];
  db.exec("create virtual table if not exists temp.record_words using fts5vocab(main, record_text, row)");
  const sql = "select json_group_array(term) words from temp.record_words where term >= ?1 and term < ?1 || '{'";
  const indexed: string[] = JSON.parse(db.get<{ words: string }>(sql, word.charAt(0))?.words ?? "[]");
  const halves: string[] = [];
  for (let cut = SHORTEST.half; cut <= word.length - SHORTEST.half; cut++) {
    const first = stem(word.slice(0, cut));
    if (indexed.includes(first)) halves.push(`${first} ${stem(word.slice(cut))}`);
  }
  return [...indexed.filter((other) => mayMean(word, other)), ...halves];
}
