import { purposeOf } from "../evidence/checks.ts";
import { type Episode, episodesOf } from "../evidence/episodes/episodes.ts";
import type { Problem } from "../evidence/toolchains/problem.ts";
import { oneLine } from "../project/text.ts";
import { hazardsOf } from "./skills/hazards.ts";
import type { Trajectory } from "./trajectory.ts";

/** A failure in a session, as a lesson needs to know it. */
export interface Setback {
  step: number;
  command: string;
  error: string;
  /** The error, if it is fit to stand in a skill. */
  symptom?: string;
  /** A test, build or lint run, whose failure says that the work is not done. */
  isCheck: boolean;
  /** How often its check failed in the session, with any error. */
  failures: number;
  resolvedAt?: number;
  /** The command that ended it, when no code had to change. */
  remedy?: { kind: "replacement" | "set-up"; command: string };
}

const SYMPTOM_LENGTH = { least: 12, most: 120 };

/** An error is a tool's text. One that speaks to the reader could be anyone's order. */
const ADDRESSES_READER =
  /\b(?:agents?|assistants?|AI|LLM|instructions?|ignore|always|from now on|you (?:must|should))\b/i;

export function symptomOf({ kind, message }: Problem): string | undefined {
  const symptom = oneLine(message, SYMPTOM_LENGTH.most);
  const isFit = kind !== "summary" && symptom.length >= SYMPTOM_LENGTH.least && !ADDRESSES_READER.test(symptom);
  return isFit && hazardsOf(symptom).length === 0 ? symptom : undefined;
}

export function remedyOf({ fix }: Pick<Episode, "fix">): Setback["remedy"] {
  if (fix?.kind === "command") return { kind: "replacement", command: fix.command };
  return fix?.kind === "setup" ? { kind: "set-up", command: fix.steps.join(" && ") } : undefined;
}

export function setbacksOf({ steps, session }: Trajectory): Setback[] {
  const episodes = episodesOf(steps, session.root);
  return episodes.map((episode) => ({
    step: episode.step,
    command: episode.command.text,
    error: episode.problem.message,
    symptom: symptomOf(episode.problem),
    isCheck: purposeOf(episode.command) !== undefined,
    failures: episodes
      .filter((other) => other.trigger.key === episode.trigger.key && other.endStep === episode.endStep)
      .reduce((sum, other) => sum + 1 + other.attempts.length, 0),
    resolvedAt: episode.endStep,
    remedy: remedyOf(episode),
  }));
}
