// The ways in which a continuity tool is known to go wrong about work, each tried through the real command or hook.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, watch } from "node:fs";
import { expect, test } from "vitest";
import { countTokens } from "../../src/context/budget.ts";
import { withStore } from "../../src/lifecycle/open.ts";
import { finalizeText } from "../../src/lifecycle/readable.ts";
import { brokenRecords } from "../../src/memory/records.ts";
import { remember } from "../../src/memory/remember.ts";
import { Agent } from "../support/agent.ts";
import { BIN, cleanEnv } from "../support/scratch.ts";
import { briefOf, found, keep } from "../support/store.ts";
import { change, cloneOf, deleteIndex, finalized, Session, shop, startTask } from "../work/support.ts";

test('"all tests pass" with a broken test is contradicted, and never served as verified', () => {
  const repo = shop({ "test/cart.test.js": 'require("node:assert").equal(1, 2);\n' });
  const agent = new Agent(repo);
  agent.prompt("Fix the cart totals");
  agent.edit("src/cart.js", "export const total = 2;\n");
  agent.shell("node --test");
  const contradiction = '"All tests pass" was claimed; `node --test` failed';
  expect(repo.json("finalize", "--summary", "All tests pass").gaps).toEqual([`contradicted: ${contradiction}`]);

  const { items } = repo.json("resume");
  expect(items).toContainEqual({
    section: "unproven",
    text: `Contradicted: ${contradiction}`,
    basis: "claimed",
    state: "contradicted",
  });
  expect(items).not.toContainEqual(expect.objectContaining({ section: "verified" }));
});

test("the check that was seen to pass is prescribed, not another toolchain's", async () => {
  const repo = shop({ "pytest.ini": "", "package.json": "{}" });
  new Session(repo).asked("Rate-limit the login form").edits("src/auth/login.js").ran("npm test").says();
  const brief = await briefOf(repo, "Fix the rounding in src/cart.js");
  expect(brief).toContain("validate with `npm test`");
  expect(brief).not.toContain("pytest");
});

test("an open task does not impose its scope on an unrelated request", async () => {
  const repo = shop();
  await startTask(repo, "Fix the cart totals", { files: ["src/cart.js"], next: "Log each line" });
  expect(await briefOf(repo, "Update the installation guide")).not.toMatch(/Route|Active|src\/cart|Log each/);
  expect(await briefOf(repo, "finish the cart totals")).toContain("stay in src/cart.js");

  const session = new Session(repo);
  expect(session.hear("Update the installation guide")).toBe("");
  session.edits("README.md");
  expect((await finalized(repo, { summary: "Explained the install" })).gaps).toEqual([]);
  expect(await briefOf(repo)).toMatch(/Active: Fix the cart totals.*Next: Log each line/s);
});

test("a feature branch's task is not active on main", async () => {
  const repo = shop();
  repo.git("switch", "-qc", "cart");
  await startTask(repo, "Fix the cart totals", { files: ["src/cart.js"] });
  new Session(repo).asked("Fix the cart totals").edits("src/cart.js").says();
  repo.git("switch", "-q", "main");
  expect(await briefOf(repo)).not.toMatch(/Active|cart/);
  expect(await briefOf(repo, "Fix the cart totals")).not.toContain("Active");
  repo.git("switch", "-q", "cart");
  expect(await briefOf(repo)).toContain("Active: Fix the cart totals");
});

test("concurrent finalizes lose no handoff and no failure, and a killed one damages nothing", async () => {
  const repo = shop();
  const parts = ["billing", "search", "avatars", "exports", "invoices", "webhooks", "coupons", "shipping"];
  await Promise.all(
    parts.map((part) => {
      const failure = { session_id: part, cwd: repo.root, hook_event_name: "PostToolUseFailure", tool_name: "Bash" };
      const call = {
        tool_input: { command: `${part}-tool` },
        error: `Exit code 127\nbash: ${part}-tool: command not found`,
      };
      return Promise.all([
        repo.runAsync(["hook", "claude-code"], { input: JSON.stringify({ ...failure, ...call }) }),
        repo.runAsync(["finalize", "--summary", `Reworked ${part}`, "--next", `Review ${part}`]),
      ]);
    }),
  );
  const folder = repo.path(".carryover/memory/handoffs");
  const contents = (names: string[]) => names.map((name) => readFileSync(`${folder}/${name}`, "utf8"));
  const names = readdirSync(folder);
  const before = contents(names);

  const writer = spawn(process.execPath, [BIN, "finalize", "--summary", "Cut short"], {
    cwd: repo.root,
    env: cleanEnv(repo.home),
  });
  const watcher = watch(folder, () => writer.kill("SIGKILL"));
  await once(writer, "close");
  watcher.close();

  await finalized(repo, { summary: "Written after the kill" });
  deleteIndex(repo);
  expect(contents(names)).toEqual(before);
  expect(await withStore(repo.root, brokenRecords)).toEqual([]);
  const handoffs = (await found(repo, { kind: "handoff", limit: 20 })).map(({ text }) => text);
  expect(handoffs).toEqual(expect.arrayContaining(parts.map((part) => `Reworked ${part}`)));
  expect(await found(repo, { kind: "failure", limit: 20 })).toHaveLength(parts.length);
});

test("two clones that each did a task merge without conflict", async () => {
  const repo = shop();
  const clone = cloneOf(repo);
  for (const [checkout, goal, file] of [
    [repo, "Fix the cart totals", "src/cart.js"],
    [clone, "Rate-limit the login form", "src/auth/login.js"],
  ] as const) {
    await startTask(checkout, goal);
    change(checkout, file);
    await keep(checkout, "Amounts are in cents");
    await finalized(checkout, { summary: "Half done", next: `Review ${file}` });
    checkout.commit();
  }
  repo.git("pull", "-q", "--no-rebase", "--no-edit", clone.root);
  expect(await briefOf(repo)).toMatch(/(?=.*Review src\/cart.js)(?=.*Review src\/auth\/login.js)/s);
});

test("one ordinary task costs under 1,500 tokens, and the finalize reply under 100", async () => {
  const repo = shop({ "pnpm-lock.yaml": "", "AGENTS.md": "" });
  repo.cli("init", "--host", "codex", "--yes", "--no-import");
  // More memory than a brief can hold, so that it spends its whole budget.
  await withStore(repo.root, (store) => {
    for (let index = 0; index < 60; index++) {
      const text = `The cart service applies pricing rule r${index} to orders of region g${index} before it adds shipping and tax`;
      remember(store, { text, kind: index % 2 ? "fact" : "decision" }, "user");
    }
  });
  new Session(repo).asked("Fix the cart totals").edits("src/cart.js").ran("pnpm test").says();
  repo.commit();

  const session = new Session(repo);
  const told = [
    session.brief,
    session.hear("Cart totals are wrong with discounts"),
    session.before("npm install decimal.js").context,
  ];
  session.edits("src/auth/login.js", "README.md");
  const recalled = repo.cli("recall", "cart pricing rule");
  const reply = repo.cli("finalize", "--summary", "Discounts now apply before tax, and all tests pass");
  const total = countTokens([repo.read("AGENTS.md"), ...told, recalled, reply].join("\n"));
  console.info(
    `One task: ${total} tokens, of which the brief ${countTokens(session.brief)} and finalize ${countTokens(reply)}.`,
  );

  expect(repo.read("AGENTS.md")).toContain("carryover");
  expect(reply).toMatch(/unproven.*validation not observed/s);
  expect(countTokens(reply)).toBeLessThan(100);
  expect(total).toBeLessThan(1_500);
});

test("the finalize reply stays under 100 tokens and names every gap, however long they are", () => {
  const names = [
    "contradicted",
    "unproven",
    "validation failed",
    "edits against a constraint",
    "edits outside the scope",
    "first action skipped",
  ];
  const gaps = names.map(
    (name) => `${name}: packages/storefront/src/checkout/discounts/apply-before-tax.ts and 3 more`,
  );
  const reply = finalizeText({ file: ".carryover/memory/handoffs/discounts-now-apply-before-tax-3f9a1c07be.md", gaps });
  expect(countTokens(reply)).toBeLessThan(100);
  for (const name of names) expect(reply).toContain(`- ${name}`);
  expect(reply).toContain("apply-before-tax.ts");
});
