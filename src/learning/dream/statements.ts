import { oneLine } from "../../project/text.ts";
import { standingOrdersIn } from "../../work/rules/standing.ts";
import { isQuestion, sentencesOf, withoutQuotations } from "../../work/words/prose.ts";
import { correctionsOf } from "../lessons/struggle.ts";
import { visibleText } from "../skills/hazards.ts";
import { type Trajectory, userWordsOf, verdictOf } from "../trajectory.ts";
import { subjectOf } from "../wording.ts";
import type { Finding, MemoryType } from "./finding.ts";

/** Words that make a wish outlast the task. */
const LASTING =
  /\b(?:from now on|going forward|(?:second|third|last) time I|I keep (?:saying|telling)|do (?:that|this|it) everywhere|next time|as a (?:general )?rule|I(?: always| really| much| strongly)? (?:prefer|hate|dislike)|I(?:'d| would) rather|I (?:always|never) want|my preference|(?:our|team|house|project) (?:convention|rule|policy|style)(?: is|:))|(?:^|, )(?:(?:in|for) (?:the )?future|remember(?: that|:))|\bin (?:the )?future[.,!]/i;

/** Standing orders. In a pasted plan or a task's specification, the same words describe that one piece of work. */
const STANDING =
  /(?:^|[,:;-] |\b(?:please|we|you|should|must) )(?:always|never)\b(?! mind)|\b(?:whenever|every time) you\b|(?:^|[,:;.-] |\bhere )we (?:only |no longer |now )?(?:use|don't|do not|keep|name|write|put|prefer)\b|\bin (?:this|our) (?:repo|repository|project|codebase|team),? (?:we|all|every|use)\b|\bI (?:like|want) (?:all|every|my)\b/i;

/** Asks for a piece of work, whatever else it says. */
const REQUEST = /^(?:(?:ok|okay|now|and|also)\W+)?(?:(?:can|could|would) (?:we|you)|let's)\b/i;

/** A correction that states a requirement, as opposed to steering the work at hand. */
const REQUIREMENT =
  /\b(?:must|has to|have to|needs? to be|should (?:always|never|be|have)|expects?|requires?|only accepts?|rejects?|instead of|rather than|no longer|go(?:es)? (?:in|under)|belongs?)\b|, not |^(?:no\W+)?(?:don't|do not|use|stop)\b/i;

const FOR_NOW = /\b(?:for now|this time|just this once|right now|today|yet|for this (?:task|one|change|pr))\b/i;
const ABOUT_SURROUNDINGS =
  /\b(?:this (?:machine|laptop|box|sandbox)|is installed|isn't installed|not installed|on port|lives? (?:in|at|under)|offline|proxy|VPN)\b/i;
const ABOUT_WORK = /\b(?:must|has to|have to|expects?|requires?|only accepts?|rejects?)\b/i;

const LONGEST = { typedPrompt: 1_200, statement: 400 };
const MOST_PER_SESSION = 8;

export function isLasting(sentence: string): boolean {
  return (
    (LASTING.test(sentence) || STANDING.test(sentence) || standingOrdersIn(sentence).length > 0) &&
    !FOR_NOW.test(sentence)
  );
}

function typeOf(sentence: string): MemoryType {
  if (ABOUT_SURROUNDINGS.test(sentence)) return "environment";
  return ABOUT_WORK.test(sentence) && !/\b(?:I|my|me)\b/.test(sentence) ? "task" : "user";
}

/** What the user said that will matter again, in their own words. */
export function statementsOf(trajectory: Trajectory): Finding[] {
  const corrections = correctionsOf(trajectory);
  const said = userWordsOf(trajectory);
  const findings = said.flatMap((event): Finding[] => {
    const isSpecification = event.text.length > LONGEST.typedPrompt || (event === said[0] && verdictOf(trajectory));
    const isCorrection = corrections.includes(event);
    const sentences = sentencesOf(visibleText(event.text));
    const kept = sentences.filter((sentence) => {
      const own = withoutQuotations(sentence);
      if (isQuestion(sentence) || FOR_NOW.test(own) || (REQUEST.test(own) && !/\balways\b/.test(own))) return false;
      return isSpecification ? LASTING.test(own) : isLasting(own) || (event !== said[0] && REQUIREMENT.test(own));
    });
    // A short correction is one thought: its other sentences give the reason, or the right value.
    const whole = sentences.join(" ");
    const isWhole =
      kept.length > 0 && event !== said[0] && whole.length <= LONGEST.statement && kept.filter(isLasting).length <= 1;
    return (isWhole ? [whole] : kept)
      .filter((text) => subjectOf(text).size >= 2)
      .map((text) => {
        const quote = oneLine(text, LONGEST.statement);
        const isFirm = isLasting(text) || (isCorrection && ABOUT_WORK.test(text));
        return {
          ...{ type: typeOf(text), text: quote, quote, origin: "user", inferred: false, tentative: !isFirm },
          ...{ session: trajectory.key, step: event.step, at: event.at },
        };
      });
  });
  return findings.sort((a, b) => Number(a.tentative) - Number(b.tentative)).slice(0, MOST_PER_SESSION);
}
