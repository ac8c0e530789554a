import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { tick } from "../support/file-clock.ts";
import { briefOf } from "../support/store.ts";
import { change, cloneOf, deleteIndex, finalized, Session, shop, startTask, tasks } from "./support.ts";

describe("the automatic handoff", () => {
  test("a killed session leaves its goal, its plan and its edits, and the tree as it was", async () => {
    const repo = shop();
    new Session(repo)
      .asked("Fix the cart totals")
      .plans([
        { id: "1", text: "Round each line", status: "active" },
        { id: "2", text: "Cover refunds", status: "pending" },
      ])
      .edits("src/cart.js")
      .plans([{ id: "1", status: "done" }], true);

    const { brief } = new Session(repo, "claude-code");
    expect(brief).toMatch(/^Active: Fix the cart totals \(branch main, Codex, \d{4}-\d\d-\d\d\) \[user\]$/m);
    expect(brief).toContain("Edited: src/cart.js\n");
    expect(brief).toContain("Steps done: Round each line");
    expect(brief).toContain("Next: Cover refunds [claimed]");
    expect(repo.git("status", "--porcelain")).toBe(" M src/cart.js\n");

    expect(await briefOf(repo)).toBe(brief);
    deleteIndex(repo);
    expect(await briefOf(repo)).toBe(brief);
  });

  test("a session that is killed in its second turn still leaves its first", async () => {
    const repo = shop();
    new Session(repo)
      .asked("Fix the cart totals")
      .edits("src/cart.js")
      .says("Each line is rounded before the tax is added.\n\nNext step: do the same for refunds.")
      .asked("Translate the checkout page");
    const brief = await briefOf(repo);
    expect(brief).toContain("Last said: Each line is rounded");
    expect(brief).toContain("Next: do the same for refunds.");
    expect(brief).toContain("Latest request: Translate the checkout page");
  });

  test("a request that is sent again is told once", async () => {
    const repo = shop();
    new Session(repo).asked("Fix the cart totals").edits("src/cart.js").says().asked("Fix the cart totals");
    expect((await briefOf(repo)).match(/Fix the cart totals/g)).toHaveLength(1);
  });

  test("a host's file of ours is not listed as work", async () => {
    const repo = shop();
    repo.write({ ".codex/carryover.txt": "\n", ".github/hooks/carryover.json": "{}", "src/carryover.js": "\n" });
    const { file } = await finalized(repo, { summary: "Added a module" });
    expect(readFileSync(file, "utf8").match(/[\w./]+\/carryover\.\w+/g)).toEqual(["src/carryover.js"]);
  });

  test.each(["commit and update the changelog", "Can you add tests for this?", "Document it in the manual too"])(
    "%j builds on the goal",
    async (request) => {
      const repo = shop();
      new Session(repo)
        .asked("Fix the cart totals")
        .edits("src/cart.js")
        .says()
        .asked(request)
        .edits("NOTES.md")
        .says();
      expect(await briefOf(repo)).toMatch(/Active: Fix the cart totals.*\nLatest request: /);
    },
  );

  test("a polite request is a request, and leaving plan mode does not replace it", async () => {
    const repo = shop();
    const session = new Session(repo).asked("Rename the shop").says("To what?");
    session.asked("Could you rate-limit the login form?").says("Here is a plan.");
    session.asked("Implement the plan.").edits("src/auth/login.js").says();
    expect(await briefOf(repo)).toContain("Active: Could you rate-limit the login form?");
  });

  test("the goal moves on with the work, and not with assent or questions", async () => {
    const repo = shop();
    const session = new Session(repo)
      .asked("Fix the cart totals")
      .says("Shall I?")
      .asked("yes")
      .edits("src/cart.js")
      .says();
    session.asked("Why does floating point drift?").says("Binary fractions cannot hold a tenth exactly.");
    session.asked("Also cover discounts").edits("test/cart.test.js").says();
    expect(await briefOf(repo)).toMatch(/Active: Fix the cart totals.*\nLatest request: Also cover discounts/);

    session.asked("commit this").git("commit", "-qam", "Totals").says();
    session.asked("Rate-limit the login form").edits("src/auth/login.js").says();
    const brief = await briefOf(repo);
    expect(brief).toContain("Active: Rate-limit the login form");
    expect(brief).toContain("Edited: src/auth/login.js\n");
    expect(brief).not.toContain("cart");
  });

  test("empty, questioning and unrelated sessions do not displace unfinished work", async () => {
    const repo = shop();
    new Session(repo).asked("Fix the cart totals").edits("src/cart.js");
    const { brief } = new Session(repo);
    new Session(repo).asked("What does the login module do?").ran("cat src/auth/login.js").says("It signs people in.");
    expect(await briefOf(repo)).toBe(brief);

    new Session(repo).asked("Correct the typo in the readme").edits("README.md").says();
    expect(await briefOf(repo)).toMatch(
      /Active: Fix the cart totals.*\nEdited: src\/cart.js\nAlso recent: Correct the typo/,
    );
  });

  test("a prompt that comes before the brief is not echoed, until a compaction has dropped it", () => {
    const session = new Session(shop()).asked("Fix the cart totals");
    expect(session.send({ kind: "start" }, { kind: "brief" }).context).toBeUndefined();
    expect(session.compacts()).toContain("Active: Fix the cart totals");
  });

  test.each([
    "Go on: document the cart totals",
    "Go on.",
    "Rate-limit the login form",
    "Round the cart totals, and don't touch README.md",
  ])("earlier work is told the same way whether the brief or the prompt %j comes first", (prompt) => {
    for (const isKilled of [true, false]) {
      const repo = shop();
      const earlier = new Session(repo, "claude-code").asked("Fix the cart totals").edits("src/cart.js");
      if (!isKilled) earlier.says();
      const next = new Session(repo, "copilot");
      const afterPrompt = next.asked(prompt).send({ kind: "start" }, { kind: "brief" }).context;
      expect(next.brief).toMatch(/Active: Fix the cart totals \(branch main, Claude Code/);
      expect(afterPrompt?.replace(/Constraint: .*\n/, "")).toBe(next.brief);
    }
  });

  test('"continue" carries on the earlier goal', async () => {
    const repo = shop();
    new Session(repo).asked("Fix the cart totals").edits("src/cart.js");
    new Session(repo, "claude-code").asked("Please continue where you left off").edits("test/cart.test.js").says();
    expect(await briefOf(repo)).toMatch(
      /Active: Fix the cart totals \(branch main, Claude Code.*\nEdited: src\/cart.js, test\/cart.test.js\n/,
    );
  });

  test("two agents at once each keep their own work, also after a compaction", () => {
    const repo = shop();
    const cart = new Session(repo).asked("Fix the cart totals");
    const login = new Session(repo).asked("Rate-limit the login form");
    cart.edits("src/cart.js");
    login.edits("src/auth/login.js");
    cart.ran("ls").says();
    login.ran("ls").says();
    expect(cart.compacts()).toMatch(/Active: Fix the cart totals.*\nEdited: src\/cart.js\nAlso recent: Rate-limit/);
    expect(login.compacts()).toMatch(/Active: Rate-limit the login form.*\nEdited: src\/auth\/login.js\n/);
  });

  test("what a person edits between turns is not the agent's work", async () => {
    const repo = shop();
    const session = new Session(repo).asked("Fix the cart totals").edits("src/cart.js").says();
    change(repo, "README.md");
    tick(40);
    session.asked("go on").ran("ls").says();
    expect(await briefOf(repo)).toContain("Edited: src/cart.js\n");
  });
});

describe("finalize", () => {
  test("a teammate's clone resumes from it, without the user's words and without trusting its runs", async () => {
    const repo = shop();
    const session = new Session(repo).asked("Fix the cart totals before Friday's audit. Don't touch src/auth/.");
    await startTask(repo, "Correct rounding", { hypothesis: "Tax is rounded twice", discarded: ["A stale cache"] });
    session.edits("src/cart.js").ran("npm test");
    const { file, gaps } = await finalized(repo, { summary: "Lines are rounded once", next: "Apply it to refunds" });
    expect(gaps).toEqual([]);
    expect(readFileSync(file ?? "", "utf8")).not.toMatch(/Friday|carryover-test/);
    expect(await briefOf(repo)).toContain("Verified: `npm test`");
    repo.commit();

    const clone = cloneOf(repo);
    const teammate = new Session(clone);
    for (const line of [
      "Active: Correct rounding",
      "from the team",
      "Handoff: Lines are rounded once",
      "Next: Apply it to refunds",
      "Hypothesis: Tax is rounded twice",
      "Ruled out: A stale cache",
      "Files: src/cart.js",
      "Unproven: `npm test` succeeded for the handoff's author",
    ]) {
      expect(teammate.brief).toContain(line);
    }
    expect(teammate.brief).not.toContain("Verified");
    expect(teammate.asked("continue").reads("src/auth/login.js")).toContain("do not edit src/auth");

    const id = /^id: "?(\w+)/m.exec(readFileSync(file ?? "", "utf8"))?.[1];
    expect(await tasks(clone, { action: "resume", id })).toMatchObject([
      { goal: "Correct rounding", discarded: ["A stale cache"] },
    ]);
    await tasks(clone, { action: "close" });
    await finalized(clone, { summary: "Refunds are rounded too" });
    expect(await briefOf(clone)).not.toMatch(/Next:|Active:/);
  });

  test("two sessions each leave a handoff, and both open items carry forward", async () => {
    const repo = shop();
    new Session(repo).asked("Fix the cart totals").edits("src/cart.js");
    await finalized(repo, { summary: "Lines are rounded", next: "Cover refunds" });
    new Session(repo).asked("Rate-limit the login form").edits("src/auth/login.js");
    await finalized(repo, { summary: "A counter is in place", next: "Add the lockout message" });
    repo.commit();
    new Session(repo).asked("Correct the typo in the readme").edits("README.md").says();
    deleteIndex(repo);
    const brief = await briefOf(repo);
    expect(brief).toContain("Next: Add the lockout message");
    expect(brief).toMatch(/Also open: Fix the cart totals.*next: Cover refunds/);
  });

  test("agents that run side by side each hand off their own work", async () => {
    const repo = shop();
    new Session(repo).asked("Fix the cart totals").edits("src/cart.js");
    new Session(repo).asked("Rate-limit the login form").edits("src/auth/login.js");
    const cart = await finalized(repo, { summary: "The cart rounds each line", next: "Cover refunds" });
    const login = await finalized(repo, { summary: "A counter is in place", next: "Add the lockout message" });
    expect(readFileSync(cart.file ?? "", "utf8")).toMatch(/files:\n {2}- src\/cart.js\n/);
    expect(readFileSync(login.file ?? "", "utf8")).toMatch(/files:\n {2}- src\/auth\/login.js\n/);
    expect(await briefOf(repo)).toMatch(/Cover refunds.*Next: Add the lockout message/s);
  });

  test("the session that carries a handoff on replaces it", async () => {
    const repo = shop();
    new Session(repo).asked("Fix the cart totals").edits("src/cart.js");
    await finalized(repo, { summary: "Lines are rounded", next: "Cover refunds" });
    new Session(repo).asked("continue").edits("test/cart.test.js");
    await finalized(repo, { summary: "Refunds have tests", next: "Release it" });
    const brief = await briefOf(repo);
    expect(brief).toContain("Next: Release it");
    expect(brief).not.toMatch(/Cover refunds|Also/);
  });

  test("it writes nothing when there is nothing, or nothing new, to say", async () => {
    const repo = shop();
    expect(await finalized(repo)).toEqual({ file: null, gaps: [] });
    expect(repo.git("status", "--porcelain")).toBe("");
    const options = { summary: "Looked into rounding", next: "Ask about refunds" };
    expect(await finalized(repo, options)).toEqual(await finalized(repo, options));
    await expect(finalized(repo, { summary: "x".repeat(70_000) })).rejects.toThrow(/at most 64 KB/);
    expect(repo.git("status", "--porcelain", "-uall").trim().split("\n")).toHaveLength(1);
  });

  test("a handoff written by hand is read", async () => {
    const text = "\uFEFF---\r\nKind: Handoff\r\nNext: Ask about refunds\r\n---\r\nRounding is half done\r\n";
    const brief = await briefOf(shop({ ".carryover/memory/note.md": text }));
    expect(brief).toMatch(/Active: Rounding is half done.*\nNext: Ask about refunds/);
  });
});

test("a handoff with no summary lists its files once, and tells a teammate of the claim that a run contradicted", async () => {
  const repo = shop();
  new Session(repo)
    .asked("Fix the cart totals")
    .edits("src/cart.js")
    .ran("npm test", 1, "# pass 0\n# fail 1")
    .says("All tests pass.");
  await finalized(repo, { next: "Round per line" });
  expect((await briefOf(repo)).match(/src\/cart\.js/g)).toHaveLength(1);
  repo.commit();
  const theirs = await briefOf(cloneOf(repo));
  expect(theirs.match(/src\/cart\.js/g)).toHaveLength(1);
  expect(theirs).toMatch(/Gaps at handoff: .*contradicted: "All tests pass" was claimed/);
});

test('work that "continue" carried on keeps its goal once both sessions are committed', async () => {
  const repo = shop();
  new Session(repo).asked("Fix the cart totals").edits("src/cart.js").says();
  new Session(repo).asked("continue").edits("test/cart.test.js").says();
  repo.commit();
  expect(await briefOf(repo)).toMatch(/Last work: Fix the cart totals.*; edited src\/cart.js, test\/cart.test.js/);
});

test("open work with no goal is named by its files", async () => {
  const repo = shop();
  new Session(repo).asked("continue").edits("src/cart.js");
  expect(await briefOf(repo, "Rate-limit the login form")).toContain("apart from this request: edits to src/cart.js");
});
