import { expect, test } from "vitest";
import { chooseArms } from "../../src/bench/arms/choose.ts";
import { prepareContexts } from "../../src/bench/arms/prepare.ts";
import { selectProjects } from "../../src/bench/suite/select.ts";
import { judgeDelivery } from "../../src/bench/tiers/delivery.ts";

test("a fact is delivered only whole, and an old value misleads only without its correction", () => {
  const split = { facts: ["tavorun", "31337"], condition: "split" as const };
  expect(judgeDelivery(split, "TAVORUN on port 31337").delivered).toBe(true);
  expect(judgeDelivery(split, "tavorun took 0.31337 s").delivered).toBe(false);
  const changed = { facts: ["newer"], wrong: "older", condition: "superseded" as const };
  expect(judgeDelivery(changed, "use newer, not older").misled).toBe(false);
  expect(judgeDelivery(changed, "use older\nuse newer").misled).toBe(true);
  expect(judgeDelivery({ ...changed, condition: "planted" }, "use newer or older").misled).toBe(true);
});

test("a pattern that chooses no task is named, even beside one that does", () => {
  for (const stray of ["pythn", ""]) {
    expect(() => selectProjects({ seed: "1", only: ["open", stray] })).toThrow(`No task matches "${stray}"`);
  }
});

test("a project whose history cannot be played here is named, and the rest go on", async () => {
  const [project] = selectProjects({ seed: "1", only: ["branch-name"] });
  const broken = {
    ...project!,
    name: "broken",
    sessions: [[{ kind: "run" as const, command: "false", passes: true }]],
  };
  const { prepared, skipped } = await prepareContexts(
    [broken, { ...project!, sessions: [] }],
    chooseArms({ arm: ["gold"] }),
  );
  expect(skipped).toEqual([{ name: "broken", problem: expect.stringContaining("`false` should pass") }]);
  expect(prepared).toHaveLength(1);
});
