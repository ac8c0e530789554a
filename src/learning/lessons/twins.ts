import { ALIKE, likeness } from "../../text/likeness.ts";
import { stepsOf } from "../skills/match.ts";
import { MOST_SOURCES, type Skill, type SkillDraft, TEMPLATE_AUTHOR, TRUST_LEVELS } from "../skills/skill.ts";
import { descriptionOf, occasionsIn } from "./render.ts";

const MOST_SYMPTOMS = 4;

const contentOf = (skill: SkillDraft): string => [skill.name, ...stepsOf(skill)].join(" ");

/** The existing skill that a new lesson is another telling of. */
export function findTwin(skills: readonly Skill[], draft: SkillDraft): Skill | undefined {
  const closeness = (skill: Skill): number => {
    const sharesSymptom = skill.symptoms.some((symptom) => draft.symptoms.includes(symptom));
    const differsInSymptom = !sharesSymptom && skill.symptoms.length > 0 && draft.symptoms.length > 0;
    const isKnown =
      sharesSymptom ||
      draft.sessions.every((key) => skill.sessions.includes(key)) ||
      (skill.name === draft.name && !differsInSymptom);
    return likeness(contentOf(skill), contentOf(draft)) + Number(isKnown);
  };
  return (
    skills
      // A template skill gathers a whole topic, which one lesson must not replace.
      .filter((skill) => skill.author !== TEMPLATE_AUTHOR)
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
  return { ...draft, ...merged, description: joinedDescription(twin, draft) };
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
