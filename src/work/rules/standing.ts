import { isForGood, isForTheMoment } from "../words/duration.ts";
import { isQuestion, LONG_PROMPT, sentencesOf, withoutQuotations } from "../words/prose.ts";

const CUE = /always|never|\bever\b|now on|forward|future|prefer|rule|unless|convention|every time|whenever/i;

/** "Always show the total" specifies the product. These verbs are about how the agent works. */
const STANDING_ORDER =
  /(?:^|[,:;] |\b(?:please|and|you should|you must|we) )(?:always|never) (?:use|run|write|commit|push|merge|rebase|amend|ask|edit|touch|modify|name|prefix|put|prefer|install|import|mock|test|format|document|mention)\b/i;

/** In "the form should validate, and always ask first", the order is to the form. */
const SPECIFIES = /^(?!we |you |i ).*\b(?:should|must)\b.*\band (?:always|never)\b/i;

const NARROW_OR_UNSURE = /\b(?:this (?:task|one|change|pr|case|function|test|file)|if|maybe|might|I think)\b/i;

const MOST_PER_PROMPT = 3;

/** The sentences in which a user lays down how things are to be done from now on. */
export function standingOrdersIn(text: string): string[] {
  if (text.length > LONG_PROMPT || !CUE.test(text)) return [];
  // "No emoji. Ever." is one statement.
  return sentencesOf(text.replace(/\. (?=ever[.!])/gi, ", "))
    .filter((sentence) => {
      const own = withoutQuotations(sentence);
      const isOrder = isForGood(own) || (STANDING_ORDER.test(own) && !SPECIFIES.test(own));
      return isOrder && !isForTheMoment(own) && !NARROW_OR_UNSURE.test(own) && !isQuestion(own);
    })
    .slice(0, MOST_PER_PROMPT);
}

/** Whether the user says that they have changed their mind. */
export function revises(text: string): boolean {
  return /\b(?:actually|instead|no longer|any ?more|changed? (?:of|my) (?:mind|plan)|from now on|scrap that|after all)\b/i.test(
    text,
  );
}
