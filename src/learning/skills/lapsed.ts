import { type Lapse, lapseOf, lapseOfSentence } from "../../failures/remedy.ts";
import type { Store } from "../../memory/store.ts";
import { stepsOf } from "./match.ts";
import { type Skill, TEMPLATE_AUTHOR } from "./skill.ts";

/** Why a skill was retired whose every piece of advice had lapsed. New advice on its subject may take its name. */
export const ADVICE_LAPSED = "The commands that it recommended no longer work in this project.";

/**
 * A learned skill without the advice that has lapsed, or nothing if none is left. A template's lines stand alone,
 * whereas a model's lesson rests on its remedy. `counts` chooses the lapses that matter to the caller.
 */
export function withoutLapsedAdvice(
  store: Store,
  skill: Skill,
  counts: (lapse: Lapse) => boolean = () => true,
): Skill | undefined {
  if (skill.authorship !== "learned") return skill;
  const holds = (lapse: Lapse | undefined): boolean => !lapse || !counts(lapse);
  const remedyHolds = !skill.remedy || holds(lapseOf(store, { command: skill.remedy.replace(/ ?…/g, "") }));
  if (skill.author !== TEMPLATE_AUTHOR) return remedyHolds || isSameCommand(skill) ? skill : undefined;
  const lapsed = stepsOf(skill).filter((step) => !holds(lapseOfSentence(store, step)));
  if (lapsed.length === 0) return skill;
  if (lapsed.length === stepsOf(skill).length) return undefined;
  const lines = skill.body.split("\n").filter((line) => !lapsed.some((step) => line.endsWith(step)));
  return { ...skill, body: lines.join("\n"), ...(!remedyHolds && { failing: undefined, remedy: undefined }) };
}

/** Its remedy differs only in where it is run, which a skill does not keep. */
function isSameCommand({ failing, remedy }: Skill): boolean {
  return failing === remedy;
}
