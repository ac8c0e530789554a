import { existsSync, statSync } from "node:fs";
import { expect, test, vi } from "vitest";
import type { Event } from "../../src/journal/event.ts";
import { observe } from "../../src/lifecycle/digest.ts";
import { withStore } from "../../src/lifecycle/open.ts";
import { resume } from "../../src/lifecycle/resume.ts";
import { isLocked } from "../../src/project/lock.ts";
import { locateProject } from "../../src/project/project.ts";
import { entryPoints } from "../../src/repo-map/entry-points.ts";
import { Agent } from "../support/agent.ts";
import { CHECKOUT, createRepo, Scratch } from "../support/scratch.ts";
import { pathsOf, SHOP } from "./shop.ts";

const at = "2026-03-04T10:00:00.000Z";

function record(repo: Scratch, events: Event[]): Promise<unknown> {
  return withStore(repo.root, (store) =>
    observe(store, { host: "codex", id: "one", origin: "live", root: repo.root }, events),
  );
}

test("a file that was edited together with a match is shown with it", async () => {
  const repo = createRepo(SHOP);
  expect(await pathsOf(repo, "refund")).not.toContain("deploy/nginx.conf");
  await record(repo, [{ kind: "edit", at, paths: ["src/refund.ts", "deploy/nginx.conf"] }]);
  expect((await pathsOf(repo, "refund")).slice(0, 2)).toEqual(["src/refund.ts", "deploy/nginx.conf"]);
});

test("of two files that match alike, the one where a failure was fixed comes first", async () => {
  const repo = createRepo({ "a/tax.py": "def vat(): pass\n", "b/tax.py": "def vat(): pass\n" });
  expect(await pathsOf(repo, "tax")).toEqual(["a/tax.py", "b/tax.py"]);
  const output = "FAILED tests/test_tax.py::test_vat - AssertionError: assert 1 == 2\n1 failed in 0.1s";
  await record(repo, [
    { kind: "command", at, command: "pytest", status: "error", exitCode: 1, output },
    { kind: "edit", at, paths: ["b/tax.py"] },
    { kind: "command", at, command: "pytest", status: "ok", exitCode: 0, output: "1 passed in 0.1s" },
  ]);
  expect(await pathsOf(repo, "tax")).toEqual(["b/tax.py", "a/tax.py"]);
});

test("the active task leads the map and the brief, and a query overrides it", async () => {
  const repo = createRepo(SHOP);
  repo.cli("task", "start", "Fix the refund that is issued twice");
  expect((await pathsOf(repo))[0]).toBe("src/refund.ts");
  expect((await pathsOf(repo, "newsletter"))[0]).toBe("src/mail.ts");
  expect(new Agent(repo).start()).toContain("Entry points: src/refund.ts (issueRefund)");
});

test("a brief for a task has entry points and a route from them, and none when no file is about it", async () => {
  await withStore(createRepo(SHOP).root, async (store) => {
    const task = "Retry a failed upload three times";
    expect((await resume(store, { task })).items).toMatchObject([
      { section: "contract", text: expect.stringContaining("start at jobs/export.py") },
      { section: "map", text: "Entry points: jobs/export.py (retry_failed_upload) [inferred]" },
    ]);
    expect((await resume(store, { task: "Upgrade the database driver and return early on import" })).text).toBe("");
  });
});

test("entry points need more than a few shared words, unless the task spells out a name or a path", async () => {
  const queue = "def retry(job):\n    # Keeps the connection open until the timeout.\n    pass\n";
  const repo = createRepo({ ...SHOP, "jobs/queue.py": queue });
  await pathsOf(repo);
  const pointsFor = (task: string) => entryPoints(locateProject(repo.root), task).map(({ path }) => path);
  expect(pointsFor("Retry the SMTP connection after a timeout")).toEqual([]);
  expect(pointsFor("Retry a job in the queue after a timeout")).toEqual(["jobs/queue.py"]);
  expect(pointsFor("Customers say that pickColour crashes whenever dark mode is enabled")).toEqual(["src/theme.ts"]);
  expect(pointsFor("In @src/mail.ts customers see garbled accents since yesterday")).toEqual(["src/mail.ts"]);
});

test("a session start warms the cache in the background, once, and not in a tiny repository", async () => {
  const notes = Object.fromEntries(Array.from({ length: 20 }, (_, index) => [`notes/${index}.md`, ""]));
  const [tiny, repo] = [createRepo(SHOP), createRepo({ ...SHOP, ...notes })];
  const project = locateProject(repo.root);
  new Agent(tiny).start();
  expect(existsSync(tiny.path(".git/carryover/map"))).toBe(false);

  new Agent(repo).start();
  await vi.waitUntil(() => entryPoints(project, "refund").length > 0 && !isLocked(project, "warm-map"), 100_000);
  const startedAt = () => statSync(repo.path(".git/carryover/map/warmed-")).mtimeMs;
  const first = startedAt();
  new Agent(repo).start();
  expect(startedAt()).toBe(first);
  expect(repo.git("status", "--porcelain")).toBe("");
});

test("the hook's bundle holds no parser", () => {
  expect(new Scratch(CHECKOUT).read("dist/hook.cjs")).not.toMatch(/tree-sitter|parse\.worker/);
});
