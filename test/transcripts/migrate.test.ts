import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { withStore } from "../../src/lifecycle/open.ts";
import { forget } from "../../src/memory/curate.ts";
import { createRepo } from "../support/scratch.ts";
import { briefOf, found, texts } from "../support/store.ts";
import { folderOf, importInto } from "./support.ts";
import { jsonLines } from "./writers.ts";

const failure = { failure_id: "f1", failed_command: "npm test", error_text: "2 !== 6", status: "resolved" };

test("AICTX's store arrives as claims, folded, and the source is left alone", async () => {
  const repo = createRepo({
    ".aictx/continuity/decisions.jsonl": jsonLines(
      Array(2).fill({ decision: "Store cents", rationale: "floats drift", related_paths: ["src/cart.js"] }),
    ),
    ".aictx/continuity/semantic_repo/cart.json": JSON.stringify({ name: "cart", description: "totals" }),
    ".aictx/continuity/handoff.json": JSON.stringify({ summary: "Half done", next_steps: ["finish"] }),
    ".aictx/failure_memory/failure_patterns.jsonl": jsonLines([failure, { ...failure, failed_attempts: ["rounding"] }]),
    ".aictx/strategy_memory/strategies.jsonl": jsonLines(
      [true, false].map((is_failure) => ({ task_text: `fix ${is_failure}`, commands_executed: ["make"], is_failure })),
    ),
    ".aictx/tasks/threads/login.json": JSON.stringify({
      goal: "Add login",
      status: "in_progress",
      next_action: "write the callback",
      verified: ["npm test"],
    }),
    ".aictx/tasks/threads/broken.json": "<<<<<<< HEAD",
    "src/cart.js": "",
  });
  const { migrated, skipped } = await importInto(repo);
  expect(migrated).toMatchObject([{ format: "aictx", notes: 6, added: 6 }]);
  expect(skipped).toMatchObject([{ path: repo.path(".aictx/tasks/threads/broken.json") }]);
  const records = await found(repo, { all: true });
  expect(new Set(records.map(({ basis }) => basis))).toEqual(new Set(["claimed"]));
  expect(records).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ kind: "decision", text: "Store cents\n\nWhy: floats drift", paths: ["src/cart.js"] }),
      expect.objectContaining({ kind: "failure", status: "open", text: expect.stringContaining("Tried: rounding") }),
      expect.objectContaining({ kind: "recipe", text: expect.stringContaining("fix false") }),
    ]),
  );
  const brief = await briefOf(repo);
  expect(brief).toContain("write the callback");
  expect(brief).not.toContain("Verified");
  expect(repo.git("status", "--porcelain")).toBe("");
  expect((await importInto(repo)).migrated).toMatchObject([{ added: 0 }]);
});

test("a Memory Bank becomes one note for each section; an edit replaces its note and a forgotten one stays gone", async () => {
  const repo = createRepo();
  const tech = (runner: string): string =>
    `\ufeff# Tech\r\n\r\n## Tests\r\nUse ${runner}.\r\n\`\`\`sh\r\n# not a heading\r\n\`\`\`\r\n## Key decisions\r\n- No ORM\r\n`;
  const bank = folderOf({ "techContext.md": tech("Jest") });
  symlinkSync(folderOf({ private: "Not the bank's" }).path("private"), bank.path("link.md"));
  await importInto(repo, [bank.root]);
  const [decision] = await found(repo, { kind: "decision" });
  expect(decision?.text).toBe("Key decisions:\n- No ORM");
  await withStore(repo.root, (store) => forget(store, decision?.id ?? ""));
  bank.write({ "techContext.md": tech("Vitest") });
  await importInto(repo, [bank.root]);
  expect(await texts(repo)).toEqual(["Tests:\nUse Vitest.\n```sh\n# not a heading\n```"]);
});

test("Claude Code's auto-memory keeps what is about the user personal, and drops the index's pointers", async () => {
  const repo = createRepo();
  const memory = folderOf({
    "MEMORY.md": "# Memory\n- [Style](style.md) — terse\n- [Freeze](freeze.md)\n\n## Build\nRun make first.\n",
    "style.md": "---\nname: style\ndescription: Note: terse\ntype: feedback\n---\nNo summaries.\n",
    "freeze.md": "---\nmetadata:\n  type: project\n---\n\nMerges freeze on Fridays.\n",
  });
  expect((await importInto(repo, [memory.root], { dryRun: true })).migrated).toMatchObject([{ added: 3 }]);
  expect(await found(repo)).toEqual([]);
  await importInto(repo, [memory.root]);
  expect((await found(repo)).map(({ kind, scope, basis, text }) => `${kind} ${scope} ${basis} ${text}`).sort()).toEqual(
    [
      "fact project claimed Build:\nRun make first.",
      "fact project claimed Merges freeze on Fridays.",
      "preference personal claimed No summaries.",
    ],
  );
});
