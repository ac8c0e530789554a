import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { finalize } from "../../src/lifecycle/finalize.ts";
import { openStore } from "../../src/lifecycle/open.ts";
import { inboxOf, locateProject } from "../../src/project/project.ts";
import { task } from "../../src/work/task.ts";
import { briefOf } from "../support/store.ts";
import { deleteIndex, Session, shop, startTask, tasks } from "./support.ts";

test("a task keeps its state through updates and the loss of the index, and stays out of the tree", async () => {
  const repo = shop();
  const [{ id }] = repo.json(
    "task",
    "start",
    "Fix the cart totals",
    "--hypothesis",
    "A stale cache",
    "--path",
    "src/cart.js",
    "--question",
    "Do refunds round?",
  ).tasks;
  repo.cli("task", "update", "--discard", "A stale cache", "--risk", "Old invoices change", "--next", "Log each line");
  expect(await briefOf(repo)).not.toContain("Hypothesis");
  await tasks(repo, { action: "update", id: id.slice(0, 6), hypothesis: "Tax is rounded twice" });
  deleteIndex(repo);

  const brief = await briefOf(repo);
  for (const line of [
    `Active: Fix the cart totals (task ${id}, branch main`,
    "Hypothesis: Tax is rounded twice",
    "Ruled out: A stale cache",
    "Risks: Old invoices change",
    "Open questions: Do refunds round?",
    "Files: src/cart.js",
    "Next: Log each line",
  ]) {
    expect(brief).toContain(line);
  }
  expect(await tasks(repo, { action: "update", settled: ["refunds"] })).toMatchObject([{ questions: [] }]);
  expect(repo.git("status", "--porcelain")).toBe("");
});

test("several tasks are live at once, and are paused, resumed and closed one by one", async () => {
  const repo = shop();
  const cart = await startTask(repo, "Fix the cart totals", { next: "Log each line" });
  const login = await startTask(repo, "Rate-limit the login form");
  expect(await startTask(repo, "fix the cart totals")).toBe(cart);
  await expect(tasks(repo, { action: "close" })).rejects.toThrow(/Several tasks are open/);
  expect(await briefOf(repo, "the login rate limit")).toContain("Active: Rate-limit the login form");

  await tasks(repo, { action: "pause", id: cart });
  expect(await briefOf(repo)).toMatch(/Active: Rate-limit.*\nPaused: Fix the cart totals/);
  expect(await tasks(repo, { action: "close" })).toMatchObject([{ id: login, status: "done" }]);
  expect(await tasks(repo, { action: "resume" })).toMatchObject([{ id: cart, status: "active" }]);
  expect(await briefOf(repo)).not.toContain("login");
  expect(await tasks(repo, { action: "list" })).toHaveLength(1);
  expect(await tasks(repo, { action: "list", all: true })).toHaveLength(2);
});

test("a closed task takes its session's plan and constraints with it", async () => {
  const repo = shop();
  const session = new Session(repo).asked("Fix the cart totals. Don't touch src/auth/.");
  await startTask(repo, "Correct rounding");
  session
    .plans([{ text: "Cover refunds", status: "pending" }])
    .edits("src/cart.js")
    .says();
  await tasks(repo, { action: "close" });
  expect(await briefOf(repo)).not.toMatch(/Active|Next|Constraint/);
});

test("agents that update one task at once lose nothing", async () => {
  const repo = shop();
  const id = await startTask(repo, "Fix the cart totals");
  const risks = ["a", "b", "c", "d", "e", "f"].map((letter) => `Risk ${letter}`);
  await Promise.all(risks.map((risk) => repo.runAsync(["task", "update", id, "--risk", risk])));
  deleteIndex(repo);
  expect((await tasks(repo, { action: "list" }))[0]?.risks.toSorted()).toEqual(risks);
});

test("bad input gets a clear error and changes nothing", async () => {
  const repo = shop();
  await expect(tasks(repo, { action: "update" })).rejects.toThrow(/No task is open/);
  await expect(tasks(repo, { action: "start", goal: " " })).rejects.toThrow(/needs a goal/);
  await expect(startTask(repo, "Leak", { files: ["../elsewhere"] })).rejects.toThrow(/outside the repository/);
  await startTask(repo, "Fix the cart totals");
  const before = await tasks(repo, { action: "list", all: true });
  await expect(tasks(repo, { action: "close", id: "nosuchid" })).rejects.toThrow(/No record has the id/);
  await expect(tasks(repo, { action: "update", next: "x", settled: ["nothing"] })).rejects.toThrow(
    /No risk or question/,
  );
  await expect(tasks(repo, { action: "update", next: "x".repeat(70_000) })).rejects.toThrow(/at most 64 KB/);
  expect(repo.run(["task", "update", "--status", "finished"])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/Use one of/),
  });
  expect(await tasks(repo, { action: "list", all: true })).toEqual(before);
  expect(before).toHaveLength(1);
});

test("a task that is updated and finalized from a sandbox arrives through the inbox", async () => {
  const repo = shop();
  await startTask(repo, "Fix the cart totals");
  // This is the project as it is located where `.git` cannot be written, which a test run as root cannot arrange.
  const store = openStore({ ...locateProject(repo.root), writableDir: inboxOf(repo.root) });
  task(store, { action: "update", goal: "Correct rounding", next: "Log each line" });
  finalize(store, { summary: "Lines are rounded" });
  store.close();
  expect(readdirSync(repo.path(".carryover/local/memory/project/tasks"))).toHaveLength(1);
  expect(await tasks(repo, { action: "list" })).toMatchObject([{ goal: "Correct rounding", next: "Log each line" }]);
  expect(await briefOf(repo)).toContain("Handoff: Lines are rounded");
});
