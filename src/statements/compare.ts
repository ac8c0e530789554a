// How a new statement stands to a known one. Code can only see the plainest cases; a model names the others.
import { claimsOf } from "../memory/claims.ts";
import type { CommandRule } from "../memory/enforce.ts";
import type { MemoryRecord } from "../memory/record.ts";
import { stem } from "../text/stem.ts";
import { keywords } from "../text/terms.ts";

/** The share of the longer text's words that the shorter one must hold. */
const SAME_WORDS = 0.7;

/** Search passes over these words, but they change what a rule says. */
const QUALIFIERS = /\b(?:never|not|no|dont|\w+n't|before|after|only|without)\b/gi;

export function qualifiersOf(text: string): string {
  const found = text.replaceAll("’", "'").toLowerCase().match(QUALIFIERS) ?? [];
  return found.map((word) => (/^(?:before|after|only|without)$/.test(word) ? word : "not")).join();
}

function wordsOf(text: string): string[] {
  return keywords(text.replace(QUALIFIERS, "").replace(/\balways\b/gi, "")).map(stem);
}

function commandRuleOf({ enforce }: MemoryRecord): CommandRule | undefined {
  return enforce && "command" in enforce ? enforce : undefined;
}

/** One may say a little more than the other. A word that is exchanged, or moved, may reverse the meaning. */
export function saysTheSame(a: MemoryRecord, b: MemoryRecord): boolean {
  if (a.enforce && b.enforce) return JSON.stringify(a.enforce) === JSON.stringify(b.enforce);
  const [shorter = [], longer = []] = [wordsOf(a.text), wordsOf(b.text)].sort((x, y) => x.length - y.length);
  return (
    qualifiersOf(a.text) === qualifiersOf(b.text) &&
    shorter.length >= Math.max(1, SAME_WORDS * longer.length) &&
    longer.filter((word) => shorter.includes(word)).join() === shorter.join()
  );
}

/** Whether both cannot hold. */
export function opposes(a: MemoryRecord, b: MemoryRecord): boolean {
  const [ours, theirs] = [commandRuleOf(a), commandRuleOf(b)];
  if (ours?.instead && theirs?.instead) {
    const namesAnother = ours.command === theirs.command && ours.instead !== theirs.instead;
    return namesAnother || ours.instead === theirs.command || ours.command === theirs.instead;
  }
  return claimsOf(a).some((one) =>
    claimsOf(b).some((other) => one.subject === other.subject && one.stance !== other.stance),
  );
}
