import { oneLine } from "../../project/text.ts";
import { isException, plainOrdersIn, relaysOrder } from "../../statements/plain-orders.ts";
import { isQuestion, sentencesOf, withoutQuotations } from "../../work/words/prose.ts";
import { visibleText } from "../skills/hazards.ts";
import { type Trajectory, userWordsOf } from "../trajectory.ts";
import { subjectOf } from "../wording.ts";
import type { Finding, MemoryType } from "./finding.ts";

/** It may be a rule, or may only steer the work at hand. A second session that says the same settles it. */
const REQUIREMENT =
  /\b(?:must|has to|have to|needs? to be|should (?:be|have)|expects?|requires?|only accepts?|instead of|rather than|no longer|go(?:es)? (?:in|under)|belongs?)\b|, not |^(?:no\W+)?(?:don't|do not|use|stop)\b/i;

const ASKS_FOR_WORK = /^(?:\w+, )?(?:(?:can|could|would) (?:we|you)|let's)\b/i;

const ABOUT_SURROUNDINGS =
  /\b(?:this (?:machine|laptop|box|sandbox)|is installed|isn't installed|not installed|on port|lives? (?:in|at|under)|offline|proxy|VPN)\b/i;
const ABOUT_WORK = /\b(?:must|has to|have to|expects?|requires?|only accepts?|rejects?)\b/i;

const LASTING_FORMS = ["remember", "protect", "standing", "choice", "change"];

const LONGEST_STATEMENT = 400;
const MOST_PER_SESSION = 8;

/** The parts of a user's turn that are meant to last, by the same rules as in a live session. */
function standingIn(text: string): string[] {
  return plainOrdersIn(text)
    .filter(
      ({ form, quote, isForTheWork }) =>
        LASTING_FORMS.includes(form) && (form !== "protect" || !isForTheWork || /^never/i.test(quote)),
    )
    .map(({ quote }) => quote);
}

function typeOf(sentence: string): MemoryType {
  if (ABOUT_SURROUNDINGS.test(sentence)) return "environment";
  return ABOUT_WORK.test(sentence) && !/\b(?:I|my|me)\b/.test(sentence) ? "task" : "user";
}

/** What the user said that may matter again, in their own words. */
export function statementsOf(trajectory: Trajectory): Finding[] {
  const findings = userWordsOf(trajectory).flatMap(({ text, step, at }, index): Finding[] => {
    const isRequest = index === 0;
    const words = visibleText(text);
    if (isException(words) || relaysOrder(words)) return [];
    const lasting = standingIn(words);
    const sentences = sentencesOf(words).filter((sentence) => !isQuestion(sentence));
    const whole = sentences.join(" ");
    // A short reply is one thought: its other sentences give the reason, or the right value.
    const isOneThought = !isRequest && whole.length <= LONGEST_STATEMENT && lasting.length <= 1;
    const mayBeRule =
      lasting.length > 0 ||
      sentences.some((sentence) => REQUIREMENT.test(withoutQuotations(sentence)) && !ASKS_FOR_WORK.test(sentence));
    return (isOneThought && mayBeRule ? [whole] : lasting)
      .map((statement) => oneLine(statement, LONGEST_STATEMENT))
      .filter((quote) => subjectOf(quote).size >= 2)
      .map((quote) => ({
        ...{ type: typeOf(quote), text: quote, quote, origin: "user", inferred: false },
        ...{ tentative: lasting.length === 0, session: trajectory.key, step, at },
      }));
  });
  return findings.sort((a, b) => Number(a.tentative) - Number(b.tentative)).slice(0, MOST_PER_SESSION);
}
