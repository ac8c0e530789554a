import { keywords } from "../terms.ts";
import type { Enough } from "./relevance.ts";
import type { Relevance } from "./tally.ts";

const STRONG = { score: 1.2, met: 2, coverage: 0.36, wholePrompt: 0.7, ownShare: 0.5, nearBest: 0.75, examined: 12 };

/** No match below both of these is strong. */
export const LEAST_STRONG: Enough = { score: STRONG.score, coverage: STRONG.wholePrompt };

function isWholePrompt({ telling, coverage }: Relevance): boolean {
  return telling > 0 && coverage >= STRONG.wholePrompt;
}

/** Whether a match can be strong, judged without reading it. One shared word is chance, unless it is all that is asked. */
export function mayBeStrong(match: Relevance): boolean {
  return (match.met >= STRONG.met && match.score >= STRONG.score) || isWholePrompt(match);
}

/** The few of the ranked matches that a prompt is clearly about. Irrelevant memory is worse than none. */
export function strongest<Match extends Relevance>(ranked: Iterable<Match>, textOf: (match: Match) => string): Match[] {
  const strong: Match[] = [];
  let examined = 0;
  for (const match of ranked) {
    if (++examined > STRONG.examined || match.score < (strong[0]?.score ?? 0) * STRONG.nearBest) break;
    // A long prompt is about many things, so it is enough that it holds much of what the match says.
    const holdsMuch = (): boolean => match.telling / keywords(textOf(match)).length >= STRONG.ownShare;
    if (mayBeStrong(match) && (match.coverage >= STRONG.coverage || holdsMuch())) strong.push(match);
  }
  return strong;
}
