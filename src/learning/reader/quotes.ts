// A model's quotes are the one part of its answer that code can prove right or wrong, so they also measure the model.
import { join } from "node:path";
import { readText, writeText } from "../../project/files.ts";
import { asNumber, asObject, parseObject } from "../../project/json.ts";
import type { Project } from "../../project/project.ts";
import { isQuoteOf } from "../../statements/admit.ts";
import type { Turn } from "../../statements/turns.ts";

const MAX_QUOTE_WORDS = 300;

/** A capable model misquotes now and then. With this many, and more wrong than right, it cannot tell who is speaking. */
const MIN_MISQUOTES = 3;

export interface FoundQuote {
  turn: Turn;
  /** As the user typed it. */
  quote: string;
}

/** The same words in the same order. A model may move a comma or add quotation marks. */
function asTyped(quote: string, text: string): string | undefined {
  if (isQuoteOf(quote, text)) return quote;
  const words = quote.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  if (words.length < 2 || words.length > MAX_QUOTE_WORDS) return undefined;
  return new RegExp(words.join("[^\\p{L}\\p{M}\\p{N}]{1,10}"), "iu").exec(text)?.[0];
}

/** A model is better at copying words than at numbering them, so the step only chooses among the turns that hold them. */
export function findQuote({ quote, step }: { quote: string; step: number }, turns: Turn[]): FoundQuote | undefined {
  const found = turns.flatMap((turn) => {
    const typed = asTyped(quote, turn.text);
    return typed ? { turn, quote: typed } : [];
  });
  return found.find(({ turn }) => turn.step === step) ?? found[0];
}

/** Adds an answer's quotes to the model's tally in this clone, and says whether its readings can be relied on. */
export function tallyQuotes({ localDir }: Project, model: string, quotes: (FoundQuote | undefined)[]): boolean {
  const file = join(localDir, "learning", "quotes.json");
  const tallies = parseObject(readText(file) ?? "") ?? {};
  const before = asObject(tallies[model]);
  const found = quotes.filter(Boolean).length;
  const right = (asNumber(before.right) ?? 0) + found;
  const wrong = (asNumber(before.wrong) ?? 0) + quotes.length - found;
  if (quotes.length > 0) writeText(file, JSON.stringify({ ...tallies, [model]: { right, wrong } }));
  return wrong < MIN_MISQUOTES || wrong <= right;
}
