// Routines with no model: the commands that their turns had in common, for a person to accept or reject.
import type { Store } from "../../memory/store.ts";
import { codeSpans } from "../../text/code-spans.ts";
import type { SavedSkill } from "../operations.ts";
import { activeSkills, listSkills } from "../skills/catalog.ts";
import { stepsOf } from "../skills/match.ts";
import { type SkillDraft, TEMPLATE_AUTHOR } from "../skills/skill.ts";
import { retireSkill, saveSkill } from "../skills/store.ts";
import { commonCommands, patternsIn, stillWorks } from "./commands.ts";
import { type Routine, routinesIn } from "./find.ts";
import type { Request } from "./requests.ts";
import { latestRequests, routineSkill, skillFor } from "./skill.ts";

function plainSkill(store: Store, routine: Routine, requests = routine.requests): SkillDraft | undefined {
  const { cues } = routine;
  const steps = commonCommands(requests).map((command) => `Run \`${command}\`.`);
  const text = {
    name: `${cues[0]} routine`,
    when: `for ${cues.map((cue) => `"${cue}"`).join(" or ")}`,
    cues,
    steps,
    notes: [],
  };
  return steps.length > 0 ? routineSkill(text, routine, TEMPLATE_AUTHOR, listSkills(store)) : undefined;
}

/** Every agent knows these, so a skill that holds nothing else would teach nothing. */
const EVERYDAY_GIT = /^git (add|commit|push|pull)( (-m|-A|-u|\.|origin|…))*$/;

const teachesSomething = ({ requests }: Routine): boolean =>
  commonCommands(requests).some((command) => !EVERYDAY_GIT.test(command));

/** The routines that have no skill yet, the most marked first. */
export function routineOffers(store: Store): { routine: Routine; draft: SkillDraft }[] {
  const skills = listSkills(store);
  return routinesIn(latestRequests(store)).flatMap((routine) => {
    const draft = routine.actions.length > 0 && !skillFor(skills, routine) && plainSkill(store, routine);
    return draft && teachesSomething(routine) ? { routine, draft } : [];
  });
}

/** Where a command of an accepted routine has stopped working, its skill becomes what the latest runs have in common. */
export function mendPlainRoutines(store: Store, history: () => readonly Request[]): SavedSkill[] {
  const skills = activeSkills(store).filter(({ cues, author }) => cues && author === TEMPLATE_AUTHOR);
  return (skills.length > 0 ? routinesIn(history()) : []).flatMap((routine) => {
    const skill = skillFor(skills, routine);
    const patterns = skill ? stepsOf(skill).flatMap(codeSpans).flatMap(patternsIn) : [];
    if (!skill || patterns.every((pattern) => stillWorks(pattern, routine.requests))) return [];
    const draft = plainSkill(store, routine, routine.requests.slice(-3));
    if (draft) return saveSkill(store, draft);
    if (skill.authorship === "learned") retireSkill(store, skill.name, "Its commands no longer work.");
    return [];
  });
}
