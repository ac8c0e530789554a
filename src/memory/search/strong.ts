import { keywords } from "../../text/terms.ts";
import type { Kind, StoredRecord } from "../record.ts";
import type { Store } from "../store.ts";
import { readRows } from "./records.ts";
import { scoreRows } from "./relevance.ts";
import type { Relevance } from "./tally.ts";

const STRONG = { score: 1.2, met: 2, coverage: 0.45, ownShare: 0.5, nearBest: 0.75, examined: 12 };

/** What one word scores when at most one other record has it. */
const RARE_WORD = 0.85;

/** A capital in the middle of a sentence, or a word set as code. */
const NAME = /(?<=[\w,] )[A-Z]\w+|(?<=`)\w+(?=`)/g;

/** One shared word is chance. */
function sharesWords({ score, met }: Relevance): boolean {
  return met >= STRONG.met && score >= STRONG.score;
}

function turnsOnRareWord({ score, telling, coverage }: Relevance): boolean {
  return telling > 0 && score >= RARE_WORD && coverage >= STRONG.coverage;
}

/** A name is no chance: "Should we move to MongoDB?" must hear that MongoDB was turned down. */
function sharesName(prompt: string, { text }: StoredRecord): boolean {
  const words = keywords(prompt);
  return text.match(NAME)?.some((name) => words.includes(name.toLowerCase())) ?? false;
}

/** A long prompt is about many things, so it is enough that it holds much of what the record says. */
function isMutual({ coverage, telling }: Relevance, { text }: StoredRecord): boolean {
  return coverage >= STRONG.coverage || telling / keywords(text).length >= STRONG.ownShare;
}

/** The few records that a prompt is clearly about. Most prompts get none: irrelevant memory is worse than none. */
export function strongMatches(store: Store, prompt: string, kinds: readonly Kind[]): StoredRecord[] {
  const rows = scoreRows(store, prompt, "close", RARE_WORD).filter((row) => sharesWords(row) || turnsOnRareWord(row));
  const strong: StoredRecord[] = [];
  let [examined, best] = [0, 0];
  for (const { scored, weight, record } of readRows(store, rows, kinds)) {
    const match = { ...scored, score: scored.score * weight, coverage: scored.coverage * weight };
    if (++examined > STRONG.examined || match.score < best * STRONG.nearBest) break;
    const isNamed = turnsOnRareWord(match) && sharesName(prompt, record);
    if (!isNamed && !(sharesWords(match) && isMutual(match, record))) continue;
    best ||= match.score;
    strong.push(record);
  }
  return strong;
}
