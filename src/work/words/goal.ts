import { oneLine } from "../../project/text.ts";
import { stem } from "../../text/stem.ts";
import { keywords } from "../../text/terms.ts";
import { openingOf } from "./opening.ts";

/** Words of any request, whatever it is about: assent, steering and the commonest verbs. */
const EMPTY_WORDS = new Set(
  `yes yeah yep yup ok okay sure fine good great nice cool perfect thanks thank thx hi hello hey lgtm sounds looks right
  exactly alright agreed implementation
  go ahead continue proceed resume carry keep going pick left finish finished complete done next last previous rest
  remaining try retry still now first second both one option step everything anything something thing things stuff
  commit push pr branch changes change changed fix fixed add added update updated make implement create remove write use using
  run check look see need want like think know get give take work working task plan following new code file files src
  bug issue problem session agent yesterday earlier stopped started please touch edit lets half clear always never ever forward future prefer actually instead
  confirm confirmed approve approved minor major issues item items again also well sorry maybe wait
  weiter continuer continuez continuar continúa продолжай 继续 好的 続け けて`.split(/\s+/),
);

function wordsOf(text: string): string[] {
  // Typographic marks would send plain English down the slower path for other scripts.
  return keywords(text.replace(/[\u2010-\u2bff]/g, " ")).filter((word) => !/^(?:\d\d?|[a-z])$/.test(word));
}

/** The words that say what a text is about. */
export function subjectOf(text: string): string[] {
  const words = wordsOf(text.slice(0, 400).replace(/\bhttps?:\/\/\S+/g, "")).filter((word) => !EMPTY_WORDS.has(word));
  return [...new Set(words.map(stem))];
}

/** What a prompt asks for, in a line. "Yes", "continue" and "commit this" ask for nothing new. */
export function requestOf(prompt: string): string | undefined {
  const opening = openingOf(prompt.slice(0, 8_000));
  const title = [opening, prompt]
    .map((text) => oneLine(text.replace(/^#+ (?:plan ?: )?/i, ""), 160))
    .find((text) => subjectOf(text).length > 0);
  return (
    title ??
    (/https?:\/\/|#\d|^(?:please )?(?:fix|add|implement|update|remove) /i.test(opening) ? oneLine(opening) : undefined)
  );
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
