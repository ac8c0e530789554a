import type { Store } from "../../memory/store.ts";
import { listChanges } from "../history.ts";
import { activeSkills } from "../skills/catalog.ts";
import { ADVICE_LAPSED, withoutLapsedAdvice } from "../skills/lapsed.ts";
import { isBorrowed, type Skill } from "../skills/skill.ts";
import { retireSkill, saveSkill } from "../skills/store.ts";
import { type Ending, endingsFor } from "./in-use.ts";
import { bettingVerdict, type Score, type Verdict } from "./statistics.ts";

/** How sessions went after a skill was shown. They were not assigned at random, so this can never prove a skill. */
export interface RecordInUse extends Score {
  shown: number;
  passed: number;
  verdict: Verdict;
}

/**
 * Pairs each session that was shown the skill's present text with the latest earlier one that was not. A skill that
 * is shown at a failure is paired with a session that failed too, or it would be blamed for the trouble it came to.
 */
export function recordInUse(store: Store, name: string): RecordInUse {
  const since = listChanges(store, name).findLast(({ action }) => action !== "trust" && action !== "hold")?.at ?? "";
  const record = { shown: 0, passed: 0, wins: 0, losses: 0 };
  const unpaired: Ending[] = [];
  for (const ending of endingsFor(store, name)) {
    if (ending.shownAt === null) unpaired.push(ending);
    if (ending.shownAt === null || ending.shownAt < since) continue;
    record.shown++;
    record.passed += ending.passed;
    const index = unpaired.findLastIndex(({ stumbled }) => stumbled || !ending.onFailure);
    const [other] = index < 0 ? [] : unpaired.splice(index, 1);
    if (other && other.passed !== ending.passed) record[ending.passed ? "wins" : "losses"]++;
  }
  return { ...record, verdict: bettingVerdict(record) };
}

/** Retires a skill unless it is a person's, the team's or a library's. Returns whether it did. */
export function retireIfOurs(store: Store, skill: Skill, reason: string): boolean {
  if (skill.status !== "active" || skill.authorship !== "learned" || skill.origin !== "here") return false;
  // The first call drops only the revision, where one is waiting.
  if (retireSkill(store, skill.name, reason).status !== "retired") retireSkill(store, skill.name, reason);
  return true;
}

/** Takes advice that has lapsed for the whole team out of the learned skills. Returns those that had no other. */
export function dropLapsedAdvice(store: Store): { name: string; reason: string }[] {
  return activeSkills(store).flatMap((skill) => {
    if (isBorrowed(skill)) return [];
    const left = withoutLapsedAdvice(store, skill, ({ isLocal }) => !isLocal || !skill.shared);
    if (left && left !== skill) saveSkill(store, left, { personal: !skill.shared });
    // A teammate's skill lapses with the same manifest.
    const isRetired = !left && retireIfOurs(store, { ...skill, origin: "here" }, ADVICE_LAPSED);
    return isRetired ? { name: skill.name, reason: ADVICE_LAPSED } : [];
  });
}

/** Takes out of use each learned skill after which sessions clearly end worse. */
export function retireHarmfulSkills(store: Store): { name: string; reason: string }[] {
  return activeSkills(store).flatMap((skill) => {
    const { verdict, shown, passed, wins, losses } = recordInUse(store, skill.name);
    const reason =
      `Of ${shown} sessions that were shown it, ${shown - passed} ended with a failing check. ` +
      `Against like sessions without it, ${losses} did worse and ${wins} better.`;
    return verdict === "worse" && retireIfOurs(store, skill, reason) ? { name: skill.name, reason } : [];
  });
}
