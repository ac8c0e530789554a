import { fingerprint } from "../project/text.ts";
import { keywords } from "../text/terms.ts";
import type { MemoryRecord } from "./record.ts";

/** Two records conflict when they take different stances on one subject. */
export interface Claim {
  subject: string;
  stance: string;
}

const NEGATION = /\b(?:never|not|no longer|cannot|avoid|(?:do|does|is|are|ca|wo|should|must)n['’]t)\b/gi;
const CHOICE = /\b(?:use|prefer)s? (\S+?),? (?:not|never|instead of|over|rather than) (\S+)/i;
const TOOL = /\b(?:use|prefer)s? (\S+) (?=(?:for|as|to) )/i;
const AMOUNT = /(?<=\b(?:is|are|be|at|port|most|least|after|every|uses?|requires?|version) |= ?)v?(\d+(?:[.,]\d+)*)/i;
/** Search passes over these words, but "before a commit" is not "after a commit". */
const BOUNDS = /\b(?:before|after|until|over|under|most|least|only|off)\b/gi;
const REJECTED = /^Rejected: ([^\n,;:(]{1,60})/gm;

const MOST = { rejected: 3, words: 8 };

function wordsOf(text: string): string[] {
  return keywords(text.replace(/\b(?:always|prefer|uses?)\b/gi, "")).map((word) => word.replace(/s$/, ""));
}

/** What a decision would have said, had it chosen one of the alternatives that it rejects. */
function rejectedWordings(text: string, sentence: string): string[] {
  const options = [...text.matchAll(REJECTED)].slice(0, MOST.rejected).map(([, option = ""]) => option);
  const words = options.length > 0 ? wordsOf(sentence) : [];
  if (words.length > MOST.words) return [];
  return options.flatMap((option) => words.map((_, index) => words.with(index, option).join(" ")));
}

/**
 * What a record's first sentence asserts, in the few shapes that rules can compare. Everything around the point of
 * difference must match, so a conflict in other words is missed rather than a false one reported.
 */
export function claimsOf(record: Pick<MemoryRecord, "kind" | "text" | "paths" | "applies">): Claim[] {
  if (["failure", "task", "handoff", "recipe"].includes(record.kind)) return [];
  const [sentence = ""] = record.text
    .slice(0, 400)
    .replaceAll("`", "")
    .split(/[.;](?:\s|$)|\n| because /);
  const setting = [record.paths.map((anchor) => anchor.path).sort(), record.applies?.platform, record.applies?.folder];
  const claim = (shape: string, rest: string, stance: string): Claim => {
    const about = [shape, wordsOf(rest), rest.toLowerCase().match(BOUNDS), setting];
    return { subject: fingerprint(JSON.stringify(about)), stance: stance.toLowerCase() };
  };

  const choice = CHOICE.exec(sentence.toLowerCase());
  if (choice)
    return [claim(choice.slice(1).sort().join(" "), sentence.toLowerCase().replace(CHOICE, ""), choice[1] ?? "")];
  const affirmed = sentence.replace(NEGATION, "");
  const claims = [claim("polarity", affirmed, String(affirmed === sentence))];
  if (affirmed !== sentence) return claims;
  claims.push(...rejectedWordings(record.text, sentence).map((wording) => claim("polarity", wording, "false")));
  for (const pattern of [TOOL, AMOUNT]) {
    const value = pattern.exec(sentence)?.[1];
    if (value) claims.push(claim("value", sentence.replace(pattern, " "), value));
  }
  return claims;
}
