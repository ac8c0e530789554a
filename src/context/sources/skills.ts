import { savedFailureRecords } from "../../failures/records.ts";
import type { CommandEvent } from "../../journal/event.ts";
import { FAILURES_TO_WARN, readFailures } from "../../learning/queue.ts";
import { activeSkills } from "../../learning/skills/catalog.ts";
import { withoutLapsedAdvice } from "../../learning/skills/lapsed.ts";
import {
  MOST_PUSHED,
  skillId,
  skillsMatchingFailure,
  skillsMatchingPrompt,
  stepsOf,
} from "../../learning/skills/match.ts";
import { isBorrowed, type Skill, type SkillBasis, TEMPLATE_AUTHOR, TRUST_LEVELS } from "../../learning/skills/skill.ts";
import type { Basis } from "../../memory/record.ts";
import type { Store } from "../../memory/store.ts";
import { oneLine } from "../../project/text.ts";
import { codeSpans } from "../../text/code-spans.ts";
import { sharedCount, subjectOf } from "../../text/likeness.ts";
import { findSession } from "../../work/sessions.ts";
import { countTokens } from "../budget.ts";
import type { BriefRequest, Candidate } from "../candidate.ts";

const BASIS: Record<SkillBasis, Basis> = { "observed-fix": "observed", "user-said": "user", hypothesis: "inferred" };
/** A skill either matches or does not, so all that do count as a fair match. */
const FAIR_MATCH = 0.4;
/** A routine's cue has been tried on past requests. */
const CUE_MATCH = 0.8;
const MOST_RECORDS = 20;
const MOST_CHARACTERS = { trigger: 100, steps: 260, routine: 700 };
const ROUTINE_FRAME_TOKENS = 30;

/** The hosts list a person's own skills themselves. We push what was learned, and what they cannot see. */
function pushable(store: Store): Skill[] {
  return activeSkills(store)
    .filter((skill) => skill.authorship !== "hand-written" || !skill.shared)
    .flatMap((skill) => withoutLapsedAdvice(store, skill) ?? []);
}

/** A template skill gathers separate points on one topic, so those nearest to the moment come first. */
function gistOf(skill: Skill, moment: string): string {
  const steps = stepsOf(skill);
  if (skill.author === TEMPLATE_AUTHOR && moment) {
    const subject = subjectOf(moment);
    steps.sort((a, b) => sharedCount(subjectOf(b), subject) - sharedCount(subjectOf(a), subject));
  }
  const gist = oneLine(steps.join(" "), MOST_CHARACTERS.steps);
  return gist.endsWith("…") ? `${gist} (carryover skills show ${skill.name})` : gist;
}

/** As many whole lines of a routine as leave room in the note for its frame and label. */
function routineText(store: Store, { name, body }: Skill): string {
  const lines = body.split("\n").flatMap((line) => line.replace(/^- /, "") || []);
  const fits = (text: string): boolean =>
    text.length <= MOST_CHARACTERS.routine && countTokens(text) <= store.config.budgets.prompt - ROUTINE_FRAME_TOKENS;
  const cut = lines.map((_, left) => [
    ...lines.slice(0, -1 - left),
    `Read the rest first: carryover skills show ${name}`,
  ]);
  return [lines, ...cut].map((some) => some.join(" ")).find(fits) ?? `carryover skills show ${name}`;
}

/** The lesson itself, since agents often fail to load a skill that they are only pointed to. */
function skillLine(skill: Skill, moment = ""): Candidate {
  const { name, basis, trust, authorship, origin } = skill;
  const occasion = skill.description.replace(/^use /i, "").split(/, or when |\.(?: |$)/)[0] ?? "";
  const known = authorship === "learned" ? [basis ?? [], trust] : [authorship];
  const attribution = [...known, origin === "here" ? [] : origin.replace(":", " ")].flat().join(", ");
  return {
    kind: "skill",
    label: `Skill (${oneLine(occasion, MOST_CHARACTERS.trigger)})`,
    body: gistOf(skill, moment),
    attribution,
    basis: basis && authorship === "learned" ? BASIS[basis] : "user",
    id: skillId(name),
    match: moment ? FAIR_MATCH : undefined,
    borrowed: isBorrowed(skill),
  };
}

function lineOnRequest(store: Store, skill: Skill, request: string): Candidate {
  const line = skillLine(skill, request);
  if (!skill.cues) return line;
  const attribution = [
    skill.authorship === "learned" ? "worked before" : skill.authorship,
    skill.origin === "here" ? [] : skill.origin.replace(":", " "),
  ]
    .flat()
    .join(", ");
  return { ...line, label: `Routine ${skill.name}`, body: routineText(store, skill), attribution, match: CUE_MATCH };
}

/** Failure memory says the same anyway: from this clone's own sessions, or from the records that a teammate shared. */
function repeatsTraps(store: Store, skill: Skill): boolean {
  const isOfTraps = skill.author === TEMPLATE_AUTHOR && skill.authorship === "learned" && skill.failing !== undefined;
  if (!isOfTraps) return false;
  if (skill.sessions.every((key) => findSession(store, key))) return true;
  const recorded = [...savedFailureRecords(store, MOST_RECORDS)].map(({ text }) => codeSpans(text));
  return stepsOf(skill).every((step) =>
    recorded.some((spans) => codeSpans(step).every((span) => spans.includes(span))),
  );
}

function failureWarning(store: Store): Candidate[] {
  const failures = readFailures(store.project);
  if (!failures || failures.count < FAILURES_TO_WARN) return [];
  const body = `learning has failed ${failures.count} times in a row. Tell the user; \`carryover status\` has the cause.`;
  return [{ kind: "warning", body, basis: "observed" }];
}

export function skillBrief(store: Store, { task }: BriefRequest): Candidate[] {
  const skills = pushable(store);
  const matched = task ? skillsMatchingPrompt(skills, task) : [];
  const standing = (skill: Skill): number =>
    TRUST_LEVELS.indexOf(skill.trust) * 10 +
    (skill.basis === "hypothesis" ? 0 : 5) +
    Math.min(4, skill.sessions.length);
  // Before the task is known, the best-founded lessons of this project stand in for those that match.
  const others = (task ? [] : skills)
    .filter((skill) => !skill.cues && !isBorrowed(skill) && !repeatsTraps(store, skill))
    .sort((a, b) => standing(b) - standing(a))
    .slice(0, MOST_PUSHED);
  return [
    ...matched.map((skill) => lineOnRequest(store, skill, task ?? "")),
    ...others.map((skill) => skillLine(skill)),
    ...failureWarning(store),
  ];
}

export function skillsForPrompt(store: Store, prompt: string): Candidate[] {
  return skillsMatchingPrompt(pushable(store), prompt).map((skill) => lineOnRequest(store, skill, prompt));
}

export function skillsForFailure(store: Store, event: CommandEvent): Candidate[] {
  return skillsMatchingFailure(pushable(store), event, store.project.root)
    .filter((skill) => !repeatsTraps(store, skill))
    .map((skill) => skillLine(skill, `${event.command} ${event.output.slice(-400)}`));
}
