import type { Moment, Warning } from "./activity.ts";
import type { Estimated, Observed } from "./figures.ts";

// The report and the viewer's page call things by the same names.

export const OBSERVED_LABELS: Record<keyof Observed, string> = {
  saidAgain: "Times that you repeated something already kept",
  saidAgainThoughTold: "Of those, after the agent had been told",
  sessions: "Sessions",
  commands: "Commands",
  failures: "Failures, each counted once per session",
  repeats: "Failures that an earlier session had met",
  warnings: "Warnings and stops",
  followed: "Warnings followed, at once or later",
  ignored: "Warnings ignored",
  passedAnyway: "Warnings about a command that then passed",
  notes: "Briefs and notes given",
  modelCalls: "Model calls, in all your repositories",
};

export const ESTIMATED_LABELS: Record<Exclude<keyof Estimated, "tokensByMoment">, string> = {
  tokensTold: "Tokens added to agents' contexts",
  modelTokens: "Model tokens, in all your repositories",
  failuresAvoided: "Failed runs avoided",
};

export const ESTIMATE_METHOD =
  "Tokens are estimated from the text, except where a model's provider reported them. A run counts as avoided " +
  "when it was stopped and the working command passed in its place.";

export const REPEAT_METHOD =
  "This counts only what Carryover had already kept. Other requests that you keep making are listed for review. " +
  "Without a model, a repeat is recognised only as a plain order or in much the same words.";

/** What came of a warning. */
export function sequelText({ byRule, sequel, ignored }: Warning): string {
  if (byRule) return ignored ? "ignored" : sequel === "followed" ? "the rule was kept" : "no result yet";
  if (!ignored) return `the working command ${sequel === "followed" ? "passed" : "was not seen to pass"}`;
  return `ignored, and it ${sequel === "passed" ? "passed" : "failed"}${sequel === "followed" ? "; then the working command passed" : ""}`;
}

export const MOMENT_LABELS: Record<Moment, string> = {
  brief: "Brief",
  prompt: "On a prompt",
  guard: "Before a command",
  failure: "After a failure",
  path: "On a path",
  "send-back": "Sent back",
};

/** Each figure beside its label, in the labels' order. */
export function labelled<Key extends string>(
  labels: Record<Key, string>,
  figures: NoInfer<Record<Key, number>>,
): [label: string, figure: string][] {
  return (Object.keys(labels) as Key[]).map((key) => [labels[key], figures[key].toLocaleString("en")]);
}

/** "once", "3 times in one session", "5 times in 2 sessions". */
export function howOften(times: number, sessions: number): string {
  if (times === 1) return "once";
  return `${times} times in ${sessions === 1 ? "one session" : `${sessions} sessions`}`;
}
