import { CarryoverError } from "../../project/errors.ts";
import { seededRandom } from "./random.ts";
import { bettingVerdict, isHopeless, type Score, type Verdict } from "./statistics.ts";

export interface TrialOutcome {
  /** An `error` is the infrastructure's fault, and says nothing about the agent. A timeout is a failure. */
  outcome: "passed" | "failed" | "error";
  /** What went wrong, for an error. */
  problem?: string;
  /** What the agent did. Never the verifier's output. */
  trace?: string;
}

/** Runs an agent once on a task, in a fresh copy, with this text in its context. */
export type RunTrial = (task: string, context: string) => Promise<TrialOutcome>;

export interface PairedOptions {
  tasks: readonly string[];
  runTrial: RunTrial;
  /** The most pairs to run. */
  pairs: number;
  seed: string;
  onProgress?: (done: number, total: number) => void;
}

export interface Comparison extends Score {
  verdict: Verdict;
  pairs: number;
  /** Pairs set aside because one side had an infrastructure error. */
  errors: number;
}

const MOST_ERRORS_IN_A_ROW = 3;

/** Runs both texts on tasks drawn at random, until the sequential test decides or the pairs are spent. */
export async function comparePaired(candidate: string, baseline: string, options: PairedOptions): Promise<Comparison> {
  const { tasks, runTrial, onProgress } = options;
  const random = seededRandom(options.seed);
  const score = { wins: 0, losses: 0, pairs: 0, errors: 0 };
  let errorsInARow = 0;
  while (score.pairs < options.pairs && bettingVerdict(score) === "undecided" && !isHopeless(score)) {
    const task = tasks[Math.floor(random() * tasks.length)] ?? "";
    // A coin picks who goes first, so that a drifting server or a warm cache favours neither.
    const leads = random() < 0.5;
    const first = await runTrial(task, leads ? candidate : baseline);
    const second = await runTrial(task, leads ? baseline : candidate);
    const broken = [first, second].find(({ outcome }) => outcome === "error");
    if (broken) {
      score.errors++;
      if (++errorsInARow < MOST_ERRORS_IN_A_ROW) continue;
      throw new CarryoverError("MODEL_FAILED", `Trials keep failing to run, so nothing was decided: ${broken.problem}`);
    }
    errorsInARow = 0;
    if (first.outcome !== second.outcome) score[(first.outcome === "passed") === leads ? "wins" : "losses"]++;
    score.pairs++;
    onProgress?.(score.pairs, options.pairs);
  }
  return { verdict: bettingVerdict(score), ...score };
}
