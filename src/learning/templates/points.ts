import { isPassive } from "../../evidence/programs.ts";
import type { Failure } from "../../failures/failure.ts";
import { leanStory } from "../../failures/lean-story.ts";
import { briefRank, isAboutMachine } from "../../failures/traps.ts";
import { describeFailure } from "../../failures/wording.ts";
import { remedyOf, symptomOf } from "../setbacks.ts";
import type { Habits } from "./habits.ts";
import { topicOf } from "./topics.ts";

/** One thing that sessions have shown, in a sentence. */
export interface Point {
  /** Equal for every telling of it. */
  id: string;
  topic: string;
  text: string;
  sessions: string[];
  at: string;
  /** True of the machine that the sessions ran on, not of the project. */
  isLocal: boolean;
  /** A later session ran the failing command as it stood, and it worked. */
  isOver: boolean;
  symptom?: string;
  failing?: string;
  remedy?: string;
}

function trapPoints(sessions: readonly Habits[]): Point[] {
  const seen = new Map<string, { trap: Failure; keys: Set<string>; isOver: boolean }>();
  for (const { key, traps, worked } of sessions) {
    // After a set-up step the command works, and says nothing of the next fresh checkout.
    for (const entry of seen.values()) entry.isOver ||= !!entry.trap.streak && worked.includes(entry.trap.trigger.key);
    for (const trap of traps)
      seen.set(trap.id, { trap, keys: new Set(seen.get(trap.id)?.keys).add(key), isOver: false });
  }
  return [...seen.values()].flatMap(({ trap: latest, keys, isOver }) => {
    const streak = latest.streak && { ...latest.streak, sessions: keys.size };
    const symptom = symptomOf(latest.problem);
    const problem = { ...latest.problem, message: symptom ?? "an error", failingTests: [] };
    const trap = { ...latest, sessions: keys.size, streak, problem };
    // A set-up step that an error plainly called for needs no second session to prove it.
    const wasMissing =
      trap.fix?.kind === "setup" && !isPassive(trap.command) && /^(?:missing-|dependency)/.test(problem.kind);
    // A wrong path, or whatever git refused, may have been a matter of the moment.
    const mayBeChance = (trap.trigger.role === "path" && !wasMissing) || /^(?:git|gh)$/.test(trap.command.program);
    const isProven = briefRank(trap) > 0 ? keys.size > 1 || !mayBeChance : wasMissing;
    if (!isProven || (trap.command.program === "git" && trap.fix?.kind === "setup")) return [];
    const isLocal = isAboutMachine(trap);
    const told = isLocal ? trap : leanStory(trap);
    return {
      id: trap.id,
      topic: topicOf(trap.command),
      text: `${describeFailure(told, 80)}.`,
      sessions: [...keys],
      at: trap.lastAt,
      ...{ isLocal, isOver, symptom: symptom && told.problem.message },
      ...{ failing: told.command.text, remedy: remedyOf(told)?.command },
    };
  });
}

/** Proven traps, the most often seen first. Newer sessions win over older ones. */
export function pointsOf(sessions: readonly Habits[]): Point[] {
  const ordered = sessions.toSorted((a, b) => a.at.localeCompare(b.at));
  return trapPoints(ordered).sort((a, b) => b.sessions.length - a.sessions.length);
}
