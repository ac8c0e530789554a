import { oneLine } from "../../project/text.ts";
import { nameFor } from "../skills/naming.ts";
import type { SkillBasis, SkillDraft } from "../skills/skill.ts";
import { eventsOf, type Trajectory } from "../trajectory.ts";
import type { CheckedLesson } from "./check.ts";

const BASIS_LINE: Record<SkillBasis, string> = {
  "observed-fix": "Basis: this was seen to fix the failure.",
  "user-said": "Basis: the user said so.",
  hypothesis: "Basis: a hypothesis. This remedy was never seen to work.",
};

const OR_WHEN = ", or when ";

export function descriptionOf(occasions: readonly string[]): string {
  return `Use when ${occasions.join(OR_WHEN)}.`;
}

export function occasionsIn({ description }: SkillDraft): string[] {
  return description.replace(/^Use when |\.$/g, "").split(OR_WHEN);
}

export function renderLesson(lesson: CheckedLesson, trajectory: Trajectory, author: string): SkillDraft {
  const { cause, orders, avoid, check, basis, setback, shownBy } = lesson;
  const when = lesson.when.replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase());
  const symptom = setback?.symptom;
  const before = eventsOf(trajectory, "tree").findLast((event) => setback && event.step < setback.step);
  return {
    name: nameFor(when),
    description: descriptionOf(symptom ? [when, `a command fails with "${oneLine(symptom, 90)}"`] : [when]),
    body: [
      `Why: ${cause}`,
      "",
      ...orders.map((order, index) => `${index + 1}. ${order}`),
      "",
      ...(avoid ? [`Avoid: \`${oneLine(avoid)}\``] : []),
      ...(check ? [`Check: \`${oneLine(check)}\``] : []),
      shownBy ? "Basis: a run that passed did this, and one that failed did not." : BASIS_LINE[basis],
    ].join("\n"),
    basis,
    trust: "well-formed",
    author,
    sessions: shownBy ? [trajectory.key, shownBy] : [trajectory.key],
    symptoms: symptom ? [symptom] : [],
    ...(basis === "observed-fix" &&
      !shownBy &&
      setback?.remedy && { failing: setback.command, remedy: setback.remedy.command, commit: before?.snapshot?.head }),
  };
}
