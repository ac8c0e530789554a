import { recordsByKeys } from "../../memory/records.ts";
import { bestFirst, scoreRows } from "../../memory/search/relevance.ts";
import type { ScoredRow } from "../../memory/search/tally.ts";
import { areWordsSettled } from "../../memory/settled.ts";
import type { Store } from "../../memory/store.ts";
import { oneLine } from "../../project/text.ts";
import { hasHazard, hazardsOfText } from "../../safety/hazards.ts";
import { ALIKE, likeness, sharedCount, stemsOf, subjectOf } from "../../text/likeness.ts";
import { isClearMatch, mayMatch } from "../../text/match.ts";
import { sentencesIn } from "../../text/phrases.ts";
import { sentencesOf } from "../../text/prose.ts";
import { keywords } from "../../text/terms.ts";
import { referencesIn } from "../../work/references.ts";
import { isQuoteOf } from "../admit.ts";
import { givesOrder, isException, relaysOrder } from "../plain-orders.ts";
import { recordsNear } from "../reconcile.ts";
import { findRemark, type Remark } from "./table.ts";

/** A remark, and how well it answers a request. */
type Hit = Remark & ScoredRow;

/** The words of a remark or a record, as they are quoted. */
export type Said = Pick<Remark, "id" | "at" | "basis" | "text" | "occasion">;

const MAX = { excerpt: 320, request: 320, offered: 800, examined: 24, pushed: 4 };

/** A session's first request may turn on a single word, since the agent has no bearings yet. */
const AT_OPENING = { score: 0.6, coverage: 0.1 };
const MIN_WORDS_ADDED = { opening: 2, reply: 1 };
const FEW_REMARKS = 8;
const NEAR_BEST = 0.5;

/** Among this many remarks, some one shares a rare word with nearly any request by chance. */
const CROWD = { remarks: 50, shortRequest: 110, shortRemark: 200, ownWords: { short: 2, long: 3 } };
const CHANCE = { rareIn: 4, coveragePerRemark: 1 / 24, wordsOfLongRemark: 10 };

/** A number, a name from code or a path. Small talk seldom has one, and an agent could not guess it. */
const HAS_VALUE = /\d|`|\w[_./=-]\w|[A-Z]{2}|[a-z][A-Z]/;

/** How much of a remark a later one must take up to count as a further word on it. */
const LATER_WORD_COVERAGE = 0.15;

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
  const sentences = sentencesIn(text);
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

/** What was meant to last in a session that the reader has read is a record by now, so its remarks need a clear match. */
function wasRead({ db }: Store, session: string): boolean {
  const sql = "select 1 from sessions where key = ? and progress ->> '$.episode.account' is not null";
  return db.get(sql, session) !== undefined;
}

/** A question, or a request that was made before, tells nothing. A few words that open a session are a request. */
function tellsMore({ text, turn, basis }: Remark, request: string): boolean {
  if (sentencesOf(text).every((sentence) => sentence.endsWith("?"))) return false;
  // The same request about another pull request is a routine.
  if (referencesIn(text).length > 0 && sharedCount(subjectOf(text), stemsOf(request)) === subjectOf(text).size)
    return false;
  // A number names no subject, but it is often the very thing that was told.
  const asked = new Set([...stemsOf(request), ...keywords(request)]);
  const told = new Set([...subjectOf(text), ...keywords(text).filter((word) => /^\d\d+$/.test(word))]);
  const added = told.size - sharedCount(told, asked);
  return added >= (turn === 1 || basis !== "user" ? MIN_WORDS_ADDED.opening : MIN_WORDS_ADDED.reply);
}

/** For each word of a prompt that few remarks have, their rows. In a payments project, "payment" singles none out. */
function singledOutBy(store: Store, prompt: string): Set<number>[] {
  const words = keywords(prompt).filter((word) => subjectOf(word).size > 0);
  return words.flatMap((word) => {
    const alike = scoreRows(store, word, "close", 0, "remarks");
    // A rare word may have a common synonym.
    const rows = alike.length <= FEW_REMARKS ? alike : alike.filter(({ telling }) => telling > 0);
    return rows.length <= FEW_REMARKS ? new Set(rows.map(({ row }) => row)) : [];
  });
}

/** The more remarks have a word, the more of the request it must be. One word of a long remark is not its subject. */
function isChance({ row, text, met, coverage }: Hit, singledOut: readonly Set<number>[]): boolean {
  if (HAS_VALUE.test(text)) return false;
  const having = Math.min(...singledOut.filter((rows) => rows.has(row)).map(({ size }) => size));
  const isCommon = having > CHANCE.rareIn && coverage < having * CHANCE.coveragePerRemark;
  return isCommon || (met === 1 && subjectOf(text).size >= CHANCE.wordsOfLongRemark);
}

/** In a crowd, a slight match counts only between two short texts. Otherwise the remark's own words must be the request's. */
function standsOut({ text, occasion }: Hit, prompt: string, isSlight: boolean): boolean {
  const isShort = prompt.length <= CROWD.shortRequest;
  if (isSlight && isShort && text.length <= CROWD.shortRemark) return true;
  const shared = sharedCount(subjectOf(`${occasion} ${text}`), subjectOf(prompt));
  return shared >= CROWD.ownWords[isShort && text.length <= CROWD.shortRemark ? "short" : "long"];
}

/** The first few of these rows that a hook may offer to a session, best first. */
function offeredAmong(
  store: Store,
  rows: ScoredRow[],
  prompt: string,
  session: string,
  fits: (hit: Hit) => boolean,
): Hit[] {
  const hits: Hit[] = [];
  let examined = 0;
  for (const hit of hitsFor(store, rows, `offered and length(text) <= ${MAX.offered} and session != ?`, session)) {
    if (++examined > MAX.examined) break;
    const quoted = fits(hit) && tellsMore(hit, prompt) && quotable(store, hit, prompt);
    if (quoted && mayPush(hit) && hits.push(quoted) === MAX.pushed) break;
  }
  return hits;
}

/** What the user has since said on a remark's subject. It may be a correction, and those seldom name the request. */
function laterWordsOn(store: Store, remark: Remark, prompt: string, session: string): Said[] {
  const rows = scoreRows(store, remark.text, "close", 0, "remarks").filter(
    (row) => mayMatch(row) && row.coverage >= LATER_WORD_COVERAGE,
  );
  const isLater = (hit: Hit): boolean => hit.basis === "user" && hit.at > remark.at && hit.session !== remark.session;
  const records = recordsNear(store, remark.text).flatMap(
    ({ id, created: at = "", basis, text, origin, suggested }) => {
      const isUsers = basis === "user" && origin === "here" && !suggested;
      return isUsers && at > remark.at && likeness(text, remark.text) >= ALIKE.related
        ? { id, at, basis, text: oneLine(text, MAX.excerpt), occasion: "" }
        : [];
    },
  );
  return [...offeredAmong(store, rows, prompt, session, isLater).slice(0, 1), ...records.slice(0, 1)];
}

/** What earlier sessions said about a prompt that a hook may offer: for each subject, best first, its words, newest first. */
export function remarksAbout(store: Store, prompt: string, session = ""): Said[][] {
  // A plan or a paste brings its own knowledge, and shares some word with everything.
  if (prompt.length > MAX.request) return [];
  const isOpening = isFirstRequest(store, session);
  const singledOut = singledOutBy(store, prompt);
  const rows = scoreRows(store, prompt, "close", AT_OPENING.score, "remarks").filter(({ row }) =>
    singledOut.some((rows) => rows.has(row)),
  );
  // A long message shares some word with anything.
  const isNear = ({ met, coverage, text, session: from }: Hit): boolean =>
    isOpening && met > 0 && coverage >= AT_OPENING.coverage && text.length <= MAX.excerpt && !wasRead(store, from);
  const isCrowded = store.db.get("select 1 from remarks limit 1 offset ?", CROWD.remarks) !== undefined;
  const fits = (hit: Hit): boolean =>
    (isNear(hit) || isClearMatch(hit, prompt, hit.text)) &&
    (!isCrowded || standsOut(hit, prompt, isNear(hit) && !isChance(hit, singledOut)));
  const hits = offeredAmong(store, rows, prompt, session, fits);
  const subjects: { first: Hit; words: Said[] }[] = [];
  for (const hit of hits.filter(({ score }) => score >= (hits[0]?.score ?? 0) * NEAR_BEST)) {
    const found = [hit, ...laterWordsOn(store, hit, prompt, session)];
    const same = subjects.find(
      ({ first, words }) =>
        singledOut.some((rows) => rows.has(first.row) && rows.has(hit.row)) ||
        words.some(({ id }) => found.some((one) => one.id === id)),
    );
    if (same) same.words.push(...found.filter(({ id }) => !same.words.some((one) => one.id === id)));
    else subjects.push({ first: hit, words: found });
  }
  return subjects.map(({ words }) => words.sort((a, b) => b.at.localeCompare(a.at)));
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
