// How long the user means their words to hold.

const FOR_THE_MOMENT =
  /\b(?:for now|right now|today|this (?:time|once)|just once|temporar(?:y|ily)|for the moment|for this (?:task|session|pr|branch))\b/;

const FOR_GOOD =
  /\b(?:from now on|going forward|in (?:the )?future,|as a rule|i (?:always|never) want|i(?: always| generally| strongly)? prefer (?!(?:the|this|that|it|option|your|not)\b)\S+ \S|(?:our|team|house) (?:convention|rule|policy) is|(?:whenever|every time) you \w+,|unless i (?:say|ask|tell)\b)|\b(?:no|don'?t|do not)\b.*[,.] ever\b|\b(?:don'?t|do not) ever\b/;

/** An exception, a promise to undo, or another place. "Nothing to do for now" sets no term to what else was said. */
const ONE_OFF =
  /\b(?:(?:just|only) (?:for )?(?:this|today|tonight|once)|(?:today|tonight|this \w+) only|this (?:one time|time|once)|an? one[- ]off|temporarily|temporary(?! \w)|as an exception|(?<!\b(?:no|not|nothing|don'?t)\b[^.]{0,40})for (?:now|today|tonight|the moment|this (?:task|session|pr|branch|one))|(?:i|we)(?:'ll| will) (?:revert|undo|\w+ \w+ back)|back to normal|nothing to do with this|(?:other|another|different|last|old) (?:repo|project|job))\b/;

/** Whether a message says that what it asks or tells is not how things usually are here. */
export function isOneOff(message: string): boolean {
  return ONE_OFF.test(message.toLowerCase());
}

export function isForTheMoment(text: string): boolean {
  return FOR_THE_MOMENT.test(text.toLowerCase());
}

/** Whether it says, unmistakably, that a wish outlasts the task. */
export function isForGood(sentence: string): boolean {
  return FOR_GOOD.test(sentence.toLowerCase());
}
