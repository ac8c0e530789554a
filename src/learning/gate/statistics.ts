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
  // Sizes are rounded apart from signs: rounding halves upward would favour gains.
  const steps = differences.map((value) => Math.sign(value) * Math.round(Math.abs(value) * STEPS)).filter(Boolean);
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

const Z_95 = 1.96;

/**
 * A 95% interval for the mean difference of pass rates. Give one for each task: attempts are not independent.
 * As in Bonett and Price (2012), it adds one win and one loss, so that a few tasks that happen to agree do not look
 * certain.
 */
export function pairedInterval(differences: readonly number[]): [number, number] {
  const size = differences.length + 2;
  const centre = sum(differences) / size;
  const variance = (sum(differences.map((value) => value ** 2)) + 2) / size - centre ** 2;
  const margin = Z_95 * Math.sqrt(variance / size);
  return [Math.max(centre - margin, -1), Math.min(centre + margin, 1)];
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

/** How many wins in a row it takes. */
export const FEWEST_PAIRS = Math.ceil(Math.log(BET.convincing) / Math.log(1 + BET.stake));

/** The sequential test's verdict so far. The mirrored bet finds harm. */
export function bettingVerdict({ wins, losses }: Score): Verdict {
  if (wealth(wins, losses) >= BET.convincing) return "better";
  return wealth(losses, wins) >= BET.convincing ? "worse" : "undecided";
}

/** Whether both bets are so far behind that more runs would be wasted. */
export function isHopeless({ wins, losses }: Score): boolean {
  return Math.max(wealth(wins, losses), wealth(losses, wins)) <= BET.hopeless;
}
