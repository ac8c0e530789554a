import { keywords } from "../../memory/terms.ts";
import { standingOrdersIn } from "../rules/standing.ts";
import { toolRulesIn } from "../rules/statements.ts";
import { constraintsIn } from "./constraints.ts";
import { isForGood, isForTheMoment } from "./duration.ts";
import { isQuestion, sentencesOf } from "./prose.ts";

/** A longer prompt is a plan or a paste, which belongs to its own task. */
const MAX_PROMPT_CHARACTERS = 800;
const LEAST_KEYWORDS = 2;

/** Signs of a convention or a decision that are too weak to make a record of. "We never get the webhook" is a bug. */
const SETTLED =
  /\b(?:every (?:new|time (?:you|we))|conventions?|(?:our|team|company|house|by) policy|policy(?::| is)|decided|agreed|let's go with|third time|told you)\b|^(?:every time|in future)\b|^(?!(?:please )?(?:add|fix|remove|delete|rename|replace) ).*\beverywhere\b|(?:^|\b(?:we|i|please) )(?:always|never) (?!mind|gets?\b|got\b|s(?:ee|aw)\b|hit\b|receive|forg[eo]t|said\b|asked\b)/;

/** A rule of the speaker's own team, or of someone outside the repository. */
const WHOSE =
  /\b(?:our|all my|we can only|told (?:me|us))\b|^(?!it |this |that )\w+ (?:says|wants|requires|expects)\b/i;
const RULE = /\b(?:must|should|ha(?:s|ve) to|needs?|expects?|requires?|wants?|only|is|are)\b/i;

/** How a request or a report of today's bug opens or reads. Both are out of date once the session has done its work. */
const REQUEST =
  /^(?:(?:ok|okay|yes|no|now|so|then|and|also|but|just|please|great|thanks)\b\W*)*(?:can|could|would|will|let'?s|i (?:want|need|would|'d)|we (?:need|should|want)|please|add|fix|make|create|write|update|change|remove|delete|move|rename|run|try|check|look|read|show|give|tell|use|do|go|implement|refactor|review|commit|push|open|find|investigate|explain|continue|keep|put|set|help|start|test|ensure|plan)\b/i;
const COMPLAINT =
  /\b(?:still|again|currently|broken|bug|fail\w*|wrong|slow|flaky|crash\w*|complain\w*|(?:is|are) (?:down|missing)|i (?:can't|see|get|got|think|guess)|seems?|looks?|maybe|(?:doesn't|does not|isn't|not) work\w*)\b/i;

/**
 * What a prompt tells about the project, as opposed to what it asks for. Most statements in real prompts describe the
 * work at hand, so a prompt counts only if it shows that it means to last or brings knowledge from outside.
 */
export function remarkIn(prompt: string, root: string): string | undefined {
  const mayTell = prompt.length <= MAX_PROMPT_CHARACTERS && !isForTheMoment(prompt);
  const lasts = (text: string): boolean => isForGood(text) || SETTLED.test(text.toLowerCase());
  const isMarked = (text: string): boolean => lasts(text) || (WHOSE.test(text) && RULE.test(text));
  const sentences = mayTell ? sentencesOf(prompt) : [];
  if (!sentences.some(isMarked)) return undefined;
  const statements = sentences.filter((sentence) => {
    if (isQuestion(sentence) || keywords(sentence).length < LEAST_KEYWORDS) return false;
    const isKept = lasts(sentence) || !(REQUEST.test(sentence) || COMPLAINT.test(sentence));
    // These have a life of their own, in which they end or are replaced.
    return (
      isKept && [toolRulesIn(sentence), constraintsIn(sentence, root), standingOrdersIn(sentence)].flat().length === 0
    );
  });
  return statements.some(isMarked) ? statements.join(" ") : undefined;
}
