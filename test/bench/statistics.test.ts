import fc from "fast-check";
import { expect, test } from "vitest";
import { simulateCoverage, simulateGate } from "../../benchmarks/gate/simulate.ts";
import { comparePaired, type RunTrial } from "../../src/learning/gate/paired.ts";
import { pairedInterval, signFlipTest, sum } from "../../src/learning/gate/statistics.ts";

test("the gate accepts a useless skill at most 10% of the time, however long it looks", async () => {
  for (const [rate, pairs] of [
    [0.1, 20],
    [0.5, 20],
    [0.5, 200],
  ] as const) {
    const { better, worse } = await simulateGate({ without: rate, with: rate, pairs, repeats: 2_000 });
    expect(better).toBeLessThanOrEqual(0.1);
    expect(worse).toBeLessThanOrEqual(0.1);
  }
});

test("it accepts a 10%-to-90% skill at least 95% of the time, and finds the opposite worse", async () => {
  expect((await simulateGate({ without: 0.1, with: 0.9, pairs: 20, repeats: 2_000 })).better).toBeGreaterThanOrEqual(
    0.95,
  );
  expect((await simulateGate({ without: 0.9, with: 0.1, pairs: 20, repeats: 2_000 })).worse).toBeGreaterThanOrEqual(
    0.95,
  );
});

test("pairs with an infrastructure error count for neither side, and a broken agent ends the test", async () => {
  const options = { tasks: ["a"], pairs: 20, seed: "errors" };
  let calls = 0;
  const flaky: RunTrial = async (_task, context) => ({
    outcome: ++calls % 4 === 0 ? "error" : context ? "passed" : "failed",
  });
  expect(await comparePaired("skill", "", { ...options, runTrial: flaky })).toEqual({
    verdict: "better",
    wins: 5,
    losses: 0,
    pairs: 5,
    errors: 4,
  });
  const broken: RunTrial = async () => ({ outcome: "error", problem: "no key" });
  await expect(comparePaired("skill", "", { ...options, runTrial: broken })).rejects.toThrow(
    /nothing was decided: no key/,
  );
});

test("the sign-flip test equals a count over every assignment of signs", () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: -3, max: 3 }), { maxLength: 9 }), (passes) => {
      const totals = Array.from({ length: 2 ** passes.length }, (_, signs) =>
        sum(passes.map((value, index) => ((signs >> index) & 1 ? value : -value))),
      );
      const share = totals.filter((total) => total >= sum(passes)).length / totals.length;
      expect(signFlipTest(passes.map((value) => value / 3))).toBeCloseTo(share, 10);
    }),
    { seed: 1 },
  );
});

test("a gain and an equal loss cancel, however many attempts they are out of", () => {
  for (const attempts of [7, 8, 24]) expect(signFlipTest([1 / attempts, -1 / attempts])).toBe(0.75);
});

test("the interval is Bonett and Price's, and is not certain of a few tasks that agree", () => {
  const near = (low: number, high: number) => [expect.closeTo(low, 3), expect.closeTo(high, 3)];
  expect(pairedInterval([1, ...Array(15).fill(0)])).toEqual(near(-0.131, 0.242));
  expect(pairedInterval([1])).toEqual(near(-0.734, 1));
  expect(pairedInterval(Array(16).fill(0))).toEqual(near(-0.154, 0.154));
});

test.each([5, 16, 32])("the interval holds the true lift at least about 95 times in 100 with %i tasks", (tasks) => {
  for (const attempts of [1, 3]) {
    expect(simulateCoverage({ without: 0.05, with: 0.2, tasks, attempts, repeats: 1_000 })).toBeGreaterThan(0.93);
  }
});
