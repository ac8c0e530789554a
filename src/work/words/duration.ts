// How long the user means their words to hold.

const FOR_THE_MOMENT =
  /\b(?:for now|right now|today|this (?:time|once)|just once|temporar(?:y|ily)|for the moment|for this (?:task|session|pr|branch))\b/;

const FOR_GOOD =
  /\b(?:from now on|going forward|in (?:the )?future,|as a rule|i (?:always|never) want|i(?: always| generally| strongly)? prefer (?!(?:the|this|that|it|option|your|not)\b)\S+ \S|(?:our|team|house) (?:convention|rule|policy) is|(?:whenever|every time) you \w+,|unless i (?:say|ask|tell)\b)|\b(?:no|don'?t|do not)\b.*[,.] ever\b|\b(?:don'?t|do not) ever\b/;

export function isForTheMoment(text: string): boolean {
  return FOR_THE_MOMENT.test(text.toLowerCase());
}

/** Whether it says, unmistakably, that a wish outlasts the task. */
export function isForGood(sentence: string): boolean {
  return FOR_GOOD.test(sentence.toLowerCase());
}
