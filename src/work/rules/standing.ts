import { isQuestion, LONG_PROMPT, sentencesOf, withoutQuotations } from "../words/prose.ts";

const CUE = /always|never|\bever\b|now on|forward|future|prefer|rule|unless|convention|every time|whenever/i;

/** Words by which the user says, unmistakably, that a wish outlasts the task. */
const OUTLASTS =
  /\b(?:from now on|going forward|in (?:the )?future,|as a rule|I (?:always|never) want|I(?: always| generally| strongly)? prefer (?!(?:the|this|that|it|option|your|not)\b)|(?:our|team|house) (?:convention|rule|policy) is|(?:whenever|every time) you \w+,|unless I (?:say|ask|tell)\b)|\b(?:no|don'?t|do not)\b.*[,.] ever\b|\b(?:don'?t|do not) ever\b/i;

/** "Always show the total" specifies the product. These verbs are about how the agent works. */
const STANDING_ORDER =
  /(?:^|[,:;] |\b(?:please|and|you should|you must|we) )(?:always|never) (?:use|run|write|commit|push|merge|rebase|amend|ask|edit|touch|modify|name|prefix|put|prefer|install|import|mock|test|format|document|mention)\b/i;

const PASSING =
  /\b(?:for now|this (?:time|once|task|one|change|pr|case|function|test|file)|today|right now|if|maybe|might|I think)\b/i;

const MOST_PER_PROMPT = 3;

/** The sentences in which a user lays down how things are to be done from now on. */
export function standingOrdersIn(text: string): string[] {
  if (text.length > LONG_PROMPT || !CUE.test(text)) return [];
  // "No emoji. Ever." is one statement.
  return sentencesOf(text.replace(/\. (?=ever[.!])/gi, ", "))
    .filter((sentence) => {
      const own = withoutQuotations(sentence);
      return (OUTLASTS.test(own) || STANDING_ORDER.test(own)) && !PASSING.test(own) && !isQuestion(own);
    })
    .slice(0, MOST_PER_PROMPT);
}

/** Whether the user says that they have changed their mind. */
export function revises(text: string): boolean {
  return /\b(?:actually|instead|no longer|any ?more|changed? (?:of|my) (?:mind|plan)|from now on|scrap that|after all)\b/i.test(
    text,
  );
}
