// What a user's message tells, as opposed to what it asks for.
import { oneLine } from "../../project/text.ts";
import { stemsOf, subjectOf } from "../words/goal.ts";
import { asksLeave, givesLeave } from "../words/leave.ts";
import { type Mood, moodOf } from "../words/mood.ts";
import { isPaste, quotationIn } from "../words/pasted.ts";
import { sentencesOf } from "../words/prose.ts";
import { isRule, LONGEST_REMARK } from "../words/remarks.ts";
import type { Found } from "./table.ts";
import type { Exchange, Turn } from "./turn.ts";

const MOST_CHARACTERS = { reply: 280, question: 200 };

/** The share of a statement's words that must be new to the project. */
const LEAST_NEW = 0.2;

const ASSENT = /^\W*(?:yes|yep|yeah|ok|okay|agreed?|fine|sure|right|good|great|perfect|sounds|deal|go with)\b/i;

/** A question that asks leave to act is spent once the agent has acted. */
const OFFER = /\b(?:me to|(?:shall|should|can) I)\b/i;

/** People outside the conversation, of whom the code knows nothing. */
const OUTSIDER = /\b(?:ours?|they|theirs?)\b/i;

/** A number, a code, a flag, an address or an affix. */
const VALUE = /\d\d|\d[a-z]|[a-z]\d|^[A-Z]{3}|[_@=#~[(]|^[/.-]|[/-]$|\w[.:]\w|\/.*[/*<]/;
const NAME_IN_CODE = /[a-z][A-Z]|\.(?:[jt]sx?|go|py|rs|rb|java|md|json)$/;

function valuesIn(text: string): string[] {
  return text
    .split(" ")
    .map((word) => word.replace(/^[("'`]+|[.,;:!?)"'`]{1,4}$/g, ""))
    .filter((word) => VALUE.test(word) && !NAME_IN_CODE.test(word));
}

/** A fact may ride on a request or a complaint: "sending failed, the gateway stops at 2048 KB". */
function carriesFact(sentence: string, bringsValue: (text: string) => boolean): boolean {
  const [, ...clauses] = sentence.split(/[,:] | [-–—] | (?:but|because|since) /);
  const states = (clause: string): boolean => moodOf(clause) === "statement" && subjectOf(clause).length > 2;
  return (OUTSIDER.test(sentence) ? [sentence] : clauses.filter(states)).some(bringsValue);
}

/** Whether the user answers a question or accepts a proposal, so that their words need the agent's beside them. */
function isAnswer({ request, steps }: Turn, { reply, hasRead }: Exchange): boolean {
  if (hasRead || reply.length > MOST_CHARACTERS.question) return false;
  const isSpent = steps > 0 && OFFER.test(reply);
  return reply.endsWith("?") ? !isSpent : steps === 0 && ASSENT.test(request) && subjectOf(reply).length >= 2;
}

/** `unheard` picks the words that no earlier turn has used. */
export function toldIn(turn: Turn, root: string, unheard: (words: string[]) => string[]): Found | undefined {
  const { request, before, isRefusal } = turn;
  const isLeave = before?.reply.endsWith("?") && ASSENT.test(request) && asksLeave(before.reply);
  if (isLeave || isPaste(request)) return undefined;
  const newIn = (text: string): string[] => unheard(subjectOf(text));
  const bringsValue = (text: string): boolean => newIn(valuesIn(text).join(" ")).length > 0;
  const dictates = (text: string): boolean => {
    const words = newIn(text);
    return words.length > 0 && stemsOf(turn.written).some((word) => words.includes(word));
  };

  const sentences = sentencesOf(request)
    .filter((text) => !isRule(text, root) && !givesLeave(text))
    .map((text): { text: string; mood: Mood } => {
      const mood = moodOf(text);
      return { text, mood: mood === "statement" || carriesFact(text, bringsValue) ? "statement" : mood };
    });
  const quotation = quotationIn(request);
  const inMoods = (...moods: Mood[]): string => {
    // What the user says of a quotation may be "this is wrong".
    const own = sentences.flatMap(({ text, mood }) => (quotation || moods.includes(mood) ? text : []));
    return oneLine([...own, quotation].join(" "), LONGEST_REMARK);
  };
  const found = (text: string, occasion = ""): Found => {
    const isCorrection = isRefusal || (before !== undefined && dictates(text));
    const isNotable = isCorrection || occasion !== "" || OUTSIDER.test(text) || bringsValue(text);
    return { basis: "user", text, occasion, isNotable };
  };

  const [statements, order] = [inMoods("statement"), inMoods("statement", "request")];
  const subject = subjectOf(statements);
  // Talk about the work at hand goes round the project's own words. News brings others.
  const tells = subject.length >= 2 && newIn(order).length >= LEAST_NEW * subject.length;
  if (!before || request.length > MOST_CHARACTERS.reply) {
    const told = tells || (subject.length > 2 && bringsValue(statements)) ? found(statements) : undefined;
    // A plain statement that the agent answers by editing was the request itself.
    return told?.isNotable || !turn.hasEdited ? told : undefined;
  }

  // A short reply is one thought: its other sentences give the reason, or the right value.
  const whole = inMoods("statement", "report", "request", "proposal", ...(statements ? (["question"] as const) : []));
  if (whole && isAnswer(turn, before)) return found(whole, before.reply);
  if (tells || bringsValue(whole)) return found(whole);
  // An order is one more task, unless it dictates something that the agent then writes or runs.
  return dictates(order) || (isRefusal && subjectOf(order).length > 0) ? found(order) : undefined;
}
