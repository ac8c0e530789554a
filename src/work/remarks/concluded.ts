// What the agent found out, in its own closing words.
import { stemsOf, subjectOf } from "../words/goal.ts";
import { isQuestion, sentencesOf } from "../words/prose.ts";
import type { Found } from "./table.ts";
import type { Turn } from "./turn.ts";

const LEAST_WORDS = 3;

/** "Added the route", "Files renamed": the code and the handoff already say what was done. */
const REPORTS_WORK = /^(?:done\b|(?:\w+ )?\w+ed\b)/i;

/** A short reply that names something from an error or a listing. After prose was read, it may only pass on orders. */
export function conclusionIn({ request, reply, seen, worked, hasRead }: Turn): Found | undefined {
  if (hasRead || !seen || reply.endsWith("…")) return undefined;
  const sentences = sentencesOf(reply).filter((sentence) => !isQuestion(sentence));
  const said = subjectOf(sentences.filter((sentence) => !REPORTS_WORK.test(sentence)).join(" "));
  const [shown, known] = [stemsOf(seen), stemsOf([request, ...worked].join(" "))];
  const isFinding = said.length >= LEAST_WORDS && said.some((word) => shown.includes(word) && !known.includes(word));
  return isFinding ? { basis: "claimed", text: sentences.join(" "), occasion: "", isNotable: true } : undefined;
}
