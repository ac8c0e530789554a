import { recordsByKeys } from "../../memory/records.ts";
import { bestFirst, scoreRows } from "../../memory/search/relevance.ts";
import type { ScoredRow } from "../../memory/search/tally.ts";
import { areWordsSettled } from "../../memory/settled.ts";
import type { Store } from "../../memory/store.ts";
import { oneLine } from "../../project/text.ts";
import { hasHazard, hazardsOfText } from "../../safety/hazards.ts";
import { sharedCount, stemsOf, subjectOf } from "../../text/likeness.ts";
import { isClearMatch } from "../../text/match.ts";
import { keywords } from "../../text/terms.ts";
import { sentencesOf } from "../../work/words/prose.ts";
import { isQuoteOf } from "../admit.ts";
import { givesOrder, isException, relaysOrder } from "../plain-orders.ts";
import { findRemark, type Remark } from "./table.ts";

/** A remark, and how well it answers a request. */
export type Hit = Remark & ScoredRow;

const MAX = { excerpt: 320, request: 320, offered: 800, examined: 24, pushed: 4 };

/** A session's first request may turn on a single word, since the agent has no bearings yet. */
const AT_OPENING = { score: 0.6, coverage: 0.1 };
const MIN_WORDS_ADDED = { opening: 3, reply: 1 };
const FEW_REMARKS = 8;
const NEAR_BEST = 0.5;

/** Leave to act is given for one occasion, so it must not come back as if it still held. */
const GIVES_LEAVE =
  /^\W*(?:yes|yep|yeah|ok|okay|sure|go ahead)\W*$|\b(?:my permission|feel free|(?:fine|ok|okay) to)\b/i;

/** The layout of a paste that is not marked as one: lines after a colon, indented lines, a log's time or a tag. */
const PASTED = /: *\n\s*[^>`\s]|^(?: {2}|\t)(?![-*] )|^\[?\d{4}-\d\d-\d\d[T ]\d|^<\w/m;

/** From the hits for a text, best first, those that meet a condition on their table. */
function* hitsFor(store: Store, rows: ScoredRow[], where: string, value: string): Generator<Hit> {
  const seen = new Set<string>();
  for (const scored of bestFirst(rows)) {
    const remark = store.db.get<Remark>(`select * from remarks where row = ? and ${where}`, scored.row, value);
    if (remark && !seen.has(remark.id) && seen.add(remark.id)) yield { ...remark, ...scored };
  }
}

/** Words that became a record live and end with it, so they are not quoted beside it, or after it. */
function withoutKeptWords(store: Store, { session, step, at, text }: Remark): string {
  const records = [...recordsByKeys(store, [`said-in:${session}`])].filter(
    ({ suggested, extra }) => !suggested || extra.holds,
  );
  // A record without quotes does not say which words of its turn it came from.
  if (records.some(({ quotes, source }) => !quotes && source?.step === String(step))) return "";
  const quotes = records.flatMap((record) => record.quotes ?? []).filter((quote) => quote.at === at);
  const isKept = (sentence: string): boolean =>
    quotes.some((quote) => isQuoteOf(quote.text, sentence) || isQuoteOf(sentence, quote.text)) ||
    areWordsSettled(store, [sentence], at);
  const sentences = sentencesOf(text);
  return sentences.some(isKept) ? sentences.filter((sentence) => !isKept(sentence)).join(" ") : text;
}

/** All of a short text. Of a long one, the stretch that starts at the sentence nearest to the request. */
function excerptOf(text: string, request: string): string {
  if (text.length <= MAX.excerpt) return oneLine(text, MAX.excerpt);
  const asked = stemsOf(request);
  const sentences = text.split(/(?<=[.!?])\s+|\n+/);
  const shared = sentences.map((sentence) => sharedCount(stemsOf(sentence), asked));
  const best = shared.indexOf(Math.max(...shared));
  return oneLine(`${best > 0 ? "… " : ""}${sentences.slice(best).join(" ")}`, MAX.excerpt);
}

/** The remark as it is quoted for a request; undefined when nothing of it may be. */
function quotable<Found extends Remark>(store: Store, remark: Found, request: string): Found | undefined {
  const text = excerptOf(withoutKeptWords(store, remark), request);
  return text && !hasHazard(hazardsOfText(`${remark.occasion} ${text}`), "secret") ? { ...remark, text } : undefined;
}

/** Nobody approves a remark, so a hook offers none that could do harm, or that passes for an order. */
function mayPush({ basis, text, occasion }: Remark): boolean {
  if (hazardsOfText(`${occasion}\n${text}`).length > 0) return false;
  return basis === "user"
    ? !(isException(text) || GIVES_LEAVE.test(text) || PASTED.test(text) || relaysOrder(text))
    : !givesOrder(text);
}

/** Whether the session has said nothing before this prompt but a greeting. */
function isFirstRequest({ db }: Store, session: string): boolean {
  const sql = "select text from remarks where session = ? and basis = 'user' order by row limit 3";
  const [first, second, third] = db.all<{ text: string }>(sql, session);
  return !second || (!third && !first?.text.includes(" "));
}

/** A question, or a request that was made before, tells nothing. A few words that open a session are a request. */
function tellsMore({ text, turn, basis }: Remark, request: string): boolean {
  const subject = subjectOf(sentencesOf(text).every((sentence) => sentence.endsWith("?")) ? "" : text);
  const added = subject.size - sharedCount(subject, stemsOf(request));
  return added >= (turn === 1 || basis !== "user" ? MIN_WORDS_ADDED.opening : MIN_WORDS_ADDED.reply);
}

/** The remarks that share with a prompt a word which few others have. In a payments project, "payment" singles none out. */
function singledOutBy(store: Store, prompt: string): Set<number> {
  const words = keywords(prompt).filter((word) => subjectOf(word).size > 0);
  const having = words.map((word) => scoreRows(store, word, "close", 0, "remarks"));
  return new Set(having.flatMap((rows) => (rows.length <= FEW_REMARKS ? rows.map(({ row }) => row) : [])));
}

/** What earlier sessions said about a prompt that a hook may offer, the newest first, since it may correct the others. */
export function remarksAbout(store: Store, prompt: string, session = ""): Hit[] {
  // A plan or a paste brings its own knowledge, and shares some word with everything.
  if (prompt.length > MAX.request) return [];
  const isOpening = isFirstRequest(store, session);
  const singledOut = singledOutBy(store, prompt);
  const rows = scoreRows(store, prompt, "close", AT_OPENING.score, "remarks").filter(({ row }) => singledOut.has(row));
  const hits: Hit[] = [];
  let examined = 0;
  for (const hit of hitsFor(store, rows, `offered and length(text) <= ${MAX.offered} and session != ?`, session)) {
    if (++examined > MAX.examined || hit.score < (hits[0]?.score ?? 0) * NEAR_BEST) break;
    const isNear = isOpening && hit.met > 0 && hit.coverage >= AT_OPENING.coverage;
    const isMatch = tellsMore(hit, prompt) && (isNear || isClearMatch(hit, prompt, hit.text));
    const quoted = isMatch && quotable(store, hit, prompt);
    if (quoted && mayPush(hit) && hits.push(quoted) === MAX.pushed) break;
  }
  return hits.sort((a, b) => b.at.localeCompare(a.at));
}

/** For `recall`: the remark with this id, or those that have most of the query, best first. */
export function* remarksWith(store: Store, query: string, asOf = "9"): Generator<Remark> {
  const named = findRemark(store, query.trim());
  const rows = named ? [] : scoreRows(store, query, "close", 0, "remarks").filter(({ coverage }) => coverage > 0.6);
  for (const remark of named ? [named] : hitsFor(store, rows, "at <= ?", asOf)) {
    // A hit through the words around it would not show why it was found.
    if (!named && sharedCount(stemsOf(`${remark.occasion} ${remark.text}`), stemsOf(query)) === 0) continue;
    const quoted = quotable(store, remark, query);
    if (quoted) yield quoted;
  }
}
