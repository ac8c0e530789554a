// Words that were said about one push are no leave for the next, so such a habit is told as something to offer.

/** The names of the steps, which people use in most languages. `.push(`, `POST` and `release-notes` are none. */
const OUTWARD_STEP =
  /(?<![\w./-])(?:[Pp]ush|[Pp]ost|[Rr]elease|[Pp]ublish|[Dd]eploy|[Vv]eröffentlich|[Pp]ull request|PR|pr)(?:e?s|en?|ing)?(?![\w(/-])/;

/** Earlier in the clause, these forbid the step or only say when something else is due. */
const NOT_ASKED_FOR = /\b(?:never|not|no|don'?t|without|before|after|when|nie|niemals|nicht|vor)\b/i;

/** Whether a text asks for a push, a post, a release or their like. */
export function actsOutside(text: string): boolean {
  return text
    .replaceAll("’", "'")
    .split(/[,;:]|\.\s/)
    .some((clause) => {
      const step = OUTWARD_STEP.exec(clause);
      return step !== null && !NOT_ASKED_FOR.test(clause.slice(0, step.index));
    });
}
