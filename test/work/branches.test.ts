import { expect, test } from "vitest";
import { tick } from "../support/file-clock.ts";
import { Scratch, scratchFolder } from "../support/scratch.ts";
import { briefOf } from "../support/store.ts";
import { change, cloneOf, finalized, Session, SHOP, shop, startTask, tasks } from "./support.ts";

const GOAL = "Fix the cart totals";

async function featureWithTask(): Promise<Scratch> {
  const repo = shop();
  repo.git("switch", "-qc", "cart");
  await startTask(repo, GOAL);
  change(repo, "src/cart.js");
  repo.commit();
  repo.git("switch", "-q", "main");
  return repo;
}

test.each([["--ff-only"], ["--no-ff"]])(
  "a task follows a merge with %s, also once its branch is deleted",
  async (how) => {
    const repo = await featureWithTask();
    expect(await briefOf(repo)).not.toContain(GOAL);
    repo.git("merge", "-q", how, "cart", "-m", "Merge");
    expect(await briefOf(repo)).toContain(`Active: ${GOAL}`);
    repo.git("branch", "-d", "cart");
    expect(await briefOf(repo)).toContain(`Active: ${GOAL}`);
  },
);

test("the task of a branch that was deleted unmerged is listed, and can be taken up elsewhere", async () => {
  const repo = await featureWithTask();
  repo.git("branch", "-D", "cart");
  expect(await briefOf(repo)).not.toContain(GOAL);
  const [listed] = await tasks(repo, { action: "list" });
  await tasks(repo, { action: "resume", id: listed?.id });
  expect(await briefOf(repo)).toContain(`Active: ${GOAL}`);
});

test("a task follows a renamed branch, and does not leak into one that branches off", async () => {
  const repo = await featureWithTask();
  repo.git("branch", "-m", "cart", "totals");
  repo.git("switch", "-q", "totals");
  expect(await briefOf(repo)).toContain(`Active: ${GOAL}`);
  repo.git("switch", "-qc", "other");
  expect(await briefOf(repo)).not.toContain(GOAL);
});

test("a session that makes a branch, commits and is killed leaves its work there", async () => {
  const repo = shop();
  new Session(repo).asked(GOAL).edits("src/cart.js").git("switch", "-qc", "cart").git("commit", "-qam", "Totals");
  expect(await briefOf(repo)).toContain(`${GOAL} (branch cart`);
  repo.git("switch", "-q", "main");
  expect(await briefOf(repo)).not.toContain(GOAL);
});

test("a killed session's work does not move to the branch that a person checks out next", async () => {
  const repo = shop();
  new Session(repo).asked(GOAL).git("switch", "-qc", "cart").edits("src/cart.js");
  tick();
  repo.git("switch", "-q", "main");
  expect((await briefOf(repo)).split("\n").slice(1, -1)).toEqual([
    expect.stringContaining(`Cut off on other branches: ${GOAL} (branch cart)`),
  ]);
  repo.git("switch", "-q", "cart");
  expect(await briefOf(repo)).toContain(`Active: ${GOAL}`);
});

test("uncommitted work goes along to a branch that is created for it", async () => {
  const repo = shop();
  new Session(repo).asked(GOAL).edits("src/cart.js").says();
  repo.git("switch", "-qc", "cart");
  expect(await briefOf(repo)).toContain(`Active: ${GOAL}`);
});

test("a handoff stays on its branch, although its file is left in the tree, and arrives with a squash", async () => {
  const repo = shop();
  repo.git("switch", "-qc", "cart");
  await finalized(repo, { summary: GOAL, next: "Cover refunds" });
  repo.git("switch", "-q", "main");
  expect(await briefOf(repo)).toBe("");
  repo.commit("Squashed");
  repo.git("branch", "-D", "cart");
  for (const checkout of [repo, cloneOf(repo)]) expect(await briefOf(checkout)).toContain("Next: Cover refunds");
});

test("a linked worktree has its own work, and finalize writes there", async () => {
  const repo = shop();
  new Session(repo).asked(GOAL).edits("src/cart.js").ran("npm test").says();
  const linked = new Scratch(`${scratchFolder()}/linked`);
  repo.git("worktree", "add", "-q", "-b", "login", linked.root);
  const session = new Session(linked);
  expect(session.brief.split("\n").slice(1, -1)).toEqual([`Open in other worktrees: ${GOAL} (branch main)`]);
  session.asked("Rate-limit the login form").edits("src/auth/login.js");
  expect((await finalized(linked, { next: "Add a lockout" })).file).toContain(linked.root);
  expect((await briefOf(repo)).match(/.*(?:login|lockout).*/g)).toEqual([
    "Open in other worktrees: Rate-limit the login form (branch login)",
  ]);
  session.says();
  linked.commit();
  expect(await briefOf(repo)).not.toContain("login");
});

test("work on a detached HEAD is found there, and only there", async () => {
  const repo = shop();
  repo.git("switch", "-q", "--detach");
  await startTask(repo, "Bisect the slow query");
  new Session(repo).asked(GOAL).edits("src/cart.js").ran("npm test").says();
  expect(await briefOf(repo)).toMatch(/Bisect the slow query.*Fix the cart totals.*Verified/s);
  repo.git("switch", "-q", "main");
  expect(await briefOf(repo)).not.toMatch(/Bisect|cart totals/);
});

test.each([
  ["without commits", true],
  ["without git", false],
])("a project %s has handoffs, shell edits and verification", async (_, hasGit) => {
  const repo = new Scratch(scratchFolder());
  if (hasGit) repo.git("init", "-q", "-b", "main");
  repo.write({ ...SHOP, ".carryover/config.json": "{}" });
  const session = new Session(repo).asked(GOAL);
  change(repo, "src/cart.js");
  session.ran("sed -i s/1/2/ src/cart.js").ran("npm test").says();
  expect(await finalized(repo, { next: "Cover refunds" })).toMatchObject({ gaps: [] });
  if (hasGit) repo.commit();
  expect(await briefOf(repo)).toMatch(
    /Active: Fix the cart totals.*Edited: src\/cart.js\nNext: Cover refunds.*Verified/s,
  );
  change(repo, "src/cart.js");
  expect(await briefOf(repo)).toContain("Stale: `npm test`");
});

test("a committed handoff reaches a detached checkout of its commit", async () => {
  const repo = shop();
  await finalized(repo, { summary: "Lines are rounded once", next: "Cover refunds" });
  repo.commit();
  repo.git("checkout", "-q", "--detach");
  expect(await briefOf(repo)).toContain("Next: Cover refunds");
});

test("a check that failed on one branch is not said to fail on another, unless both stand on one commit", async () => {
  const repo = shop();
  change(repo, "src/cart.js");
  repo.commit();
  new Session(repo).asked(GOAL).ran("npm test", 1, "# pass 0\n# fail 1").says();
  tick();
  repo.git("switch", "-qc", "same");
  expect(await briefOf(repo)).toContain("Failing: `npm test`");

  const other = shop();
  other.git("branch", "older");
  change(other, "src/cart.js");
  other.commit();
  new Session(other).asked(GOAL).ran("npm test", 1, "# pass 0\n# fail 1").says();
  tick();
  other.git("switch", "-q", "older");
  expect(await briefOf(other)).not.toContain("Failing");
});
