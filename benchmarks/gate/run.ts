import { simulateCoverage, simulateGate } from "./simulate.ts";

const RATES = [
  [50, 50],
  [40, 60],
  [10, 90],
  [90, 10],
] as const;

const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;

console.log("| True pass rate | Better | Worse | Undecided | Mean pairs |\n| --- | --- | --- | --- | --- |");
for (const [from, to] of RATES) {
  const { pairs, ...verdicts } = await simulateGate({
    without: from / 100,
    with: to / 100,
    pairs: 20,
    repeats: 20_000,
  });
  console.log(`| ${from}% to ${to}% | ${Object.values(verdicts).map(percent).join(" | ")} | ${pairs.toFixed(1)} |`);
}

const coverage = [...RATES, [0, 6] as const].flatMap(([from, to]) =>
  [16, 32, 89].flatMap((tasks) =>
    [1, 3].map((attempts) =>
      simulateCoverage({ without: from / 100, with: to / 100, tasks, attempts, repeats: 4_000 }),
    ),
  ),
);
console.log(
  `\nThe interval held the true lift in ${percent(Math.min(...coverage))} to ${percent(Math.max(...coverage))} of runs.`,
);
