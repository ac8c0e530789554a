// test/fixtures/format-1* are stores as the first release wrote them. Never edit them: every release must open them whole.
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { LiveSession } from "../support/live-session.ts";
import { CHECKOUT, createRepo } from "../support/scratch.ts";

const SAMPLE = join(CHECKOUT, "test/fixtures/format-1");

function expectUnchanged(folder: string, sample: string): void {
  for (const file of readdirSync(sample, { recursive: true, encoding: "utf8" })) {
    if (/\.(?:md|jsonl?)$/.test(file))
      expect(readFileSync(join(folder, file), "utf8")).toBe(readFileSync(join(sample, file), "utf8"));
  }
}

test("a store of format 1 opens whole, and reading it changes none of its files", () => {
  const repo = createRepo();
  const places = {
    tree: repo.root,
    local: repo.path(".git/carryover"),
    "user-data": join(repo.home, ".local/share/carryover"),
  };
  for (const [name, folder] of Object.entries(places)) cpSync(join(SAMPLE, name), folder, { recursive: true });
  repo.commit();

  const { results } = repo.json("recall", "--all", "--limit", "99");
  const withFiles = results
    .filter(({ file }) => file)
    .map(({ kind, basis, scope, state, text }) => `${kind} ${basis} ${scope} ${state}: ${text}`);
  expect(withFiles.sort()).toEqual([
    "constraint claimed project current: Never force-push",
    "fact claimed project archived: Use Jest",
    "fact claimed project current: Totals are in cents",
    "fact claimed project current: Use Vitest.\n\nWhy: it is faster.\n\nRejected: Mocha",
    'failure observed project current: `npm test` fails (Missing script: "test"); `npm run test:unit` works',
    "handoff claimed project current: Totals respect quantity",
    "preference claimed global current: Answer briefly",
    "preference claimed personal current: Short diffs, please",
    "preference user project current: Use `uv`, not `pip`.",
    "recipe claimed project current: 数据库迁移 needs a backup first",
    "task claimed project current: Round the refunds",
  ]);
  expect(results).toContainEqual(expect.objectContaining({ pinned: true, paths: ["src/cart.js"] }));
  expect(results).toContainEqual(expect.objectContaining({ kind: "failure", status: "resolved", occurrences: 2 }));
  expect(repo.json("task", "list").tasks).toMatchObject([
    { next: "Write a failing test", hypothesis: "Floats", discarded: ["The tax table"] },
  ]);
  expect(repo.json("log").sessions).toMatchObject([
    { commands: 3, edited: 1 },
    { commands: 3, edited: 1 },
  ]);
  expect(repo.cli("skills", "list")).toContain("use-when-running-tests");
  expect(repo.json("guard", "--command", "pip install httpx").verdict).toBe("warn");
  expect(repo.json("status").broken).toEqual([]);

  for (const [name, folder] of Object.entries(places)) expectUnchanged(folder, join(SAMPLE, name));
  repo.cli("prune", "--undo");
  expect(repo.json("recall", "Jest", "--all").results).toContainEqual(
    expect.objectContaining({ text: "Use Jest", state: "superseded" }),
  );
});

// Its user gave orders, made remarks and ran `dream`. They then forgot "Never mock the database", "Use uv, not pip"
// and a remark on kiosks, and reworded "Always indent with tabs". The journals still hold all of those words.
test("what the user said, forgot and reworded under the first release stays as they left it", () => {
  const sample = `${SAMPLE}-said`;
  const repo = createRepo({ "src/auth/login.js": "export const login = 1;\n" });
  cpSync(sample, repo.path(".git/carryover"), { recursive: true });
  const expectAsLeft = (): void => {
    const { results } = repo.json("recall", "--all", "--limit", "99");
    expect(results.map(({ kind, state, text }) => `${kind} ${state}: ${text}`).sort()).toEqual([
      "constraint current: Never edit src/auth/login.js",
      "fact current: Nearly. Our auditors expect semicolons between the columns.",
      "preference current: Always indent with two spaces.",
      "preference current: Always write log messages in lower case.",
      "preference current: From now on, name branches after the ticket.",
      "preference current: Never edit src/auth/login.js",
      "preference current: Use `pnpm`, not `npm`.",
      "preference current: Use `vitest`, not `jest`.",
      "preference superseded: Always write log messages in lower case.",
      "preference superseded: From now on, name branches after the ticket.",
      "preference superseded: Use `jest`, not `vitest`.",
    ]);
    expect(repo.json("recall", "crawler").remarks).toEqual([expect.stringMatching(/30000.*said-93a42fd6/)]);
    for (const words of ["mock", "pip", "kiosks", "tabs"]) expect(repo.cli("recall", words)).not.toContain(words);
  };
  expectAsLeft();
  expectUnchanged(repo.path(".git/carryover"), sample);
  repo.cli("dream", "--model", "none");
  expectAsLeft();

  const next = new LiveSession(repo);
  const commands = ["npm install", "npx jest", "npx vitest", "pip install httpx"];
  expect(commands.filter((command) => next.run(command).deny)).toEqual(["npm install", "npx jest"]);
});
