// A routine as a skill.

import { isPassive, NETWORK_CLIENTS } from "../../evidence/programs.ts";
import type { Store } from "../../memory/store.ts";
import { commandsInText } from "../../safety/commands-in-text.ts";
import { hasHazard, hazardsOfText } from "../../safety/hazards.ts";
import { stemsOf } from "../../text/likeness.ts";
import { NOT_A_ROUTE, selectSessions } from "../../work/sessions.ts";
import { freeName } from "../lessons/twins.ts";
import { withoutSettled } from "../settled.ts";
import { skillsMatchingPrompt } from "../skills/match.ts";
import { nameFor } from "../skills/naming.ts";
import { MOST_SOURCES, type Skill, type SkillDraft } from "../skills/skill.ts";
import { fromJournals } from "../sources.ts";
import { hasCue, keyOfCue } from "./cues.ts";
import { MIN_SESSIONS, type Routine, sessionsOf } from "./find.ts";
import { type Request, requestsIn } from "./requests.ts";

const MAX_SESSIONS = 200;

export interface RoutineText {
  name: string;
  /** Completes "Use when asked". */
  when: string;
  cues: string[];
  steps: string[];
  /** The errors to avoid and the usual follow-ups, a sentence each. */
  notes: string[];
}

/** The requests of the latest sessions that meet a condition on the `sessions` table. */
export function latestRequests(store: Store, where = "true"): Request[] {
  const sessions = selectSessions(store, `${NOT_A_ROUTE} and ${where}`, [], MAX_SESSIONS);
  return Array.from(withoutSettled(store, fromJournals(store, sessions)), requestsIn).flat();
}

/** The skill that speaks for a routine, whoever wrote it and even if it was retired. */
export function skillFor(skills: readonly Skill[], { cues, requests }: Routine): Skill | undefined {
  const isAskedFor = (skill: Skill): boolean =>
    requests.filter(({ turn }) => skillsMatchingPrompt([skill], turn.text).length > 0).length * 2 > requests.length;
  const own = cues.map(keyOfCue);
  // Where the counted cues met other requests too, its skill has only the narrower ones of its author.
  const sessions = sessionsOf(requests);
  const isFromIt = (skill: Skill): boolean =>
    skill.sessions.length >= MIN_SESSIONS && skill.sessions.every((key) => sessions.includes(key));
  const narrows = (cue: string): boolean => cues.some((counted) => hasCue(stemsOf(cue), counted));
  return (
    skills.find((skill) => skill.cues?.some((cue) => own.includes(keyOfCue(cue)))) ??
    skills.find((skill) => skill.cues && isFromIt(skill) && (skill.cues.some(narrows) || isAskedFor(skill))) ??
    skills.find((skill) => skill.authorship === "hand-written" && isAskedFor(skill))
  );
}

export const IF_CALLED_FOR = "Only if the request calls for it: ";

/** Having pushed or opened a pull request last time is no leave to do so this time. */
export function onRequestOnly(step: string): string {
  const actsOutside = commandsInText(step).some((one) => NETWORK_CLIENTS.has(one.program) && !isPassive(one));
  const needsLeave = actsOutside || hasHazard(hazardsOfText(step), "publishes");
  return needsLeave && !step.startsWith(IF_CALLED_FOR) ? IF_CALLED_FOR + step : step;
}

/** It has no "use-when", since a person types it to run the skill. Routines that a model names alike are one. */
export function nameOf(text: RoutineText, routine: Routine, skills: readonly Skill[]): string {
  const others = skills.filter(({ cues }) => !cues);
  return skillFor(skills, routine)?.name ?? freeName(others, nameFor(text.name, []));
}

export function routineSkill(
  text: RoutineText,
  routine: Routine,
  author: string,
  skills: readonly Skill[],
): SkillDraft {
  const sessions = sessionsOf(routine.requests);
  return {
    name: nameOf(text, routine, skills),
    description: `Use when asked ${text.when}.`,
    body: [
      ...text.steps.map((step, index) => `${index + 1}. ${onRequestOnly(step)}`),
      ...(text.notes.length > 0 ? ["", ...text.notes.map((note) => `- ${note}`)] : []),
    ].join("\n"),
    basis: "observed-fix",
    trust: "well-formed",
    author,
    sessions: sessions.slice(-MOST_SOURCES),
    symptoms: [],
    cues: text.cues,
  };
}
