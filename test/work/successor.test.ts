import { describe, expect, test } from "vitest";
import { composeBrief } from "../../src/context/brief.ts";
import { noteOnPrompt } from "../../src/context/notes.ts";
import { withStore } from "../../src/lifecycle/open.ts";
import { treeNow } from "../../src/lifecycle/tree-now.ts";
import { DAY_MS } from "../../src/project/dates.ts";
import type { Scratch } from "../support/scratch.ts";
import { briefOf, keep } from "../support/store.ts";
import { deleteIndex, Session, shop } from "./support.ts";

const linesOf = (text: string): string[] => text.split("\n").slice(1, -1);
const PLAN = `# Plan: Stack coupons

## Steps

### Apply coupons in order
Edit src/cart.js.

### Check the owner of a coupon
Edit src/auth/login.js.
`;

describe("work is named for what it was", () => {
  test.each(["confirm", "fix minor issues 2, 3", "no, we use uv here", "hmm, but why does rounding drift like that?"])(
    "%j belongs to its task",
    (followUp) => {
      const repo = shop();
      const session = new Session(repo).asked("Add percentage discounts to the cart").edits("src/cart.js").says();
      session.asked(followUp).edits("src/cart.js").edits("src/cart.js").says();
      expect(new Session(repo).brief).toContain("Active: Add percentage discounts to the cart (");
    },
  );

  test("a pasted traceback is named by its error", () => {
    const repo = shop();
    const paste = 'Traceback (most recent call last):\n  File "cart.py", line 3, in total\nKeyError: floor_price';
    new Session(repo).asked(paste).edits("src/cart.js");
    expect(new Session(repo).brief).toContain("Active: KeyError: floor_price (");
  });

  test("the host's title outranks the prompt, a commit the title, and a pull request the commit", () => {
    const repo = shop();
    const session = new Session(repo).asked("the numbers look weird").edits("src/cart.js").says();
    session.send({ kind: "summary", of: "title", text: "Investigate cart rounding" });
    expect(new Session(repo).brief).toContain("Active: Investigate cart rounding (");
    repo.git("commit", "-qam", "Round each cart line");
    session.asked("commit").ran('git commit -am "Round each cart line"').says();
    expect(linesOf(new Session(repo).brief)).toEqual([expect.stringMatching(/^Last work: Round each cart line \(/)]);
    session.ran('gh pr create --title "Correct cart rounding"', 0, "https://forge.example/shop/pull/212").says();
    expect(new Session(repo).brief).toMatch(/Last work: Correct cart rounding \(branch main, PR #212/);
  });

  test("a late request on a branch does not hide what the branch is for", () => {
    const repo = shop();
    repo.git("checkout", "-qb", "discounts");
    new Session(repo).asked("Add percentage discounts to the cart").edits("src/cart.js").says();
    repo.commit();
    new Session(repo).asked("I messed up the merge, there was a conflict").edits("README.md").says();
    repo.commit();
    expect(new Session(repo).brief).toMatch(/Last work: Add percentage discounts.*last asked: I messed up/);
  });

  test('finished work on a trunk has left the brief by the next day, but `resume` and "continue" still bring it back', async () => {
    const repo = shop();
    new Session(repo).asked("Add percentage discounts to the cart").edits("src/cart.js").says();
    repo.commit();
    const listener = {
      key: "later",
      session: { host: "codex", id: "later", origin: "live", root: repo.root },
    } as const;
    const [hook, person] = await withStore(repo.root, (store) => {
      const tomorrow = { ...store, now: () => new Date(Date.now() + DAY_MS) };
      return [listener, undefined].map((one) => composeBrief(tomorrow, { ...treeNow(store), listener: one }).text);
    });
    expect(hook).toBe("");
    const note = await withStore(repo.root, (store) => noteOnPrompt(store, listener, "continue")?.text);
    expect(note).toContain("Last work: Add percentage discounts");
    expect(person).toContain("Last work: Add percentage discounts");
  });
});

test("a request that was cut off stops being told once later work has overtaken it", () => {
  const repo = shop();
  const first = new Session(repo).asked("Audit the dependencies").plans([{ text: "List versions", status: "pending" }]);
  first.says().asked("Draft an upgrade schedule for lodash");
  expect(new Session(repo).brief).toContain("Next: List versions");
  repo.git("checkout", "-qb", "upgrades");
  new Session(repo).asked("Upgrade lodash").edits("package.json").git("commit", "-qam", "Upgrade").says();
  repo.git("checkout", "-q", "main");
  expect(new Session(repo).brief).not.toMatch(/List versions|schedule/);
});

describe("a successor is given", () => {
  test("the whole request, also after a compaction and from a rebuilt index", async () => {
    const repo = shop();
    const request = "Add percentage discounts to the cart:\n- never below the floor price\n- round half even";
    const session = new Session(repo).asked(request).edits("src/cart.js");
    const briefs = [session.compacts(), new Session(repo).brief];
    deleteIndex(repo);
    for (const brief of [...briefs, await briefOf(repo)])
      expect(brief).toMatch(/Asked: .*never below the floor price.*round half even/);
  });

  test("what was refused or reverted, with the reason, and a reverted edit is not work", () => {
    const repo = shop();
    const session = new Session(repo).asked("Speed up the cart").edits("src/cart.js", "src/auth/login.js").says();
    session.asked("undo the login cache, it broke invalidation").git("restore", "src/auth/login.js");
    session.send({ kind: "feedback", command: "npm install lodash", text: "no new dependencies" });
    const { brief } = new Session(repo);
    expect(brief).toContain("Edited: src/cart.js\n");
    expect(brief).toMatch(
      /Rejected: reverted edits to src\/auth\/login.js \(".*broke invalidation"\); .*lodash.*no new/,
    );
  });

  test("a correction that became a record only once", () => {
    const repo = shop();
    const session = new Session(repo).asked("Speed up the cart").edits("src/cart.js").says();
    session.asked("No, use pnpm, not npm.").edits("src/cart.js");
    expect(new Session(repo).brief.match(/.*pnpm.*/g)).toEqual([expect.stringContaining("Use `pnpm`, not `npm`")]);
  });

  test("edits that the person committed on another branch are not called reverted", async () => {
    const repo = shop();
    new Session(repo).asked("Speed up the cart").edits("src/cart.js").says();
    repo.git("checkout", "-qb", "faster");
    repo.commit();
    repo.git("checkout", "-q", "main");
    expect(await briefOf(repo)).not.toContain("reverted");
  });

  test("the failing test with its error, and what blocked the work", () => {
    const repo = shop();
    const output =
      "FAILED test/test_cart.py::test_stacks_two - assert 80 == 81\n===== 1 failed, 3 passed in 0.1s =====";
    const session = new Session(repo).asked("Stack coupons in the cart").edits("src/cart.js").ran("pytest", 1, output);
    session.ran("psql -c 'select 1'", 127, "bash: psql: command not found");
    const { brief } = new Session(repo);
    expect(brief).toMatch(/Failing: `pytest`.*test_stacks_two.*80 == 81/);
    expect(brief).toMatch(/Blocked by: `psql.*not found/);
  });

  test("the steps of a plan that are left, and none once it was carried out", () => {
    const repo = shop();
    const session = new Session(repo).asked("Let people use two coupons");
    session.send({ kind: "plan", steps: [], text: PLAN });
    session.edits("src/cart.js");
    expect(new Session(repo).brief).toMatch(/Active: Stack coupons.*Next: Check the owner of a coupon \[/s);
    session.edits("src/auth/login.js").says();
    expect(new Session(repo).brief).not.toContain("Next");
  });

  test("what a compaction's summary says is left", () => {
    const repo = shop();
    const session = new Session(repo).asked("Stack coupons in the cart").edits("src/cart.js");
    session.send({
      kind: "summary",
      of: "compaction",
      text: "7. Pending Tasks:\n- Cover refunds\n8. Current Work:\nx",
    });
    expect(new Session(repo).brief).toContain("Next: Cover refunds");
  });

  test("the reader's account, where there is one", () => {
    const repo = shop();
    const session = new Session(repo).asked("die Zahlen stimmen nicht").edits("src/cart.js").says();
    const account = { title: "Round cart lines", asked: "Half even", done: "Lines are rounded", through: 1 };
    session.send({ kind: "account", ...account, rejected: ["caching totals"], left: ["Cover refunds"] });
    expect(new Session(repo).brief).toMatch(
      /Active: Round cart lines.*Asked: Half even.*Done: Lines are.*Rejected: caching.*Next: Cover refunds \[inferred/s,
    );
  });

  test("no claim from a table, and none of Carryover's own commands", () => {
    const repo = shop();
    const session = new Session(repo).asked("Stack coupons in the cart").edits("src/cart.js");
    session.ran("carryover recall coupons", 127, "bash: carryover: command not found");
    session.send({ kind: "feedback", command: "carryover finalize", text: "later" });
    session.says("| Case | Result |\n|---|---|\n| Old code | all tests pass |");
    expect(linesOf(new Session(repo).brief).join("\n")).not.toMatch(/carryover|was claimed/);
  });
});

describe("a prompt brings back work from any branch", () => {
  test("by its pull request, issue, branch, feature or error, once, and for nothing else", () => {
    const repo = shop();
    repo.git("checkout", "-qb", "feat/stacking");
    const error = "FAILED test/test_cart.py::test_stacks_two_coupons - assert 80 == 81\n=== 1 failed in 0.1s ===";
    const session = new Session(repo).asked("Stack percentage coupons, see SHOP-31").edits("src/cart.js");
    session.ran("gh pr create --fill", 0, "https://forge.example/shop/pull/212").ran("pytest", 1, error).says();
    repo.commit();
    repo.git("checkout", "-q", "main");
    for (const prompt of [
      "address the feedback on PR #212",
      "what is left of SHOP-31?",
      "rebase feat/stacking",
      "percentage coupons do not stack for guests",
      "CI says test/test_cart.py::test_stacks_two_coupons is red",
    ]) {
      const later = new Session(repo);
      expect(later.brief).not.toContain("Stack");
      expect(later.hear(prompt), prompt).toMatch(/Unfinished: Stack percentage coupons.*feat\/stacking.*80 == 81/);
      expect(later.hear(prompt)).not.toContain("Unfinished");
    }
    for (const prompt of ["address the feedback on PR #213", "Translate the checkout page"])
      expect(new Session(repo).hear(prompt)).toBe("");
  });
});

describe("work that was cut off on another branch", () => {
  const STORY = [
    "The shop was packed today and the card reader died twice, so I spent most of the afternoon writing sales on the back of envelopes while the queue reached the street.",
    "Nobody enjoyed that. My accountant enjoyed it least.",
    `Make src/sms.js build a receipt for a phone, with the total first, then the date, then ${"one more field, ".repeat(6)}and never a card number.`,
  ].join("\n");

  function leftBehind(ending?: string): Scratch {
    const repo = shop();
    repo.git("checkout", "-qb", "receipts");
    const session = new Session(repo).asked(STORY).edits("src/sms.js");
    if (ending) session.says(ending);
    repo.commit();
    repo.git("checkout", "-q", "main");
    return repo;
  }

  test.each([undefined, "The total is in. Now for the"])(
    "is named by its point, and comes back whole (%s)",
    (ending) => {
      const repo = leftBehind(ending);
      const later = new Session(repo);
      expect(later.brief).toMatch(/Cut off on other branches: Make src\/sms.js build a receipt.*\(branch receipts\)/);
      expect(later.hear("where were we with the text messages")).toMatch(/Unfinished: Make.*never a card number/);
      expect(new Session(repo).hear("continue")).toContain("Unfinished: Make src/sms.js");
      expect(new Session(repo).hear("Translate the checkout page")).toBe("");
      expect(repo.cli("resume", "receipts")).toContain("never a card number");
    },
  );

  test("is not told once it was finished, or its branch deleted", () => {
    expect(new Session(leftBehind("The total is in. So is the date.")).brief).toBe("");
    const repo = leftBehind();
    repo.git("branch", "-qD", "receipts");
    expect(new Session(repo).brief).toBe("");
  });
});

test("a note does not repeat the prompt's own order, or explain a document that the prompt points to", () => {
  const repo = shop();
  new Session(repo).asked("Design the voucher ledger migration").edits("docs/voucher-ledger.md").says();
  repo.commit();
  new Session(repo).asked("Translate the checkout page").edits("README.md").says();
  repo.commit();
  expect(new Session(repo).hear("Carry out the voucher ledger migration")).toContain("Earlier work: Design");
  expect(new Session(repo).hear("Carry out the migration in docs/voucher-ledger.md")).toBe("");
  expect(new Session(repo).hear("Never round prices before the voucher is applied.")).not.toContain("Never round");
});

test("a request does not repeat its title", () => {
  const repo = shop();
  new Session(repo).asked("Add percentage discounts to the cart.\nKeep the floor price.").edits("src/cart.js");
  expect(new Session(repo).brief).toContain("\nAsked: … Keep the floor price. [user]");
});

test("a resumed context hears only what is new, and a fork is not briefed again", async () => {
  const repo = shop();
  await keep(repo, "Prices are kept in cents");
  const session = new Session(repo).asked("Stack coupons in the cart").edits("src/cart.js").ran("npm test").says();
  const again = (continues: "resume" | "fork") => session.send({ kind: "start" }, { kind: "brief", continues }).context;
  await keep(repo, "Refunds go to the first card");
  expect(again("fork")).toBeUndefined();
  const news = again("resume");
  expect(news).toContain("first card");
  expect(news).not.toMatch(/cents|Stack coupons/);
  expect(again("resume")).toBeUndefined();
});

test("the person is told that unfinished work was resumed, but not finished work", () => {
  const repo = shop();
  const notice = () => new Session(repo).send({ kind: "start" }, { kind: "brief" }).notice;
  const session = new Session(repo).asked("Stack coupons in the cart").edits("src/cart.js");
  expect(notice()).toBe('Carryover resumed "Stack coupons in the cart"');
  session.git("commit", "-qam", "Stack").says();
  expect(notice()).toBeUndefined();
});

test("a trap leaves the brief after a few sessions, and comes back on a prompt that names it", () => {
  const repo = shop({ "report.py": "import sheetkit\n" });
  const error = `Traceback (most recent call last):\n  File "report.py", line 1, in <module>\nModuleNotFoundError: No module named 'sheetkit'`;
  new Session(repo).ran("python3 report.py", 1, error).ran("~/envs/office/bin/python report.py").says();
  expect(new Session(repo).ran("ls").says().brief).toContain("envs/office");
  new Session(repo).ran("ls").says();
  const later = new Session(repo);
  expect(later.brief).not.toContain("envs/office");
  expect(later.hear("Run report.py to build the report.")).toContain("envs/office");
});
