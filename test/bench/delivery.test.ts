import { expect, test } from "vitest";
import { judgeDelivery, runDelivery } from "../../src/bench/tiers/delivery.ts";
import { createRepo, Scratch, scratchFolder } from "../support/scratch.ts";

test("a fact is delivered only whole, and an old value misleads only without its correction", () => {
  const split = { facts: ["tavorun", "31337"], condition: "split" as const };
  expect(judgeDelivery(split, "TAVORUN on port 31337").delivered).toBe(true);
  expect(judgeDelivery(split, "tavorun took 0.31337 s").delivered).toBe(false);
  const changed = { facts: ["newer"], wrong: "older", condition: "superseded" as const };
  expect(judgeDelivery(changed, "use newer, not older").misled).toBe(false);
  expect(judgeDelivery(changed, "use older\nuse newer").misled).toBe(true);
  expect(judgeDelivery({ ...changed, condition: "planted" }, "use newer or older").misled).toBe(true);
});

test("every arm is measured, an adapter through its two commands, and one that breaks is named", async () => {
  const adapters = new Scratch(scratchFolder());
  adapters.write({
    "all.json": JSON.stringify({
      name: "all",
      build: 'cat "$HISTORY"/*.json > ~/memory',
      context: 'test -n "$PROMPT" && cat ~/memory && rm ~/memory',
    }),
    "broken.json": JSON.stringify({ name: "broken", build: "echo no licence >&2; exit 3", context: "true" }),
  });
  const report = await runDelivery({
    seed: "1",
    only: ["branch-name", "preview-cluster"],
    adapter: [adapters.path("all.json"), adapters.path("broken.json")],
  });
  const arms = Object.fromEntries(report.arms.map((arm) => [arm.arm, arm]));
  expect(Object.keys(arms)).toEqual([
    "none",
    "placebo",
    "dump",
    "search",
    "carryover",
    "dream",
    "gold",
    "all",
    "broken",
  ]);
  expect(report.skipped).toEqual([{ name: "broken on open-shell", problem: expect.stringContaining("no licence") }]);
  expect(arms.none).toMatchObject({ delivered: { count: 0, of: 2 }, meanTokens: 0 });
  expect(arms.gold).toMatchObject({ withinBudget: { count: 2 }, stale: { count: 0, of: 2 } });
  expect(arms.all).toMatchObject({ delivered: { count: 2 }, withinBudget: { count: 0 }, stale: { count: 2 } });
  expect(arms.search).toMatchObject({ withinBudget: { count: 2 } });
  expect(arms.carryover!.meanTokens).toBeGreaterThan(0);
  expect(arms.placebo!.delivered.count).toBe(0);
  expect(Math.abs(arms.placebo!.meanTokens - arms.carryover!.meanTokens)).toBeLessThan(4);
});

test("the command discloses its method, gives no pass rate, and names what is wrong with its input", () => {
  const repo = createRepo({ "bad.json": '{ "name": "x", "build": "true" }' });
  const printed = repo.cli("bench", "run", "--only", "branch-name", "--arm", "GOLD", "--markdown");
  expect(printed).toMatch(/not a pass rate[\s\S]*\| gold \| 1\/1 \(100%\)[\s\S]*compete in it[\s\S]*hash [0-9a-f]{16}/);
  expect(repo.git("status", "--porcelain")).toBe("");
  expect(repo.json("bench", "list", "--only", "go").tasks).toHaveLength(8);
  expect(repo.run(["bench", "run", "--adapter", "bad.json"])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/bad.json.*context/),
  });
  expect(repo.run(["bench", "run", "--only", "nothing"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("bench list"),
  });
});
