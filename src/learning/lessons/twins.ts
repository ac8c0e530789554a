import { codeSpans } from "../../text/code-spans.ts";
import { ALIKE, likeness, sharedCount, subjectOf } from "../../text/likeness.ts";
import { stepsOf } from "../skills/match.ts";
import { MOST_SOURCES, type Skill, type SkillDraft, TEMPLATE_AUTHOR, TRUST_LEVELS } from "../skills/skill.ts";
import { descriptionOf, occasionsIn } from "./render.ts";

const MOST_SYMPTOMS = 4;
const MAX_STEPS = 8;
const UNPROVEN = " (Never seen to work.)";

const contentOf = (skill: SkillDraft): string => [skill.name, ...stepsOf(skill)].join(" ");

function sharesOccasion(a: SkillDraft, b: SkillDraft): boolean {
  const occasion = subjectOf(occasionsIn(b)[0] ?? "");
  return occasionsIn(a)
    .map(subjectOf)
    .some((other) => sharedCount(other, occasion) >= Math.max(2, Math.min(other.size, occasion.size) * 0.6));
}

function sharesCode(a: string, b: string): boolean {
  return codeSpans(a).some((span) => codeSpans(b).includes(span));
}

/** The existing skill that a new lesson is another telling of. */
export function findTwin(skills: readonly Skill[], draft: SkillDraft): Skill | undefined {
  const closeness = (skill: Skill): number => {
    const sharesSymptom = skill.symptoms.some((symptom) => draft.symptoms.includes(symptom));
    const differsInSymptom = !sharesSymptom && skill.symptoms.length > 0 && draft.symptoms.length > 0;
    const isKnown =
      sharesSymptom ||
      draft.sessions.every((key) => skill.sessions.includes(key)) ||
      (skill.name === draft.name && !differsInSymptom);
    const content = likeness(contentOf(skill), contentOf(draft));
    // Two tellings of one lesson share few words, but they share its occasion or its remedy.
    const sharesRemedy = content >= ALIKE.related && sharesCode(stepsOf(skill).join(), stepsOf(draft).join());
    const isAkin = !differsInSymptom && (sharesRemedy || sharesOccasion(skill, draft));
    return content + Number(isKnown || isAkin);
  };
  return (
    skills
      // A template skill or a routine covers a whole topic, which one lesson must not replace.
      .filter((skill) => skill.author !== TEMPLATE_AUTHOR && !skill.cues)
      .map((skill) => ({ skill, score: closeness(skill) }))
      .filter(({ score }) => score >= ALIKE.sameSubject)
      .sort((a, b) => b.score - a.score)[0]?.skill
  );
}

/** The first trigger stays, since the name is made from it. The new steps are for the new one, so it is named too. */
function joinedDescription(twin: SkillDraft, draft: SkillDraft): string {
  const [[first = ""], [latest = "", ...symptom]] = [occasionsIn(twin), occasionsIn(draft)];
  if (likeness(first, latest) >= ALIKE.sameSubject) return twin.description;
  return descriptionOf([...new Set([first, latest, ...symptom])]);
}

/** The new lesson's text, with those of the earlier steps that it neither says again nor warns against. */
function joinedBody(twin: SkillDraft, draft: SkillDraft): string {
  const steps = stepsOf(draft);
  const shunned = `${/^Avoid: .*/m.exec(draft.body) ?? ""} \`${draft.failing ?? ""}\``;
  const isSaidAgain = (step: string): boolean =>
    // A step that names no command has little to lose, so less likeness will do.
    codeSpans(step).length === 0
      ? steps.some((other) => likeness(step, other) >= ALIKE.related)
      : steps.some((other) => likeness(step, other) >= ALIKE.sameSubject) ||
        codeSpans(step).every((span) => codeSpans(steps.join()).includes(span));
  const mark = twin.basis === "hypothesis" && draft.basis !== "hypothesis" ? UNPROVEN : "";
  const earlier = stepsOf(twin)
    .filter((step) => !isSaidAgain(step) && !(twin.failing !== draft.failing && sharesCode(step, shunned)))
    .map((step) => (step.endsWith(UNPROVEN) ? step : step + mark));
  const list = [...earlier, ...steps].slice(-MAX_STEPS).map((step, index) => `${index + 1}. ${step}\n`);
  return draft.body.replace(/(?:^\d+\. .*\n)+/m, () => list.join(""));
}

/** The twin as the new lesson leaves it; undefined when the lesson adds nothing, or is the less well founded. */
export function reviseTwin(twin: Skill, draft: SkillDraft, wasShown: boolean): SkillDraft | undefined {
  const saysTheSame = likeness(stepsOf(twin).join(" "), stepsOf(draft).join(" ")) >= ALIKE.sameWords;
  const isWeaker = draft.basis === "hypothesis" && twin.basis !== "hypothesis";
  const isStronger = twin.basis === "hypothesis" && draft.basis !== "hypothesis";
  const merged = {
    name: twin.name,
    sessions: [...new Set([...twin.sessions, ...draft.sessions])].slice(-MOST_SOURCES),
    symptoms: [...new Set([...twin.symptoms, ...draft.symptoms])].slice(-MOST_SYMPTOMS),
  };
  if (twin.status === "retired" || (isWeaker && twin.authorship === "learned")) return undefined;
  // A session that was shown a lesson cannot confirm it by repeating it.
  if (saysTheSame && !isStronger) return wasShown || twin.authorship !== "learned" ? undefined : { ...twin, ...merged };
  return {
    ...draft,
    ...merged,
    description: joinedDescription(twin, draft),
    body: twin.authorship === "learned" ? joinedBody(twin, draft) : draft.body,
  };
}

/** Whether a model's lesson already gives this cure, by the same program, for this error. */
export function isTaught(skills: readonly Skill[], symptom = "", remedy = ""): boolean {
  return skills.some(
    (skill) =>
      skill.basis === "observed-fix" &&
      skill.author !== TEMPLATE_AUTHOR &&
      skill.symptoms.includes(symptom) &&
      skill.remedy?.split(" ")[0] === remedy.split(" ")[0],
  );
}

/** Whether replacing a skill's text would throw away what a test showed. */
export function wasTested(skill: Skill): boolean {
  return TRUST_LEVELS.indexOf(skill.trust) >= TRUST_LEVELS.indexOf("reproduced");
}

export function freeName(skills: readonly Skill[], name: string): string {
  const isTaken = (candidate: string): boolean => skills.some((skill) => skill.name === candidate);
  let candidate = name;
  for (let number = 2; isTaken(candidate); number++) candidate = `${name}-${number}`;
  return candidate;
}
