// test/fixtures/format-1 is a store as the first release wrote it. Never edit it: every release must open it whole.
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CHECKOUT, createRepo } from "../support/scratch.ts";

const SAMPLE = join(CHECKOUT, "test/fixtures/format-1");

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

  for (const [name, folder] of Object.entries(places)) {
    for (const file of readdirSync(join(SAMPLE, name), { recursive: true, encoding: "utf8" }).filter((file) =>
      /\.(?:md|jsonl?)$/.test(file),
    )) {
      expect(readFileSync(join(folder, file), "utf8")).toBe(readFileSync(join(SAMPLE, name, file), "utf8"));
    }
  }
  repo.cli("prune", "--undo");
  expect(repo.json("recall", "Jest", "--all").results).toContainEqual(
    expect.objectContaining({ text: "Use Jest", state: "superseded" }),
  );
});
