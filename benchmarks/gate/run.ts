import { simulateGate } from "./simulate.ts";

const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;

console.log("| True pass rate | Better | Worse | Undecided | Mean pairs |\n| --- | --- | --- | --- | --- |");
for (const [from, to] of [
  [50, 50],
  [40, 60],
  [10, 90],
  [90, 10],
] as const) {
  const { pairs, ...verdicts } = await simulateGate({
    without: from / 100,
    with: to / 100,
    pairs: 20,
    repeats: 20_000,
  });
  console.log(`| ${from}% to ${to}% | ${Object.values(verdicts).map(percent).join(" | ")} | ${pairs.toFixed(1)} |`);
}
