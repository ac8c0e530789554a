import { oneLine } from "../../project/text.ts";
import { keywords } from "../../text/terms.ts";
import { standingOrdersIn } from "../rules/standing.ts";
import { toolRulesIn } from "../rules/statements.ts";
import { constraintsIn } from "./constraints.ts";
import { isForGood, isForTheMoment, isOneOff } from "./duration.ts";
import { givesLeave } from "./leave.ts";
import { moodOf } from "./mood.ts";
import { isPaste } from "./pasted.ts";
import { isQuestion, sentencesOf } from "./prose.ts";

export const LONGEST_REMARK = 320;
const LEAST_KEYWORDS = 2;

/** Signs of a convention or a decision that are too weak to make a record of. "We never get the webhook" is a bug. */
const SETTLED =
  /\b(?:every (?:new|time (?:you|we))|conventions?|(?:our|team|company|house|by) policy|policy(?::| is)|decided|agreed|let's go with|third time|told you)\b|^(?:every time|in future)\b|^(?!(?:please )?(?:add|fix|remove|delete|rename|replace) ).*\beverywhere\b|(?:^|\b(?:we|i|please) )(?:always|never) (?!mind|gets?\b|got\b|s(?:ee|aw)\b|hit\b|receive|forg[eo]t|said\b|asked\b)/;

/** A rule of the speaker's own team, or of someone outside the repository. */
const WHOSE =
  /\b(?:our|all my|we can only|told (?:me|us))\b|^(?!it |this |that )\w+ (?:says|wants|requires|expects)\b/i;
const RULE = /\b(?:must|should|ha(?:s|ve) to|needs?|expects?|requires?|wants?|only|is|are)\b/i;

/** These become records, which have a life of their own: they end, or are replaced. */
export function isRule(sentence: string, root: string): boolean {
  return [toolRulesIn(sentence), constraintsIn(sentence, root), standingOrdersIn(sentence)].flat().length > 0;
}

/** The statements of a prompt which says that it means to last, or whose rule it brings from outside. */
export function lastingIn(prompt: string, root: string): string | undefined {
  const lasts = (text: string): boolean => isForGood(text) || SETTLED.test(text.toLowerCase());
  const isMarked = (text: string): boolean => lasts(text) || (WHOSE.test(text) && RULE.test(text));
  const sentences = isPaste(prompt) ? [] : sentencesOf(prompt).filter((sentence) => !isQuestion(sentence));
  if (!sentences.some(isMarked) || isForTheMoment(prompt) || isOneOff(prompt)) return undefined;
  const statements = sentences.filter((sentence) => {
    if (givesLeave(sentence) || keywords(sentence).length < LEAST_KEYWORDS) return false;
    return (lasts(sentence) || moodOf(sentence) === "statement") && !isRule(sentence, root);
  });
  return statements.some(isMarked) ? oneLine(statements.join(" "), LONGEST_REMARK) : undefined;
}
