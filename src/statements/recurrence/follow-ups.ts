// What the user keeps asking for once the agent has answered. It goes by words that recur, so it cannot tell a habit
// from a topic: a person does that, in `review`.
import type { Moment, Quote } from "../../memory/record.ts";
import { count, fingerprint } from "../../project/text.ts";
import { hazardsOfText } from "../../safety/hazards.ts";
import { ERASED } from "../../text/phrases.ts";
import { isInquiry, sentencesOf, withoutQuotations } from "../../text/prose.ts";
import { stem } from "../../text/stem.ts";
import { isStopWord, keywords, plainWords, termsIn } from "../../text/terms.ts";
import { isEveryday } from "../../text/vocabulary/lookup.ts";
import { qualifiersOf } from "../compare.ts";
import { actsOutside } from "../outward.ts";
import { isException, relaysOrder } from "../plain-orders.ts";
import type { Turn } from "../turns.ts";
import { countSessions, MIN_SESSIONS, type PastSession, quoteOf, type Recurring } from "./history.ts";

/** A longer turn is a new request or a paste, and a longer sentence is about its own task. */
const MAX_CHARACTERS = { turn: 500, sentence: 160, text: 260 };
const MAX_LINES = 3;

/** Two words make a phrase when no more than this many others, stop words aside, stand between them. */
const MAX_GAP = 3;

/** These answer the agent or urge it on, and ask for nothing. */
const REPLIES = new Set(
  `yes yeah yep ok okay hmm ah oh lets thanks thank great good sorry maybe continue proceed retry ahead
  ja nein danke weiter mach noch oui non merci si sí gracias да`.split(/\s+/),
);

/** A phrase has to make up this share of a sentence's words for the sentence to be about it. */
const MIN_SHARE = { word: 1 / 3, pair: 1 / 6 };

/** With less weight for each session, a phrase is in sentences that are mostly about other things. */
const MIN_WEIGHT = 0.45;

/** A phrase is a topic when the agent had just used it before more than this share of the asks. */
const MAX_ECHOES = 0.3;

export interface Ask {
  quote: Quote;
  stems: string[];
  /** The stems that can name a subject. */
  telling: Set<string>;
  isOpening: boolean;
  followsEdits: boolean;
  /** The stems of what the agent had just said, in order. */
  heard: string;
  /** A question that wants an answer says less about what should have been done. */
  isInquiry: boolean;
}

interface Phrase {
  id: string;
  stems: string[];
  asks: Ask[];
}

/** A path is one word, its file's name. A quotation is none. */
function wordsOf(text: string): string[] {
  const own = withoutQuotations(text).replace(/(?<!\S)(?:\S*\/)?([^\s/]+)\.[a-z]{1,4}\b/g, (_, name) =>
    plainWords(name).replaceAll(" ", ""),
  );
  return keywords(own).filter((word) => !REPLIES.has(word) && !/^(?:[a-z]|\d+)$/.test(word));
}

function askOf(turn: Turn, sentence: string): Ask {
  const words = wordsOf(sentence);
  // Tests are an everyday word in a search, but they are what people ask for most.
  const telling = new Set(words.filter((word) => !isEveryday(word) || stem(word) === "test").map(stem));
  return {
    quote: quoteOf(turn, sentence),
    stems: [...new Set(words.map(stem))],
    telling,
    isOpening: turn.number === 1,
    followsEdits: turn.edited.length > 0,
    isInquiry: isInquiry(sentence),
    heard: plainWords(
      termsIn(turn.answers ?? "")
        .filter((word) => !isStopWord(word))
        .map(stem)
        .join(" "),
    ),
  };
}

/** The short sentences of a session's short turns. */
export function asksIn({ turns }: PastSession): Ask[] {
  const isShort = ({ text }: Turn): boolean =>
    text.length <= MAX_CHARACTERS.turn && text.trim().split(/\n+/).length <= MAX_LINES;
  // A long number is the mark of a pasted line.
  const isTyped = (sentence: string): boolean => !/\[redacted\]|\d{3}/.test(sentence) && !sentence.includes(ERASED);
  return turns
    .filter((turn) => isShort(turn) && !isException(turn.text) && !relaysOrder(turn.text))
    .flatMap((turn) =>
      sentencesOf(turn.text).flatMap((one) =>
        one.length <= MAX_CHARACTERS.sentence && isTyped(one) ? askOf(turn, one) : [],
      ),
    );
}

function shareOf(stems: readonly string[], ask: Ask): number {
  return stems.length / ask.stems.length;
}

function phrasesIn(asks: readonly Ask[]): Phrase[] {
  const found = new Map<string, Ask[]>();
  for (const ask of asks) {
    for (const [index, first] of ask.stems.entries()) {
      const pairs = ask.stems.slice(index + 1, index + 2 + MAX_GAP).map((second) => [first, second].sort());
      for (const stems of [[first], ...pairs]) {
        const isAboutIt = shareOf(stems, ask) >= (stems.length === 1 ? MIN_SHARE.word : MIN_SHARE.pair);
        if (!isAboutIt || !stems.some((one) => ask.telling.has(one))) continue;
        const key = stems.join(" ");
        if (found.get(key)?.push(ask) === undefined) found.set(key, [ask]);
      }
    }
  }
  return [...found]
    .filter(([, own]) => recurs(own))
    .map(([key, own]) => ({ id: fingerprint(`follow-up ${key}`).slice(0, 10), stems: key.split(" "), asks: own }));
}

function sessionsOf(asks: readonly Ask[]): number {
  return countSessions(asks.map(({ quote }) => quote));
}

/** A session's first words may follow up on the last one's work, but they cannot make a habit by themselves. */
function recurs(asks: readonly Ask[]): boolean {
  return sessionsOf(asks) >= MIN_SESSIONS && sessionsOf(asks.filter(({ isOpening }) => !isOpening)) >= MIN_SESSIONS - 1;
}

/** Each session counts once, by how much of its best sentence the phrase is. */
function weightOf({ stems, asks }: Phrase): number {
  const best = new Map<string, number>();
  for (const ask of asks) {
    const weight = Math.sqrt(shareOf(stems, ask)) * (ask.isInquiry ? 0.7 : 1) * (ask.followsEdits ? 1 : 0.7);
    best.set(ask.quote.session, Math.max(weight, best.get(ask.quote.session) ?? 0));
  }
  return [...best.values()].reduce((sum, weight) => sum + weight, 0);
}

/**
 * A follow-up names what the agent left out. A phrase that the agent has often just used is one of the project's topics,
 * and so is one that the user mostly asks questions about, and a word that is mostly met in other sentences.
 */
function isTopic({ stems, asks }: Phrase, all: readonly Ask[]): boolean {
  const [word = "", second] = stems;
  if (2 * asks.filter((ask) => ask.isInquiry).length >= asks.length) return true;
  if (second === undefined) return 2 * asks.length < all.filter((ask) => ask.stems.includes(word)).length;
  const echoes = ({ heard }: Ask): boolean =>
    [`${word} ${second}`, `${second} ${word}`].some((pair) => ` ${heard} `.includes(` ${pair} `));
  return asks.filter(echoes).length > MAX_ECHOES * asks.filter(({ heard }) => heard).length;
}

/**
 * Takes the heaviest phrase, sets its words aside in its sentences, and goes on with what is left. Phrases that a person
 * has ruled on go first, so that they do not come back as a part of themselves.
 */
function distinctPhrases(phrases: Phrase[], isDecided: (id: string) => boolean): Phrase[] {
  const chosen: Phrase[] = [];
  let left = phrases.map((phrase) => ({ phrase, rank: isDecided(phrase.id) ? Infinity : weightOf(phrase) }));
  while (left.length > 0) {
    const { phrase: best } = left.reduce((a, b) => (b.rank > a.rank ? b : a));
    const taken = new Set(best.asks);
    chosen.push(best);
    left = left.flatMap((entry) => {
      const { phrase, rank } = entry;
      const asks = phrase.asks.filter((ask) => !taken.has(ask));
      if (phrase === best) return [];
      if (asks.length === phrase.asks.length || rank === Infinity) return entry;
      // One sentence may ask for two things, as "commit and update the changelog" does.
      const isAskedApart =
        2 * asks.length > phrase.asks.length || (best.stems.length === 1 && 2 * phrase.asks.length <= taken.size);
      if (isAskedApart && !phrase.stems.some((one) => best.stems.includes(one))) return entry;
      const rest = { ...phrase, asks };
      return recurs(asks) ? { phrase: rest, rank: weightOf(rest) } : [];
    });
  }
  return chosen;
}

/** The first time, when people tend to say what it is for, and the most typical one. */
function wordingsOf({ asks }: Phrase): string[] {
  const uses = (word: string): number => asks.filter(({ stems }) => stems.includes(word)).length;
  const typicality = ({ stems }: Ask): number => stems.reduce((sum, word) => sum + uses(word), 0) / stems.length;
  const typical = asks.reduce((a, b) => (typicality(b) > typicality(a) ? b : a));
  const first = asks.find(({ quote }) => qualifiersOf(quote.text) === qualifiersOf(typical.quote.text)) ?? typical;
  const fits = first.quote.text.length + typical.quote.text.length <= MAX_CHARACTERS.text;
  const addsWords = first.stems.some((word) => !typical.stems.includes(word));
  return [typical, ...(fits && addsWords ? [first] : [])].map(({ quote }) => quote.text);
}

function describe(phrase: Phrase): Recurring {
  const { id, stems, asks } = phrase;
  const wordings = wordingsOf(phrase).map((words) => `"${words}"`);
  const isUsual = (holds: (ask: Ask) => boolean): boolean => 2 * asks.filter(holds).length > asks.length;
  // A commit, and whatever leaves the machine, are the user's to call for.
  const isCommit = ({ quote, telling }: Ask): boolean =>
    stems.filter((one) => telling.has(one)).join() === "commit" && !qualifiersOf(quote.text);
  const isTheirs = isUsual(isCommit) || wordings.some(actsOutside);
  const goesWithCommit = !isTheirs && isUsual((ask) => ask.stems.includes("commit"));
  const when: Moment = goesWithCommit ? "commit" : isTheirs || isUsual((ask) => ask.followsEdits) ? "finish" : "start";
  const sessions = sessionsOf(asks);
  return {
    id,
    text: `${isTheirs ? "Offer this when the work is done" : "Do not wait to be asked this again"}: ${wordings.join(", ")}`,
    when: [when],
    quotes: asks.map(({ quote }) => quote),
    sessions,
    weight: weightOf(phrase),
    why: `You asked for this in ${count(sessions, "session")}.`,
  };
}

export function recurringFollowUps(all: readonly Ask[], isDecided: (id: string) => boolean): Recurring[] {
  const asks = all.filter(({ quote }) => hazardsOfText(quote.text).length === 0);
  const phrases = phrasesIn(asks).filter((phrase) => isDecided(phrase.id) || !isTopic(phrase, asks));
  return distinctPhrases(phrases, isDecided)
    .filter((phrase) => weightOf(phrase) >= MIN_WEIGHT * sessionsOf(phrase.asks))
    .map(describe);
}
