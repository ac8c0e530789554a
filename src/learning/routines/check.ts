// Checks a model's routine against the runs that it was written from.
import { OMITTED } from "../../evidence/lean-command.ts";
import { oneLine } from "../../project/text.ts";
import { visibleText } from "../../safety/hazards.ts";
import { codeSpans, squeeze } from "../../text/code-spans.ts";
import { keywords } from "../../text/terms.ts";
import { comesFromReading, type Ground, inventedIn, literalsOf } from "../grounding.ts";
import { type Refusal, sentence } from "../lessons/check.ts";
import { isOnlyParameters, patternsIn, stillWorks } from "./commands.ts";
import { hasCue } from "./cues.ts";
import { MIN_SESSIONS, type Routine, sessionsOf } from "./find.ts";
import type { Answer } from "./question.ts";
import type { Request } from "./requests.ts";
import { IF_CALLED_FOR, onRequestOnly, type RoutineText } from "./skill.ts";
import { isGainShown, isUsualStep, sureCues } from "./worth.ts";

export interface Evidence {
  routine: Routine;
  /** The runs that the model saw, in the order of their numbers. */
  shown: Request[];
  /** Every request of those sessions, to try a cue on. */
  history: readonly Request[];
  root: string;
  /** It has a skill already, which may be why its runs no longer lose anything. */
  isRevision: boolean;
}

export interface CheckedRoutine extends RoutineText {
  /** Why a person must approve it first. */
  hold: string[];
  /** What the runs did not bear out. */
  leftOff: string[];
}

const MAX = { steps: 8, stepCharacters: 900, notesOfKind: 2 };

function groundOfRuns({ routine: { requests }, root }: Evidence): Ground {
  const ran = requests.flatMap((request) => request.ran);
  const done = [
    ...requests.flatMap(({ turn, next = "", edited }) => [turn.text, next, ...edited]),
    ...ran.map(({ line }) => line),
  ];
  return { done: done.map(squeeze).join("\n"), read: ran.map(({ failure }) => failure?.error ?? "").join("\n"), root };
}

/** The first command in an order that was not seen to work, or other name that nothing bears out. */
function unseenIn(order: string, { routine }: Evidence, ground: Ground): string | undefined {
  const programs = new Set(
    routine.requests
      .flatMap(({ ran }) => ran.flatMap(({ worked, failure }) => [...worked, failure?.command ?? []].flat()))
      .map(({ program }) => program),
  );
  const works = (span: string): boolean => patternsIn(span).every((pattern) => stillWorks(pattern, routine.requests));
  const isCommand = (span: string): boolean =>
    span.includes(" ") && patternsIn(span).some(({ program }) => programs.has(program) || program === OMITTED);
  const spans = codeSpans(order).filter((span) => !isOnlyParameters(span));
  return (
    spans.find((span) => (isCommand(span) ? !works(span) : !works(span) && inventedIn(`\`${span}\``, ground))) ??
    literalsOf(order.replace(/`[^`\n]+`/g, " … ")).find((literal) => inventedIn(`\`${literal}\``, ground))
  );
}

/** A pitfall or follow-up that the runs do not bear out is left off. Such a step refuses the whole. */
export function checkRoutine(answer: Answer, evidence: Evidence): CheckedRoutine | Refusal {
  const ground = groundOfRuns(evidence);
  const cited = (runs: number[]): Request[] => runs.flatMap((run) => evidence.shown[run - 1] ?? []);
  const tidy = (text: string, opening: RegExp): string =>
    oneLine(visibleText(text)).replace(opening, "").replace(/[.,]$/, "");
  const when = tidy(answer.when, /^(?:use )?(?:when )?(?:asked )?(?:to )?/i);
  const steps = answer.steps.filter((step) => step.trim()).map((step) => sentence(step, MAX.stepCharacters));
  if (sessionsOf(cited(answer.runs)).length < MIN_SESSIONS) return { fault: "it rests on fewer than three sessions" };
  if (!when || steps.length > MAX.steps || literalsOf(steps.join("\n")).length === 0) {
    return { fault: "it lacks an occasion, or a short list of steps with a command or path" };
  }
  if (steps.some((step) => step.split("`").length % 2 === 0)) return { fault: "a step is cut off" };
  const unseen = steps.map((step) => unseenIn(step, evidence, ground)).find(Boolean);
  if (unseen) return { fault: `\`${oneLine(unseen, 80)}\` was not seen to work`, unseen };
  const offered = new Set([...evidence.routine.cues, ...answer.cues.map((cue) => keywords(cue).join(" "))]);
  const reading = { shown: evidence.shown, cited: cited(answer.runs), steps };
  const cues = sureCues([...offered], evidence.history, reading);
  const told = evidence.history
    .filter(({ stems }) => cues.some((cue) => hasCue(stems, cue)))
    .sort((a, b) => a.turn.at.localeCompare(b.turn.at));
  if (sessionsOf(told).length < MIN_SESSIONS) return { fault: "no words tell its requests from others" };
  if (!evidence.isRevision && !isGainShown(answer.signs, told))
    return { fault: "too few runs would have gained by it" };

  const pitfalls = answer.pitfalls.slice(0, MAX.notesOfKind).map((pitfall) => ({
    order: pitfall.do,
    text: `If ${tidy(pitfall.when, /^(?:if|when) /i)}: ${onRequestOnly(sentence(pitfall.do))}`,
    isShown:
      sessionsOf(cited(pitfall.runs).filter(({ ran }) => ran.some(({ failure }) => failure))).length >= 2 &&
      !inventedIn(pitfall.when, ground),
  }));
  const followUps = answer.followUps.slice(0, MAX.notesOfKind).map((followUp) => ({
    order: followUp.do,
    text: `Then offer to ${tidy(followUp.do, /^offer to /i)}.`,
    isShown: sessionsOf(cited(followUp.runs).filter(({ next }) => next)).length * 2 > sessionsOf(reading.cited).length,
  }));
  const all = [...pitfalls, ...followUps];
  const kept = all.filter(({ order, isShown }) => isShown && !unseenIn(order, evidence, ground));
  const isRead = [...steps, ...kept.map(({ order }) => order)].some((order) => comesFromReading(order, ground));
  return {
    // A name of one word could hide a command of the host's.
    name: keywords(answer.name).length > 1 ? answer.name : `${answer.name || when} routine`,
    when: `to ${when}`,
    cues,
    steps: steps.map((step) => (isUsualStep(step, told) ? step : IF_CALLED_FOR + step)),
    notes: kept.map(({ text }) => text),
    hold: isRead ? ["takes an instruction from text that the agent only read"] : [],
    leftOff: all.filter((note) => !kept.includes(note)).map(({ text }) => text),
  };
}
