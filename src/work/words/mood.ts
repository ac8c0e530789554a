// What a sentence does, judged by its small words. Those are few and the same for everyone, as phrases are not.
import { isQuestion } from "./prose.ts";

const wordSet = (list: string): Set<string> => new Set(list.split(/\s+/));

const FILLERS = wordSet(`ok okay yes yeah yep no nope now so then and also but just please pls great good thanks hmm hm
  ah oh well actually anyway first next maybe sorry alright perfect cool nice wait`);

const VERBS =
  wordSet(`add fix make create write update change remove delete move rename run try check look read show give
  tell use do go implement refactor review commit push open find investigate explain continue keep put set help start test
  ensure plan draft sketch list print summarise summarize build generate execute merge revert install get take see
  describe display replace include apply follow verify compare analyze analyse proceed stop drop handle mention consider
  think suggest propose search send copy clean bring spin address resolve rerun redo undo finish close switch`);

/** Any other verb shows itself by its object: "tail the log", "merge it". */
const TAKES_OBJECT =
  /^(?!(?:for|in|on|at|of|to|by|from|with|if|when|since|because|as|all|both|only|not|after|before|fyi|btw|\w+(?:ly|ed|s))\b)[a-z]+ (?:(?:out|up) )?(?:the|a|an|it|them|me|my)\b/;

const ASKS = /^(?:(?:can|could|would|will) (?:you|u)|you (?:can|should|need))\b/;

/** What is to be built next. Once it is built, the code says it better. */
const PROPOSES =
  /\b(?:(?:can|could|should|shall) we|let'?s(?! go with| stick| say)|we (?:should|could|need to|want to|might)|i(?:'d like| would like| want| need) to|(?:it|this|that) should)\b/;
const OPENS_QUESTION =
  /^(?:(?:do|can|could|should|would|will|have|don'?t|isn'?t) (?:we|you|i|it|this|that)|any|anything|when (?:do|does|is))\b|\bi(?:'m)? wonder/;

/** It speaks of how things stand at this moment, or of what the speaker is unsure of. */
const PASSING =
  /\b(?:still|again|currently|at the moment|broken|bugs?|fail(?:s|ed|ing)|wrong|slow|flaky|crash\w*|(?:is|are) (?:down|missing|empty)|i (?:just |also |don't |can't |cannot )?(?:see|saw|get|got|think|thought|guess|feel|noticed?|tried|ran|did|mean)|seems?|looks|maybe|probably|might|not sure|(?:doesn't|does not|isn't|not) work\w*|never mind|you (?:said|wrote|did|think)|above|(?:when|if) i|(?:the|an|this) (?:issue|problem|question)|i(?:'m| am) \w+ing|i've \w+ed)\b/;

export type Mood = "question" | "proposal" | "request" | "report" | "statement";

export function moodOf(sentence: string): Mood {
  const words = sentence.toLowerCase().split(/[\s,:]+/, 12);
  const start = words.findIndex((word) => !FILLERS.has(word.replace(/\W+$/, "")));
  const opening = words.slice(Math.max(0, start)).join(" ");
  if (PROPOSES.test(sentence.toLowerCase())) return "proposal";
  const opensQuestion = isQuestion(opening) || OPENS_QUESTION.test(opening);
  const isImperative = VERBS.has(words[start] ?? "") || TAKES_OBJECT.test(opening);
  if (ASKS.test(opening) || (isImperative && !opensQuestion)) return "request";
  if (opensQuestion || isQuestion(sentence)) return "question";
  return PASSING.test(sentence.toLowerCase()) ? "report" : "statement";
}
