import { expect, test } from "vitest";
import { runAgentTier } from "../../src/bench/tiers/agent.ts";
import { runDelivery } from "../../src/bench/tiers/delivery.ts";
import { bash, deliveredTask, paintTasks, runOptions, serve } from "../bench/support.ts";
import { createRepo, Scratch, scratchFolder } from "../support/scratch.ts";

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
  expect(arms.broken!.meanTokens).toBeNull();
  expect(arms.none).toMatchObject({ delivered: { count: 0, of: 2 }, meanTokens: 0 });
  expect(arms.gold).toMatchObject({ withinBudget: { count: 2 }, stale: { count: 0, of: 2 } });
  expect(arms.all).toMatchObject({ delivered: { count: 2 }, withinBudget: { count: 0 }, stale: { count: 2 } });
  expect(arms.search).toMatchObject({ withinBudget: { count: 2 } });
  expect(arms.carryover!.meanTokens).toBeGreaterThan(0);
  expect(arms.placebo!.delivered.count).toBe(0);
  expect(Math.abs(arms.placebo!.meanTokens! - arms.carryover!.meanTokens!)).toBeLessThan(4);
});

test("the command discloses its method, gives no pass rate, and names what is wrong with its input", () => {
  const repo = createRepo({ "bad.json": '{ "name": "x", "build": "true" }' });
  const printed = repo.cli("bench", "run", "--only", "branch-name", "--arm", "GOLD", "--markdown");
  expect(printed).toMatch(
    /not a pass rate[\s\S]*\| gold \| 1\/1 \(100%\)[\s\S]*compete in it[\s\S]*only branch-name; hash [0-9a-f]{16}/,
  );
  expect(repo.git("status", "--porcelain")).toBe("");
  expect(repo.json("bench", "list", "--only", "go").tasks).toHaveLength(8);
  expect(repo.run(["bench", "run", "--adapter", "bad.json"])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/bad.json.*context/),
  });
  expect(repo.run(["bench", "run", "-k", "5"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--tier agent"),
  });
  expect(repo.run(["bench", "run", "--only", "nothing"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("bench list"),
  });
});

test("arms are interleaved, and every agent model meets every author's memory", async () => {
  const { url, requests } = await serve(({ text }) =>
    bash(`git checkout -b ${/named (\w+)\//.exec(text)?.[1] ?? "feature"}/x`),
  );
  const agent = { agent: "one-turn", agentModel: ["small", "large"], agentUrl: url };
  const report = await runAgentTier(
    runOptions({ ...agent, only: ["branch-name"], arm: ["none", "gold", "dream"], author: ["none"], attempts: 2 }),
  );
  const scores = report.arms.map(({ model, arm, passed }) => `${model} ${arm} ${passed}`);
  expect(scores).toEqual(
    ["large", "small"].flatMap((model) => [
      `${model} none 0`,
      expect.stringContaining(`${model} dream-none`),
      `${model} gold 2`,
    ]),
  );
  expect(report.arms.at(-1)).toMatchObject({
    lift: { mean: 1, gapClosed: 1, verdict: "undecided" },
    by: { user: { passed: 2 } },
  });
  expect(requests.slice(0, 3).filter(({ text }) => !text.includes("From earlier sessions"))).toHaveLength(1);
  expect(report.disclosures[0]!.prompts).toContain("One turn");
});

test("`skills optimize` edits through real trials, and holds a change to a person's skill for approval", async () => {
  const { url } = await serve(() =>
    JSON.stringify({ edits: [{ operation: "append", target: "", text: "- Banners are teal." }] }),
  );
  const file = ".agents/skills/banner-colour/SKILL.md";
  const text = "---\nname: banner-colour\ndescription: Use when choosing a banner colour.\n---\n- Pick a colour.\n";
  const repo = createRepo({ [file]: text });
  const agent = [
    "--tasks",
    paintTasks("a", "b", "c").root,
    "--agent-command",
    "grep -o teal > colour.txt; true",
    "--yes",
  ];
  const editor = ["--model", "openai-compatible:editor", "--base-url", url, "--rounds", "1"];
  const { stdout } = await repo.runAsync(["skills", "optimize", "banner-colour", ...agent, ...editor]);
  expect(stdout).toMatch(
    /Round 1: accepted[\s\S]*never saw, 0 of 3 runs passed before and 3 of 3 after.\nHeld for approval/,
  );
  expect(repo.read(file)).toBe(text);
});

test("the carryover arm hears from the hooks for the whole task, and no key goes to a server that it is not for", async () => {
  const { name, facts, solution } = deliveredTask();
  const replies = [bash("npm run nothing"), bash("true"), bash("npm run nothing"), bash(solution)];
  const { url, requests } = await serve(() => replies.shift() ?? "Done.");
  process.env.OPENAI_API_KEY = "dummy-key-for-openai";
  const agent = { agent: "shell", agentModel: ["scripted"], agentUrl: url };
  const { arms } = await runAgentTier(runOptions({ only: [name], arm: ["carryover"], ...agent }));
  expect(arms).toMatchObject([{ passed: 1, turns: 5 }]);
  expect(requests[0]!.text).toContain(facts[0]);
  expect(JSON.stringify(requests[3]!.body.messages.at(-1))).toMatch(/carryover/i);
  expect(arms[0]!.memoryTokens).toBeGreaterThan(20);
  expect(JSON.stringify(requests)).not.toContain("dummy-key-for-openai");
});
