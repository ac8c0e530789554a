import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { queued } from "../../src/learning/queue.ts";
import { LEARNER_LOCK, queueDeadSessions, sessionOver } from "../../src/learning/triggers.ts";
import { withStore } from "../../src/lifecycle/open.ts";
import { readText } from "../../src/project/files.ts";
import { isLocked, tryLock } from "../../src/project/lock.ts";
import { locateProject } from "../../src/project/project.ts";
import { Agent } from "../support/agent.ts";
import { BIN, type Scratch } from "../support/scratch.ts";
import { author, CODEGEN, configure, FILE, fakeProgram, LESSON, learningRepo, record } from "./support.ts";

const PATIENCE = { timeout: 60_000, interval: 100 };

/** Waits until the queue is empty and the learner has gone. */
async function drained(repo: Scratch): Promise<void> {
  const project = locateProject(repo.root);
  await expect.poll(() => queued(project).length === 0 && !isLocked(project, LEARNER_LOCK), PATIENCE).toBe(true);
}

test("with learning off, no session is queued and no model is called, whatever the repository's config says", async () => {
  const model = await author(LESSON);
  const repo = learningRepo({ ".carryover/config.json": JSON.stringify({ ...model.options, automatic: ["."] }) });
  configure(repo, model.options);
  const key = record(repo, CODEGEN, { minutesAgo: 60 });
  await withStore(repo.root, (store) => {
    for (let event = 0; event < 100; event++) {
      sessionOver(store, key);
      queueDeadSessions(store);
    }
  });
  expect(existsSync(repo.path(".git/carryover/learning"))).toBe(false);
  expect(model.requests).toEqual([]);
});

test("once on, a failed session's end leaves a skill that the next session is told", async () => {
  const repo = learningRepo();
  const model = await author(LESSON);
  expect(repo.cli("learn", "--auto", "on", ...model.flags)).toContain(
    `charged to the server at ${model.url}, with no key`,
  );
  const id = record(repo, CODEGEN).slice("generic-".length);
  repo.hook("generic", { session: id, cwd: repo.root, event: "end" });
  await expect.poll(() => existsSync(repo.path(FILE)), PATIENCE).toBe(true);
  await drained(repo);
  expect(new Agent(repo).start()).toContain("Run `npm run codegen` before the tests.");
  repo.cli("learn", "--auto", "off");
  expect(repo.json("status").learning).toMatchObject({ automatic: false, spentToday: { calls: 2 } });
});

test("a session that was killed is queued once it has been silent, and only once", async () => {
  const repo = learningRepo();
  configure(repo, { automatic: [repo.root] });
  const dead = record(repo, CODEGEN, { minutesAgo: 60 });
  record(repo, CODEGEN);
  const project = locateProject(repo.root);
  const release = tryLock(project, LEARNER_LOCK);
  new Agent(repo).start();
  expect(queued(project)).toMatchObject([{ key: dead }]);
  release?.();
  await withStore(repo.root, queueDeadSessions);
  await drained(repo);
  await withStore(repo.root, queueDeadSessions);
  expect(queued(project)).toEqual([]);
  expect(repo.read(".agents/skills/use-when-running-tests/SKILL.md")).toContain("npm run codegen");
});

test.skipIf(process.platform === "win32")(
  "a model that fires our hook, even with no environment, starts no second learner",
  async () => {
    const repo = learningRepo();
    const calls = join(repo.home, "calls");
    const end = JSON.stringify({ session_id: "inner", cwd: repo.root, hook_event_name: "SessionEnd" });
    const env = fakeProgram(
      repo,
      "claude",
      `require("fs").appendFileSync(${JSON.stringify(calls)}, process.cwd() + "\\n");
    for (const env of [process.env, { HOME: process.env.HOME, PATH: process.env.PATH }]) {
      require("child_process").spawnSync(process.execPath, [${JSON.stringify(BIN)}, "hook", "claude-code"], { env, input: ${JSON.stringify(end)} });
    }
    console.log(JSON.stringify({ structured_output: ${JSON.stringify(LESSON)} }));`,
    );
    configure(repo, { model: "claude", automatic: [repo.root] });
    const id = record(repo, CODEGEN).slice("generic-".length);
    repo.run(["hook", "generic"], { env, input: JSON.stringify({ session: id, cwd: repo.root, event: "end" }) });
    await expect.poll(() => existsSync(repo.path(FILE)), PATIENCE).toBe(true);
    await drained(repo);
    expect(readText(calls)?.trim().split("\n")).toEqual([expect.not.stringContaining(repo.root)]);
  },
);
