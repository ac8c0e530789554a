import { comparePaired, type RunTrial } from "../../src/learning/gate/paired.ts";
import { seededRandom } from "../../src/learning/gate/random.ts";
import { mean, pairedInterval } from "../../src/learning/gate/statistics.ts";

interface Simulation {
  /** The true pass rates. */
  without: number;
  with: number;
  repeats: number;
}

/** Puts the shipped gate before an agent that is a weighted coin. Gives each verdict's share, and the mean pairs. */
export async function simulateGate(simulation: Simulation & { pairs: number }) {
  const random = seededRandom(JSON.stringify(simulation));
  const runTrial: RunTrial = async (_task, skill) => ({
    outcome: random() < (skill ? simulation.with : simulation.without) ? "passed" : "failed",
  });
  const shares = { better: 0, worse: 0, undecided: 0, pairs: 0 };
  for (let repeat = 0; repeat < simulation.repeats; repeat++) {
    const options = { tasks: ["task"], runTrial, pairs: simulation.pairs, seed: `${repeat}` };
    const { verdict, pairs } = await comparePaired("skill", "", options);
    shares[verdict] += 1 / simulation.repeats;
    shares.pairs += pairs / simulation.repeats;
  }
  return shares;
}

/** How often a report's interval holds the true lift. */
export function simulateCoverage(simulation: Simulation & { tasks: number; attempts: number }): number {
  const random = seededRandom(JSON.stringify(simulation));
  const rate = (chance: number): number =>
    mean(Array.from({ length: simulation.attempts }, () => Number(random() < chance)));
  const lift = simulation.with - simulation.without;
  const holds = (): number => {
    const differences = Array.from(
      { length: simulation.tasks },
      () => rate(simulation.with) - rate(simulation.without),
    );
    const [low, high] = pairedInterval(differences);
    return Number(low <= lift && lift <= high);
  };
  return mean(Array.from({ length: simulation.repeats }, holds));
}
