import { expect, test } from "vitest";
import { reportOn } from "../../src/bench/report/report.ts";
import { agentSheet } from "../../src/bench/report/sheet.ts";
import { blocksToMarkdown } from "../../src/report/markdown.ts";
import { Scratch, scratchFolder } from "../support/scratch.ts";

function result(task: string, reward: number | null, more: object = {}): string {
  return JSON.stringify({
    task_name: task,
    agent_info: { name: "terminus-2", version: "2.0", model_info: { name: "small" } },
    agent_result: { n_input_tokens: 100, n_output_tokens: 10, cost_usd: 0.5 },
    verifier_result: reward === null ? null : { rewards: { reward } },
    ...more,
  });
}

function jobsOf(rewards: Record<string, number[]>): Scratch {
  const jobs = new Scratch(scratchFolder());
  for (const [job, values] of Object.entries(rewards)) {
    jobs.write({ [`${job}/result.json`]: '{ "stats": {} }' });
    for (const [task, reward] of values.entries())
      jobs.write({ [`${job}/t${task}__x/result.json`]: result(`t${task}`, reward) });
  }
  return jobs;
}

test("lift is paired by task, with its interval, test, harm and share of the gap to gold", () => {
  const jobs = jobsOf({
    none: [1, 0, 0, 0, 0, 0, 0, 0],
    memory: [0, 1, 1, 1, 0, 0, 0, 0, 1],
    gold: [1, 1, 1, 1, 1, 1, 1, 1],
  });
  const [none, gold, memory] = reportOn([jobs.root]).arms;
  expect(none).toMatchObject({ arm: "none", passRate: 1 / 8, lift: null, inputTokens: 100, costUsd: 4 });
  expect(gold!.lift).toMatchObject({ mean: 7 / 8, p: 2 / 2 ** 7, verdict: "better", gapClosed: 1 });
  expect(memory!.lift).toMatchObject({
    tasks: 8,
    mean: 2 / 8,
    p: 10 / 16,
    verdict: "undecided",
    helped: 3,
    harmed: 1,
    gapClosed: 2 / 7,
  });
  expect(memory!.lift!.interval[0]).toBeLessThan(0);
  expect(reportOn([jobs.path("gold"), jobs.path("memory")]).arms[1]).toMatchObject({
    baseline: "gold",
    lift: { mean: -5 / 8 },
  });
});

test("a timeout is a failure, another exception is an error, and what is malformed is named", () => {
  const jobs = jobsOf({ job: [1, 0.5] });
  const exception = (type: string) => ({ exception_info: { exception_type: type, exception_message: "<b>|</b>" } });
  jobs.write({
    "job/late/result.json": result("late", null, exception("AgentTimeoutError")),
    "job/late-but-right/result.json": `\ufeff${result("right", 1, exception("AgentTimeoutError"))}\r\n`,
    "job/unbuilt/result.json": result("unbuilt", null, exception("EnvironmentStartTimeoutError")),
    "job/torn/result.json": '{ "task_name": ',
    "job/running/agent/log.txt": "",
  });
  const report = reportOn([jobs.path("job"), jobs.path("missing")]);
  expect(report).toMatchObject({ passed: 2, trials: 4, errors: [{ name: "unbuilt in job" }] });
  expect(report.skipped.map(({ name }) => name)).toEqual(
    ["job/running", "job/torn", "missing"].map((path) => jobs.path(path)),
  );
  expect(blocksToMarkdown(agentSheet(report))).toContain("unbuilt in job: \\<b\\>\\|\\</b\\>");
  expect(() => reportOn([jobs.path("missing")])).toThrow(/No trial was found/);
});

test("a job's only reward is its score, whatever it is called, and a trial that is named twice counts once", () => {
  const jobs = jobsOf({ job: [1] });
  jobs.write({ "job/other/result.json": result("other", null, { verifier_result: { rewards: { accuracy: 1 } } }) });
  const report = reportOn([jobs.root, jobs.path("job")]);
  expect(report).toMatchObject({ passed: 2, trials: 2, errors: [] });
  expect(report.interest).toContain("These tasks are not from it.");
});

test("each run's arms are compared with its own baseline, and runs on other tasks are never paired", () => {
  const runs = jobsOf({
    "a/trials/small/none": [0, 0],
    "a/trials/small/gold": [1, 1],
    "b/trials/small/none": [1, 0],
    "b/trials/small/gold": [1, 1],
    "c/trials/small/gold": [1, 1],
    "d/trials/small/none": [0, 1],
  });
  for (const [run, corpusHash] of Object.entries({ a: "1", b: "1", c: "2", d: "1" })) {
    const told = { harness: run, agent: "", models: [], prompts: "", limits: "", corpus: "", corpusHash, arms: {} };
    runs.write({ [`${run}/run.json`]: JSON.stringify(told) });
  }
  const report = reportOn([runs.root]);
  expect(report.arms.map(({ arm, baseline, lift }) => [arm, baseline, lift?.mean])).toEqual([
    ["a/none", null, undefined],
    ["b/none", null, undefined],
    ["c/gold", null, undefined],
    ["a/gold", "a/none", 1],
    ["b/gold", "b/none", 0.5],
    ["d/none", "a/none", 0.5],
  ]);
  expect(report.disclosures.map(({ harness }) => harness)).toEqual([..."abcd"]);
  expect(blocksToMarkdown(agentSheet(report))).toMatch(
    /over a\/none[^#]*a\/gold.*\n\| d\/none[^#]*over b\/none[^#]*b\/gold/,
  );
});
