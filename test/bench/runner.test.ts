import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { commandAgent } from "../../src/bench/agents/command.ts";
import { agentSheet } from "../../src/bench/report/sheet.ts";
import { runAgentTier } from "../../src/bench/tiers/agent.ts";
import { readTaskFolder } from "../../src/bench/trial/task-folder.ts";
import { runTrial } from "../../src/bench/trial/trial.ts";
import { blocksToMarkdown } from "../../src/report/markdown.ts";
import { createRepo, scratchFolder } from "../support/scratch.ts";
import { bash, paintTasks, runOptions, serve } from "./support.ts";

const outcomeOf = async (agentCommand: string, more = {}) => {
  const { passed, trials, errors } = await runAgentTier(
    runOptions({ tasks: paintTasks("shop").root, agentCommand, ...more }),
  );
  return { passed, trials, errors: errors.map(({ problem }) => problem) };
};

test("each attempt has a fresh copy, a scratch home, none of our variables, and no verifier in sight", async () => {
  process.env.BENCH_PRIVATE = "kept from the agent";
  const checks = [
    'grep -qx grey colour.txt && test -z "$(ls -A ~)" && test -z "$BENCH_PRIVATE"',
    '! find .. -name expected.txt -o -name solve.sh | grep . && grep -q "$PWD/colour.txt"',
    "touch ~/seen && echo teal > colour.txt",
  ];
  expect(await outcomeOf(checks.join(" && "), { attempts: 2 })).toEqual({ passed: 2, trials: 2, errors: [] });
  expect(
    await outcomeOf('test -n "$BENCH_PRIVATE" && echo teal > colour.txt', { env: ["BENCH_PRIVATE"] }),
  ).toMatchObject({ passed: 1 });
});

test("an agent that runs out of time has failed, and what it started is ended", async () => {
  const file = join(scratchFolder(), "pid");
  const result = await outcomeOf(`echo teal > colour.txt; sleep 600 & echo $! > '${file}'; wait`, { timeout: 2 });
  expect(result).toEqual({ passed: 0, trials: 1, errors: [] });
  const pid = Number(readFileSync(file, "utf8"));
  await expect
    .poll(
      () => {
        try {
          return process.kill(pid, 0) && !/\) Z/.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
        } catch {
          return false;
        }
      },
      { timeout: 20_000 },
    )
    .toBe(false);
});

test("infrastructure errors are counted apart, and a malformed task is named while the rest go on", async () => {
  expect(await outcomeOf("no-such-agent")).toEqual({ passed: 0, trials: 0, errors: [expect.stringContaining("127")] });
  const tasks = paintTasks("good", "silent", "torn", "windows");
  tasks.write({
    "silent/tests/test.sh": "echo forgot\n",
    "torn/task.toml": "[agent\n",
    "bare/instruction.md": "Do it.\n",
    "windows/task.toml": "\ufeff[agent]\r\ntimeout_sec = 60\r\n",
    "windows/tests/test.sh": "echo '{\"reward\": 1}' > /logs/verifier/reward.json\r\n",
  });
  const report = await runAgentTier(runOptions({ tasks: tasks.root, agent: "oracle" }));
  expect(report).toMatchObject({
    passed: 2,
    trials: 2,
    errors: [{ name: "silent in none", problem: expect.stringContaining("no reward") }],
  });
  expect(report.skipped.map(({ name }) => name)).toEqual(["bare", "torn"]);
  expect(blocksToMarkdown(agentSheet(report))).toMatch(/^A scripted agent's score/);
});

test("a run resumes: finished trials are kept, errors run again, and a different run is refused", async () => {
  const log = join(scratchFolder(), "calls");
  const agentCommand = `echo >> '${log}'; test "$(wc -l < '${log}')" -ne 2 && echo teal > colour.txt`;
  const options = runOptions({ tasks: paintTasks("shop").root, agentCommand, attempts: 3 });
  expect(await runAgentTier(options)).toMatchObject({ passed: 2, errors: [{}] });
  expect(await runAgentTier(options)).toMatchObject({ passed: 3, errors: [] });
  expect(readFileSync(log, "utf8")).toHaveLength(4);
  await expect(runAgentTier({ ...options, agentCommand: "true" })).rejects.toThrow(/differs in prompts/);
});

test("an agent that cannot run at all stops the run early", async () => {
  const report = await runAgentTier(
    runOptions({ tasks: paintTasks(..."abcdef").root, agentCommand: "false", attempts: 3 }),
  );
  expect(report.errors).toHaveLength(5);
  expect(report.skipped).toEqual([{ name: "13 trials", problem: expect.stringContaining("resume") }]);
});

test("the shell agent sees each command's output, and its tokens are counted", async () => {
  const { url } = await serve(({ body }) => {
    const last = body.messages.at(-1).content;
    return last.includes("banner")
      ? bash("cat colour.txt")
      : last.includes("grey")
        ? bash("echo teal > colour.txt")
        : "Done.";
  });
  const report = await runAgentTier(
    runOptions({ tasks: paintTasks("shop").root, agent: "shell", agentModel: ["small"], agentUrl: url }),
  );
  expect(report.arms).toMatchObject([{ model: "small", passed: 1, inputTokens: 300, outputTokens: 30 }]);
});

test("the command says that it is no sandbox, and runs nothing without consent", () => {
  const repo = createRepo();
  const args = [
    "bench",
    "run",
    "--tier",
    "agent",
    "--tasks",
    paintTasks("shop").root,
    "--agent",
    "oracle",
    "-k",
    "1",
    "--out",
    "run",
  ];
  expect(repo.run(args)).toMatchObject({ status: 1, stderr: expect.stringMatching(/not a sandbox.*--yes/) });
  expect(existsSync(repo.path("run"))).toBe(false);
  expect(repo.cli(...args, "--yes")).toContain("1 of 1");
  expect(repo.json("bench", "report", "run")).toMatchObject({ passed: 1, trials: 1, scripted: true });
});

test("a container's paths are this trial's own in memory and skills, as in the prompt", async () => {
  const tasks = paintTasks("shop");
  tasks.write({ "shop/task.toml": '[environment]\nworkdir = "/app/"\n' });
  const agent = commandAgent("command", { command: 'cat - ~/notes; echo "$PWD $HOME"', variables: [] });
  const context = { text: "See /app/a and /root/b, not /apple.", home: { notes: "In /root/c\n" } };
  const { run } = await runTrial(readTaskFolder(tasks.path("shop")), agent, { context });
  const [workspace, home] = run!.log.trim().split("\n").at(-1)!.split(" ");
  expect(run!.log).toContain(`See ${workspace}/a and ${home}/b, not /apple.`);
  expect(run!.log).toContain(`${workspace}/colour.txt.In ${home}/c`);
});
