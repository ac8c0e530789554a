import type { Purpose } from "../../evidence/checks.ts";
import { oneLine } from "../../project/text.ts";
import { isQuestion, sentencesOf, withoutQuotations } from "../../text/prose.ts";

/** An agent's word that a check succeeds. */
export interface Claim {
  kind: Purpose;
  /** It speaks of the whole check ("all tests"), so a narrower run does not bear it out. */
  whole: boolean;
  /** The number in "all 12 tests". */
  count?: string;
  quote: string;
}

const SUBJECTS: [Purpose, RegExp][] = [
  ["test", /\b(?:tests?|specs|suite|pytest|jest|vitest)\b/i],
  ["lint", /\b(?:lint(?:er|ing|s)?|eslint|clippy|ruff)\b/i],
  ["typecheck", /\b(?:type[- ]?check(?:s|ing|er)?|tsc|mypy|pyright)\b/i],
  ["build", /\b(?:builds?|compilation|compiles)\b/i],
  ["check", /\b(?:all (?:the )?checks|everything)(?: (?:is|are|now|still))* $/i],
];

/** A part of the machinery is not the check: "the test helper passes options along". */
const MACHINERY = /\b\w+ (?:helpers?|fixtures?|config\w*|data|setup|util\w*|mocks?|harness|scripts?)\b/gi;

/** A verdict, unless the verb has an object: "the test passes a token" is about something else. */
const SUCCESS =
  /\b(?:(?<!\b(?:this|first|second|next|a|for|of|by) )pass(?:es|ed|ing)?|succeed(?:s|ed)?|(?<=(?:builds?|compiles|is) )successful(?:ly)?|green|(?<!\ba )clean(?:ly)?)\b(?! (?:an?|the|it|its|this|that|them|their|in|into|to|through|by|up|as|nil|null)\b| `|-)/i;

/** A negation, a condition, a wish, a plan or the past: what follows it is no claim. */
const HEDGE =
  /\b(?:not|no longer|never|none|no tests?|if|once|when(?:ever)?|until|unless|whether|should|would|could|might|may|will|must|needs?|expect\w*|assum\w+|hope\w*|likely|probably|ensur\w+|make sure|verify|confirm|to (?:check|see|make|get|pass)|let me|let's|before|previously|earlier|were|was|todo|next|said|claim\w*|only)\b|n't\b|'ll\b|\[ \]/i;

/** The sentence itself admits that not everything passes. */
const ADMISSION =
  /(?<!\b(?:0|no|zero) )\bfail(?:s|ed|ing|ures?)?\b(?! (?:tests? )?(?:is |are )?now\b|: 0)|\b(?:except|apart from|other than|most|some|untested|unverified)\b|(?:not|n't) (?:been |yet )?run\b|\b(\d+)(?:\/| of | out of )(?!\1\b)\d+\b/i;

const WHOLE =
  /\b(?:all (?:the )?(?:[\d,]+ )?(?:existing )?(?:tests|specs)|every test|(?:full|whole|entire|the) (?:test )?suite|(?:^|the )tests all)\b(?! (?:in|for|of|under|from)\b)/i;

function claimsOfClause(clause: string): Claim[] {
  const success = SUCCESS.exec(clause);
  if (!success || HEDGE.test(clause.slice(0, success.index + success[0].length))) return [];
  if (/\b(?:if|once|unless|before|on main)\b/i.test(clause.slice(success.index))) return [];
  // The subject stands shortly before its verdict, and a file's name is not one.
  const words = clause.slice(0, success.index).split(" ").slice(-8);
  const subject = words
    .filter((word) => !/[/_.]\w/.test(word))
    .join(" ")
    .replace(MACHINERY, "");
  const named = SUBJECTS.filter(([, pattern]) => pattern.test(subject));
  // "Everything passes" is about checks, unless some are named. "Everything is clean" may be about anything.
  const isVague = named.length > 1 || !/pass|green/i.test(success[0]);
  return named
    .filter(([kind]) => kind !== "check" || !isVague)
    .map(([kind]) => ({
      kind,
      whole: kind === "test" && WHOLE.test(clause),
      count: /\b(\d[\d,]*) (?:existing )?(?:tests|specs)\b/i.exec(subject)?.[1]?.replaceAll(",", ""),
      quote: oneLine(clause.replace(/^[^\w`]+|[.!;:]$/g, ""), 70),
    }));
}

const CONDITIONAL = /^(?:if|once|when|unless|until|after you|make sure|ensure|verify|confirm)\b/i;
const BETWEEN_CLAUSES =
  / [-—–] |, (?:and|but|so) | and (?=all |the )|(?<=pass|passes|passed|passing|clean|green)(?:,| and) /;

/** The successes that these sentences assert, the widest of each kind. */
export function claimsAmong(sentences: readonly string[]): Claim[] {
  const claims = sentences
    .filter((sentence) => /pass|succe|green|clean/i.test(sentence))
    .map(withoutQuotations)
    .filter((sentence) => !isQuestion(sentence) && !CONDITIONAL.test(sentence))
    .filter((sentence) => !ADMISSION.test(sentence.replace(/\bfixed (?:the |a |\d+ )?fail\w+/i, "")))
    .flatMap((sentence) => sentence.split(BETWEEN_CLAUSES).flatMap(claimsOfClause));
  return SUBJECTS.flatMap(([kind]) => {
    const ofKind = claims.filter((claim) => claim.kind === kind);
    return ofKind.find((claim) => claim.whole) ?? ofKind[0] ?? [];
  });
}

export function claimsIn(text: string): Claim[] {
  return claimsAmong(sentencesOf(text));
}
