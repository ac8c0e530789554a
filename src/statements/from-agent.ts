// The proposer for the running agent: `remember` with the user's words as proof.
import { share } from "../memory/curate.ts";
import { type Basis, STATEMENT_KINDS, type StoredRecord } from "../memory/record.ts";
import { getRecord } from "../memory/records.ts";
import { type Remembered, type RememberOptions, readOptions, remember } from "../memory/remember.ts";
import type { Store } from "../memory/store.ts";
import { CarryoverError } from "../project/errors.ts";
import { sentencesOf, withoutQuotations } from "../text/prose.ts";
import { keywords, plainWords } from "../text/terms.ts";
import { NOT_A_ROUTE, selectSessions } from "../work/sessions.ts";
import { isQuoteOf } from "./admit.ts";
import { givesOrder, isException, relaysOrder } from "./plain-orders.ts";
import { propose } from "./propose.ts";
import { type Turn, turnsOf } from "./turns.ts";

const CLAUSE_END = /[,;:](?= )|[，；：、。！？]| [-–—] |[–—]/;

/** A clause is whole without these at its ends. */
const SMALL_WORDS = /^(?:(?:and|but|so|also|then|please|und|aber|bitte) )+|(?: (?:please|thanks|bitte))+$/g;

const MAX_SESSIONS_SEARCHED = 10;

/** The turns of the session at work and of the one before it, the newest first. */
function recentTurns(store: Store): Turn[] {
  const sessions: Turn[][] = [];
  for (const { key, progress } of selectSessions(store, NOT_A_ROUTE, [], MAX_SESSIONS_SEARCHED)) {
    const turns = turnsOf(store, key);
    if (turns.length > 0 && (sessions.push(turns.reverse()) === 2 || progress.ended)) break;
  }
  return sessions.flat();
}

/**
 * The user's own sentences, of which the quote is one or more whole clauses. They are kept in its place, since a clause
 * may mean its opposite without the rest: "never, ever, push to main".
 */
function sentencesAround(quote: string, { text }: Turn): string | undefined {
  const bare = (words: string): string => plainWords(words).replace(SMALL_WORDS, "");
  const wanted = bare(quote);
  // "Yes" could be the proof of anything.
  if (!wanted.includes(" ") || keywords(wanted).length === 0 || !` ${plainWords(text)} `.includes(` ${wanted} `))
    return undefined;
  if (relaysOrder(text) && givesOrder(quote)) return undefined;
  const sentences = sentencesOf(text);
  const clauses = sentences.flatMap((sentence, index) => sentence.split(CLAUSE_END).map((words) => ({ words, index })));
  for (const [start, first] of clauses.entries()) {
    let words = "";
    for (const last of clauses.slice(start)) {
      words += ` ${last.words}`;
      if (!wanted.startsWith(bare(words))) break;
      if (bare(words) !== wanted) continue;
      const before = sentences.slice(0, first.index).join(" ");
      const whole = sentences.slice(first.index, last.index + 1).join(" ");
      const isOwn = plainWords(withoutQuotations(`${before} ${whole}`)).includes(bare(first.words));
      // Lists and emphasis are not in the sentences as they were typed.
      return isOwn ? [whole, quote].find((one) => isQuoteOf(one, text)) : undefined;
    }
  }
  return undefined;
}

function result({ id, file = "", basis, suggested }: StoredRecord, note?: string): Remembered {
  const waits = "It is only suggested. The user decides on it, with `carryover review`.";
  return { id, file, basis, suggested, note: suggested ? waits : note };
}

/** Saves what someone asked to keep. With a `quote` that the user is seen to have typed, it is the user's word. */
export function rememberQuoted(store: Store, options: RememberOptions, basis: Basis, cwd?: string): Remembered {
  const { quote } = options;
  if (!quote?.trim()) return remember(store, options, basis, cwd);
  const withoutQuote = (reason: string): Remembered => {
    const note = `The quote was left out${basis === "user" ? "" : ", so this is a claim"}: ${reason}.`;
    return { ...remember(store, options, basis, cwd), basis, note };
  };
  const { draft, scope, replaced } = readOptions(store, options, "user", cwd);
  if (!STATEMENT_KINDS.includes(draft.kind)) return withoutQuote(`a ${draft.kind} takes none`);
  const [found] = recentTurns(store).flatMap((turn) => {
    const words = sentencesAround(quote, turn);
    return words ? { turn, words } : [];
  });
  if (!found) return withoutQuote("it is not a whole clause that the user typed in this session or the last");

  const { text, when, enforce } = draft;
  const outcome = propose(store, {
    ...{ by: "agent", basis: "user", text, quote: found.words, turn: found.turn, scope, when, enforce },
    ...(replaced ? { operation: "revise", target: replaced.id } : { operation: "add" }),
    kind: draft.kind === "fact" && !options.kind && !replaced ? "preference" : draft.kind,
    paths: draft.paths.map(({ path }) => path),
    sure: true,
    needsReview: scope === "global" || isException(found.words),
  });
  if (outcome.result === "refused") {
    if (outcome.code === "too-long" || outcome.code === "hazard") return withoutQuote(outcome.reason);
    throw new CarryoverError("REFUSED", `It was not saved: ${outcome.reason}.`);
  }
  const { record } = outcome;
  if (record.text !== text) return result(record, `It was already kept, as: ${record.text}`);
  if (record.suggested || record.scope !== "project") return result(record);
  if (!options.scope && plainWords(text).includes(plainWords(quote)))
    return result(record, "Its text is the user's own words, so it stays in this clone until it is shared.");
  share(store, [record.id]);
  return result(getRecord(store, record.id));
}
