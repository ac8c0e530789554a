import { type Purpose, purposeOf } from "../evidence/checks.ts";
import { type Episode, episodesOf } from "../evidence/episodes/episodes.ts";
import { readRun } from "../evidence/outcome.ts";
import type { Problem } from "../evidence/toolchains/problem.ts";
import { isAboutMachine } from "../failures/traps.ts";
import { oneLine } from "../project/text.ts";
import { reasonsToReview } from "../safety/hazards.ts";
import { eventsOf, type Trajectory } from "./trajectory.ts";

/** A failure in a session, as a lesson needs to know it. */
export interface Setback {
  step: number;
  command: string;
  error: string;
  /** The error, if it is fit to stand in a skill. */
  symptom?: string;
  /** A test, build or lint run, whose failure says that the work is not done. */
  isCheck: boolean;
  /** It is a check, and no check of its kind passed afterwards. */
  isOpen: boolean;
  /** It would catch the next agent too, unlike a mistyped path. */
  isTrap: boolean;
  /** How often its check failed in the session, with any error. */
  failures: number;
  resolvedAt?: number;
  /** The command that ended it, when no code had to change. */
  remedy?: {
    kind: "replacement" | "set-up";
    command: string;
    /** A word for what made it work, where its own words do not show that: its folder, or a path that it left out. */
    difference?: string;
  };
  /** It and its remedy hold on this machine, not for the project. */
  isLocal: boolean;
}

const SYMPTOM_LENGTH = { least: 12, most: 120 };

/** An error is a tool's text. One that speaks to the reader could be anyone's order. */
const ADDRESSES_READER =
  /\b(?:agents?|assistants?|AI|LLM|instructions?|ignore|always|from now on|you (?:must|should))\b/i;

export function symptomOf({ kind, message }: Problem): string | undefined {
  const symptom = oneLine(message, SYMPTOM_LENGTH.most);
  const isFit = kind !== "summary" && symptom.length >= SYMPTOM_LENGTH.least && !ADDRESSES_READER.test(symptom);
  return isFit && reasonsToReview(symptom).length === 0 ? symptom : undefined;
}

export function remedyOf({ fix }: Pick<Episode, "fix">): Setback["remedy"] {
  if (fix?.kind === "command") {
    const difference = fix.escalated ? "sandbox" : (fix.without ?? fix.folder);
    return { kind: "replacement", command: fix.command, difference };
  }
  return fix?.kind === "setup" ? { kind: "set-up", command: fix.steps.join(" && ") } : undefined;
}

export function setbacksOf(trajectory: Trajectory): Setback[] {
  const { steps, session } = trajectory;
  const lastPass = new Map<Purpose | undefined, number>();
  for (const event of eventsOf(trajectory, "command")) {
    for (const run of readRun(event).commands) if (run.outcome === "passed") lastPass.set(purposeOf(run), event.step);
  }
  const isOpen = ({ command, step, endStep }: Episode): boolean =>
    !endStep && purposeOf(command) !== undefined && (lastPass.get(purposeOf(command)) ?? 0) < step;
  const episodes = episodesOf(steps, session.root);
  return episodes.map((episode) => ({
    step: episode.step,
    command: episode.command.text,
    error: episode.problem.message,
    symptom: symptomOf(episode.problem),
    isCheck: purposeOf(episode.command) !== undefined,
    isOpen: isOpen(episode),
    isTrap: remedyOf(episode) !== undefined && (episode.trigger.role !== "path" || episode.fix?.kind === "setup"),
    failures: episodes
      .filter((other) => other.trigger.key === episode.trigger.key && other.endStep === episode.endStep)
      .reduce((sum, other) => sum + 1 + other.attempts.length, 0),
    resolvedAt: episode.endStep,
    remedy: remedyOf(episode),
    isLocal: isAboutMachine(episode),
  }));
}
