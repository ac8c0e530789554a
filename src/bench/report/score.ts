import type { Usage } from "../../hosts/headless.ts";
import { mean, pairedInterval, signFlipTest, sum, type Verdict } from "../../learning/gate/statistics.ts";
import type { TrialRecord } from "./jobs.ts";

/** An arm against the baseline, on the tasks that both finished. */
export interface Lift {
  tasks: number;
  /** The mean over tasks of the difference in pass rate. */
  mean: number;
  /** 95%, over tasks. */
  interval: [number, number];
  /** Exact, two-sided, by sign flips. */
  p: number;
  verdict: Verdict;
  /** Tasks whose pass rate rose, and those whose rate fell. */
  helped: number;
  harmed: number;
  /** The share of the way from the baseline to gold; null without a gold arm that beats the baseline. */
  gapClosed: number | null;
}

export interface ArmScore {
  passed: number;
  /** Passed or failed. Infrastructure errors are counted apart. */
  trials: number;
  errors: number;
  passRate: number | null;
  lift: Lift | null;
  /** Means for a trial; null where the agent does not report them. */
  inputTokens: number | null;
  outputTokens: number | null;
  turns: number | null;
  memoryTokens: number | null;
  /** For all trials together. */
  costUsd: number | null;
}

const SIGNIFICANT = 0.05;

function ratesByTask(trials: readonly TrialRecord[]): Map<string, number> {
  const passes = new Map<string, number[]>();
  for (const { task, outcome } of trials) {
    if (outcome !== "error") passes.set(task, [...(passes.get(task) ?? []), outcome === "passed" ? 1 : 0]);
  }
  return new Map([...passes].map(([task, values]) => [task, mean(values)]));
}

function liftOf(arm: Map<string, number>, baseline: Map<string, number>, gold: Map<string, number>): Lift | null {
  const paired = [...arm.keys()].filter((task) => baseline.has(task));
  if (paired.length === 0) return null;
  const gains = (rates: Map<string, number>, tasks: string[]): number[] =>
    tasks.map((task) => (rates.get(task) ?? 0) - (baseline.get(task) ?? 0));
  const differences = gains(arm, paired);
  const inGold = paired.filter((task) => gold.has(task));
  const gap = sum(gains(gold, inGold));
  const p = Math.min(1, 2 * Math.min(signFlipTest(differences), signFlipTest(differences.map((value) => -value))));
  return {
    tasks: paired.length,
    mean: mean(differences),
    interval: pairedInterval(differences),
    p,
    verdict: p > SIGNIFICANT ? "undecided" : sum(differences) > 0 ? "better" : "worse",
    helped: differences.filter((value) => value > 0).length,
    harmed: differences.filter((value) => value < 0).length,
    gapClosed: gap > 1e-9 ? sum(gains(arm, inGold)) / gap : null,
  };
}

/** Infrastructure errors are neither passes nor trials. */
export function tally(trials: readonly TrialRecord[]): Pick<ArmScore, "passed" | "trials"> {
  const finished = trials.filter(({ outcome }) => outcome !== "error");
  return { passed: finished.filter(({ outcome }) => outcome === "passed").length, trials: finished.length };
}

export function scoreArm(
  trials: readonly TrialRecord[],
  baseline: readonly TrialRecord[],
  gold: readonly TrialRecord[],
): ArmScore {
  const { passed, trials: finished } = tally(trials);
  const reported = (key: keyof Usage, combine: typeof sum): number | null => {
    const values = trials.flatMap((trial) => trial[key] ?? []);
    return values.length > 0 ? combine(values) : null;
  };
  return {
    passed,
    trials: finished,
    errors: trials.length - finished,
    passRate: finished > 0 ? passed / finished : null,
    lift: liftOf(ratesByTask(trials), ratesByTask(baseline), ratesByTask(gold)),
    inputTokens: reported("inputTokens", mean),
    outputTokens: reported("outputTokens", mean),
    turns: reported("turns", mean),
    memoryTokens: reported("memoryTokens", mean),
    costUsd: reported("costUsd", sum),
  };
}
