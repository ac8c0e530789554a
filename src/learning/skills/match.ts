import { readRun } from "../../evidence/outcome.ts";
import type { CommandEvent } from "../../journal/event.ts";
import { squeeze } from "../../text/code-spans.ts";
import { sharedCount, stemsOf, subjectOf } from "../../text/likeness.ts";
import { matcherFor } from "../../text/match.ts";
import { hasCue, openingOf } from "../routines/cues.ts";
import type { SkillDraft } from "./skill.ts";

/** Two or three skills help; with more, agents do worse than with those. */
export const MOST_PUSHED = 3;

const MAX_OUTPUT_CHARACTERS = 24_000;

/** The moments that a description names, without its exclusions. */
function occasionsOf({ description }: SkillDraft): string[] {
  const wanted = description.split(/\b(?:not for|do not use|don't use)\b/i)[0] ?? "";
  // A path's folders and extension are shared by too much else, so only its name counts.
  const named = wanted.replace(/(?<![\w.-])[\w.-]+\/|(?<=\w)\.[a-z]{1,4}\b/g, "");
  return named.replace(/\buse\b|\ba command fails with\b|\babout to run\b/gi, "").split(/,? or when |[.;] /i);
}

function best<T>(skills: readonly T[], score: (skill: T) => number): T[] {
  return skills
    .map((skill) => ({ skill, score: score(skill) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_PUSHED)
    .map(({ skill }) => skill);
}

/** The skills whose trigger a request clearly meets, best first. Most requests meet none. */
export function skillsMatchingPrompt<T extends SkillDraft>(skills: readonly T[], prompt: string): T[] {
  if (skills.length === 0) return [];
  const fit = matcherFor(prompt);
  const asked = stemsOf(openingOf(prompt));
  return best(skills, (skill) =>
    skill.cues ? skill.cues.filter((cue) => hasCue(asked, cue)).length : Math.max(...occasionsOf(skill).map(fit)),
  );
}

/** An error line without the numbers that change from run to run. */
const steady = (text: string): string => squeeze(text.replace(/…$/, "")).toLowerCase().replace(/\d+/g, "#");

/** The skills that were learned from this very error, or whose trigger describes it. */
export function skillsMatchingFailure<T extends SkillDraft>(
  skills: readonly T[],
  event: CommandEvent,
  root: string,
): T[] {
  if (skills.length === 0) return [];
  const errors = readRun(event, root).problems.map((problem) => problem.message);
  const printed = [...errors, event.output.slice(-MAX_OUTPUT_CHARACTERS)].join("\n");
  // A symptom is saved with its paths taken from the root, and with "~" for a home folder.
  const output = steady(root ? printed.replaceAll(`${root}/`, "") : printed);
  const shows = (symptom: string): boolean => symptom.split("~/").every((part) => output.includes(steady(part)));
  const subject = subjectOf(errors.slice(0, 3).join("\n"));
  const describes = (occasion: string): boolean => {
    const words = subjectOf(occasion);
    return words.size >= 2 && sharedCount(words, subject) / words.size >= 0.75;
  };
  return best(skills, (skill) => {
    if (skill.symptoms.some(shows)) return 2;
    return Number(!skill.cues && skill.symptoms.length === 0 && occasionsOf(skill).some(describes));
  });
}

/** A skill's list items, which say what to do; for a body with no list, its lines of prose. */
export function stepsOf({ body }: Pick<SkillDraft, "body">): string[] {
  const lines = body.split("\n").filter((line) => line.trim() && !line.startsWith("#"));
  const items = lines.flatMap((line) => /^(?:[-*]|\d+\.) (.+)/.exec(line)?.[1] ?? []);
  return items.length > 0 ? items : lines;
}

/** How a skill is known in what the agent was told. */
export function skillId(name: string): string {
  return `skill:${name}`;
}
