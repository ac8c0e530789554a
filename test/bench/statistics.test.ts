import fc from "fast-check";
import { expect, test } from "vitest";
import { simulateGate } from "../../benchmarks/gate/simulate.ts";
import { comparePaired, type RunTrial } from "../../src/learning/gate/paired.ts";
import { seededRandom } from "../../src/learning/gate/random.ts";
import { bootstrapInterval, signFlipTest, sum } from "../../src/learning/gate/statistics.ts";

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
  );
});

test("the bootstrap interval is about as wide as the normal one", () => {
  const random = seededRandom("coin");
  const values = Array.from({ length: 100 }, () => Number(random() < 0.5));
  const [low, high] = bootstrapInterval(values);
  expect((low + high) / 2).toBeCloseTo(sum(values) / 100, 1);
  expect(high - low).toBeCloseTo(2 * 1.96 * 0.05, 1);
});
