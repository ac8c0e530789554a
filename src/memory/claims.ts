import { fingerprint } from "../project/text.ts";
import type { MemoryRecord } from "./record.ts";
import { keywords } from "./terms.ts";

/** Two records conflict when they take different stances on one subject. */
export interface Claim {
  subject: string;
  stance: string;
}

const NEGATION = /\b(?:never|not|no longer|cannot|avoid|(?:do|does|is|are|ca|wo|should|must)n['’]t)\b/gi;
const CHOICE = /\b(?:use|prefer)s? (\S+?),? (?:not|never|instead of|over|rather than) (\S+)/i;
const TOOL = /\b(?:use|prefer)s? (\S+) (?=(?:for|as|to) )/i;
const AMOUNT = /(?:\b(?:is|are|be|port|most|least|after|every|use|uses|requires?|version) |= ?)v?(\d[\d.,]*)/i;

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
    const words = keywords(rest.replace(/\b(?:always|prefer|uses?)\b/gi, "")).map((word) => word.replace(/s$/, ""));
    return { subject: fingerprint(JSON.stringify([shape, words, setting])), stance: stance.toLowerCase() };
  };

  const choice = CHOICE.exec(sentence.toLowerCase());
  if (choice)
    return [claim(choice.slice(1).sort().join(" "), sentence.toLowerCase().replace(CHOICE, ""), choice[1] ?? "")];
  const affirmed = sentence.replace(NEGATION, "");
  const claims = [claim("polarity", affirmed, String(affirmed === sentence))];
  for (const pattern of affirmed === sentence ? [TOOL, AMOUNT] : []) {
    const value = pattern.exec(sentence)?.[1];
    if (value) claims.push(claim("value", sentence.replace(pattern, " "), value));
  }
  return claims;
}
