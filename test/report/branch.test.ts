import { rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { withStore } from "../../src/lifecycle/open.ts";
import { setArchived } from "../../src/memory/archive.ts";
import { reportBranch } from "../../src/report/branch.ts";
import { createRepo } from "../support/scratch.ts";
import { keep } from "../support/store.ts";
import { addSkill } from "../viewer/history.ts";

const record = (id: string, text: string) => ({
  [`.carryover/memory/${id}.md`]: `---\nid: ${id}\nkind: fact\n---\n${text}\n`,
});

test("--since describes what the branch does to memory, and nothing private", async () => {
  const repo = createRepo({
    ...record("kept", "Kept"),
    ...record("gone", "Gone"),
    ...record("old", "Old"),
    ...record("vague", "Vague"),
  });
  repo.git("branch", "coupons");
  repo.write(record("later", "Main moved on"));
  repo.commit();
  repo.git("checkout", "-q", "coupons");

  await keep(repo, "Coupons expire at midnight", { supersedes: "kept" });
  await keep(repo, "My own secret habit", { scope: "personal" });
  await addSkill(repo, "release", "Tag first.");
  await withStore(repo.root, (store) => setArchived(store, "old", true));
  rmSync(repo.path(".carryover/memory/gone.md"));
  repo.write({
    ...record("vague", "Precise"),
    ".carryover/memory/README.md": "Notes",
    ".carryover/memory/torn.md": "?",
  });
  writeFileSync(join(repo.home, "private.md"), "---\nkind: fact\n---\nAnother secret\n");
  symlinkSync(join(repo.home, "private.md"), repo.path(".carryover/memory/link.md"));
  repo.commit();
  repo.write(record("größe", "Not committed yet"));

  const { changes, broken } = repo.json("report", "--since", "main");
  expect(changes.map(({ change, text, committed }: any) => [change, text, committed])).toEqual([
    ["added", "release: Use when releasing.", true],
    ["archived", "Old", true],
    ["added", "Coupons expire at midnight", true],
    ["removed", "Gone", true],
    ["added", "Not committed yet", false],
    ["changed", "Precise", true],
  ]);
  expect(broken).toMatchObject([{ file: ".carryover/memory/torn.md" }]);
  const markdown = repo.cli("report", "--since", "main", "--markdown");
  expect(markdown).toContain("- fact: Coupons expire at midnight (user, replaces kept)");
  expect(markdown).not.toContain("secret");
});

test("a ref that git does not know is named, and is never taken for a flag", async () => {
  const repo = createRepo();
  const since = (ref: string) => withStore(repo.root, (store) => reportBranch(store, { since: ref }));
  for (const ref of ["nowhere", "--output=x", ""]) await expect(since(ref)).rejects.toThrow(`Git knows no "${ref}"`);
  expect((await since("HEAD")).changes).toEqual([]);
});
