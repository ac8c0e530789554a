import { Recent } from "../../evidence/recent.ts";
import { oneLine } from "../../project/text.ts";
import { stemsOf, subjectOf } from "../../text/likeness.ts";
import { openingOf } from "./opening.ts";

/** Assent and steering, which any request may hold whatever it is about. */
const STEERING = `
  yes yeah yep yup fine great nice cool perfect thanks thx hi hello hey lgtm sounds exactly alright agreed
  implementation continue proceed resume carry going pick left finish complete done previous rest remaining retry now
  second stuff commit push pr branch using task following src session agent yesterday earlier stopped started please
  touch edit lets half ever forward future prefer confirm approve minor major item again also sorry maybe wait
  weiter continuer continuez continuar`;
const STEERING_BEYOND_ASCII = "continúa продолжай 继续 好的 続け けて";

const steeringStems = new Recent<Set<string>>(2);

/** Reading other scripts costs a hook milliseconds, so their words are stemmed only for a text that has such letters. */
function steeringFor(text: string): Set<string> {
  const words = /[^\t-~]/.test(text) ? `${STEERING} ${STEERING_BEYOND_ASCII}` : STEERING;
  return steeringStems.get(words, () => stemsOf(words));
}

/** The words that say what a request is about. A link, and the slash command that it opens with, say nothing of that. */
export function topicOf(text: string): string[] {
  // Typographic marks would send plain English down the slower path for other scripts.
  const plain = text.slice(0, 400).replace(/^\/[\w:-]+(?= |$)|\bhttps?:\/\/\S+|[\u2010-\u2bff]/g, " ");
  const numbers = plain.match(/\b\d{3,}\b/g) ?? [];
  const steers = steeringFor(plain);
  return [...new Set([...subjectOf(plain), ...numbers])].filter((word) => !steers.has(word));
}

/** What a prompt asks for, in a line. "Yes", "continue" and "commit this" ask for nothing new. */
export function requestOf(prompt: string): string | undefined {
  const opening = openingOf(prompt.slice(0, 8_000));
  const title = [opening, prompt]
    .map((text) => oneLine(text.replace(/^#+ (?:plan ?: )?/i, ""), 160))
    .find((text) => topicOf(text).length > 0);
  return (
    title ??
    (/https?:\/\/|#\d|^\/[\w:-]+(?: |$)|\b(?:tests?|errors?)\b|^(?:please )?(?:fix|add|implement|update|remove) /i.test(
      opening,
    )
      ? oneLine(opening)
      : undefined)
  );
}

/** A session that opens with "continue" and little else means the work before it. */
export function leansOnLastWork(prompt: string): boolean {
  return /\b(?:continue|resume|carry on|left off)\b/i.test(prompt) && topicOf(prompt).length <= 2;
}

/** Whether two subjects are the same work. One shared word is enough only when it is all that one of them says. */
export function sharesSubject(a: readonly string[], b: readonly string[]): boolean {
  const shared = a.filter((word) => b.includes(word)).length;
  const smaller = Math.min(a.length, b.length);
  return shared > 0 && (shared === smaller || (shared >= 2 && shared * 3 > smaller));
}

const NEXT_STEP =
  /^(?:(?:the )?next steps?(?::|(?: is| are| would be)(?: to\b)?)|next(?::|,(?! (?:i|we) (?:\w+ed|ran|wrote|made|built)\b))|remaining(?: work)?:|still to do:|todo:|(?:i|we) still need to) ?(.*)/i;

/** What closing words say is left to do, in a sentence of their own or under a heading. */
export function nextStepIn(sentences: readonly string[]): string | undefined {
  const index = sentences.findLastIndex((sentence) => NEXT_STEP.test(sentence));
  const step = index < 0 ? undefined : NEXT_STEP.exec(sentences[index] ?? "")?.[1] || sentences[index + 1];
  return step && !/^(?:none|nothing|n\/a|\d+\W*$)/i.test(step) ? oneLine(step) : undefined;
}
