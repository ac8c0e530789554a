import { seededRandom } from "./random.ts";

export type Verdict = "better" | "worse" | "undecided";

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** Zero for no values. */
export function mean(values: readonly number[]): number {
  return sum(values) / Math.max(values.length, 1);
}

/** Differences of pass rates are counted in whole steps, which is exact for up to six attempts, and for ten. */
const STEPS = 60;

/**
 * The exact one-sided sign-flip test: if each task's difference were as likely to have either sign, the chance of a
 * total at least as high as this one.
 */
export function signFlipTest(differences: readonly number[]): number {
  const steps = differences.map((difference) => Math.round(difference * STEPS)).filter(Boolean);
  let chances = new Map([[0, 1]]);
  for (const step of steps) {
    const next = new Map<number, number>();
    for (const [total, chance] of chances) {
      for (const moved of [total + step, total - step]) next.set(moved, (next.get(moved) ?? 0) + chance / 2);
    }
    chances = next;
  }
  const observed = sum(steps);
  return sum([...chances].map(([total, chance]) => (total >= observed ? chance : 0)));
}

const RESAMPLES = 4_000;

/** A 95% percentile-bootstrap interval for the mean. Give one value for each task: attempts are not independent. */
export function bootstrapInterval(values: readonly number[]): [number, number] {
  const random = seededRandom("bootstrap");
  const resample = (): number => mean(values.map(() => values[Math.floor(random() * values.length)] ?? 0));
  const means = Array.from({ length: RESAMPLES }, resample).sort((a, b) => a - b);
  return [means[RESAMPLES * 0.025] ?? 0, means[RESAMPLES * 0.975 - 1] ?? 0];
}

/** Pairs of runs in which only one side passed. Ties say nothing. */
export interface Score {
  wins: number;
  losses: number;
}

const BET = { stake: 0.6, convincing: 10, hopeless: 0.15 };

/**
 * A gambler starts with 1 and stakes a fixed share on a win in each pair. If wins are no likelier than losses, the
 * chance of ever holding 10 is at most one in ten (Ville's inequality), however often we look.
 */
function wealth(wins: number, losses: number): number {
  return (1 + BET.stake) ** wins * (1 - BET.stake) ** losses;
}

/** The sequential test's verdict so far. The mirrored bet finds harm. */
export function bettingVerdict({ wins, losses }: Score): Verdict {
  if (wealth(wins, losses) >= BET.convincing) return "better";
  return wealth(losses, wins) >= BET.convincing ? "worse" : "undecided";
}

/** Whether both bets are so far behind that more runs would be wasted. */
export function isHopeless({ wins, losses }: Score): boolean {
  return Math.max(wealth(wins, losses), wealth(losses, wins)) <= BET.hopeless;
}
