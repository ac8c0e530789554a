import { renameSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { withStore } from "../../src/lifecycle/open.ts";
import { forget, pin, share } from "../../src/memory/curate.ts";
import { Agent } from "../support/agent.ts";
import { createRepo } from "../support/scratch.ts";
import { briefOf, found, keep, texts } from "../support/store.ts";

const CODE = { "src/cart.ts": "export const total = 1;\n" };
const record = (header: string, text: string) => `---\nkind: decision\n${header}\n---\n${text}\n`;

test("only the later of two records is briefed, and history stays", async () => {
  const repo = createRepo();
  const { id } = await keep(repo, "Use Jest");
  await keep(repo, "Use Vitest", { supersedes: id });
  expect(await briefOf(repo)).toContain("Use Vitest");
  expect(await briefOf(repo)).not.toMatch(/Jest|more/);
  expect(await found(repo, { query: "jest", all: true })).toContainEqual(
    expect.objectContaining({ id, state: "superseded" }),
  );
});

test("--as-of answers what held then", async () => {
  const repo = createRepo({
    ".carryover/memory/a.md": record("id: jest\ncreated: 2026-01-10T15:00:00Z", "Use Jest"),
    ".carryover/memory/b.md": record("created: 2026-03-01\nsupersedes: jest", "Use Vitest"),
  });
  const asOf = async (date: string) => (await found(repo, { asOf: date })).map(({ text }) => text);
  expect(await asOf("2026-01-09")).toEqual([]);
  expect(await asOf("2026-01-10")).toEqual(["Use Jest"]);
  expect(await asOf("2026-03-01")).toEqual(["Use Vitest"]);
});

test("a record turns stale when its file changes, and saying it again confirms it", async () => {
  const repo = createRepo(CODE);
  await keep(repo, "Totals are in cents", { paths: ["src/cart.ts"] });
  await keep(repo, "Keep the export", { kind: "constraint", paths: ["src/cart.ts"] });
  repo.write({ "src/cart.ts": "export const total = 1;\r\n" });
  expect(await texts(repo)).toHaveLength(2);
  repo.write({ "src/cart.ts": "export const total = 2;\n" });
  expect(await texts(repo)).toEqual(["Keep the export"]);
  expect(await briefOf(repo)).toContain("stale: src/cart.ts has changed");
  await keep(repo, "Totals are in cents", { paths: ["src/cart.ts"] });
  expect(await briefOf(repo)).not.toContain("stale");
});

test("a record is flagged when its file is deleted", async () => {
  const repo = createRepo(CODE);
  await keep(repo, "Totals are in cents", { paths: ["src/cart.ts"] });
  rmSync(repo.path("src/cart.ts"));
  expect(await found(repo, { all: true })).toMatchObject([{ state: "stale", reason: "src/cart.ts is gone" }]);
});

test("anchors follow a plain move, then commits that rename the file and its folder", async () => {
  const repo = createRepo(CODE);
  await keep(repo, "Totals are in cents", { paths: ["src/cart.ts"] });
  await keep(repo, "No side effects here", { kind: "constraint", paths: ["src"] });
  renameSync(repo.path("src/cart.ts"), repo.path("src/basket.ts"));
  expect(await found(repo, { query: "cents" })).toMatchObject([{ state: "current", paths: ["src/basket.ts"] }]);
  repo.commit();
  repo.git("mv", "src", "lib");
  repo.commit();
  expect(await found(repo, { path: "lib/basket.ts" })).toHaveLength(2);
  const agent = new Agent(repo);
  expect(agent.start()).not.toContain("stale");
  expect(agent.edit("lib/basket.ts", CODE["src/cart.ts"])).toMatch(/No side effects here[\s\S]*Totals are in cents/);
});

test.each([
  ["Use Jest for unit tests", "Use Vitest for unit tests"],
  ["Use pnpm, not npm", "Use npm instead of pnpm"],
  ["Always squash merges", "Never squash merges"],
  ["The request timeout is 30 seconds", "The request timeout is 60 seconds"],
])("%s contradicts %s, and both are shown", async (one, other) => {
  const repo = createRepo();
  await keep(repo, one);
  await keep(repo, other);
  expect((await found(repo)).map(({ state }) => state)).toEqual(["contradicted", "contradicted"]);
  expect((await briefOf(repo)).match(/contradicted/g)).toHaveLength(2);
});

test("records that only look alike do not contradict", async () => {
  const repo = createRepo();
  const alike = [
    "Use Jest for unit tests",
    "Use Playwright for browser tests",
    "The API port is 80",
    "The admin port is 81",
    "The timeout is at most 30 seconds",
    "The timeout is at least 5 seconds",
    "Run the tests before a commit",
    "Do not run the tests after a commit",
    "Step 1 is manual",
    "Step 2 is manual",
  ];
  for (const text of alike) await keep(repo, text);
  expect((await found(repo)).map(({ state }) => state)).toEqual(alike.map(() => "current"));
});

test("two branches that each replaced one record contradict each other", async () => {
  const repo = createRepo({
    ".carryover/memory/a.md": record("id: old", "Host on one server"),
    ".carryover/memory/b.md": record("supersedes: old", "Move to containers"),
    ".carryover/memory/c.md": record("supersedes: old", "Go serverless"),
  });
  expect((await found(repo)).map(({ state }) => state)).toEqual(["contradicted", "contradicted"]);
});

test("twins fold into one, and replacing one replaces both", async () => {
  const repo = createRepo({
    ".carryover/memory/a.md": record("id: one1", "Use Jest."),
    ".carryover/memory/b.md": record("id: two2", "use  jest"),
  });
  expect(await found(repo)).toHaveLength(1);
  await keep(repo, "Use Vitest", { supersedes: "one1" });
  expect(await texts(repo)).toEqual(["Use Vitest"]);
});

test("choosing an alternative that a decision rejected is a contradiction", async () => {
  const repo = createRepo();
  await keep(repo, "Queue jobs in Postgres", {
    reason: "one system to run",
    rejected: ["Redis, which we do not host"],
  });
  await keep(repo, "Cache pages in Redis", { kind: "decision" });
  expect(await briefOf(repo)).toContain(
    "Postgres. Why: one system to run. Rejected: Redis, which we do not host [user]",
  );
  await keep(repo, "Queue jobs in Redis", { kind: "decision" });
  expect((await found(repo)).map(({ state }) => state)).toEqual(["contradicted", "current", "contradicted"]);
});

test("a reworded record keeps its kind, its paths and its privacy", async () => {
  const repo = createRepo(CODE);
  const kept = { kind: "constraint", scope: "personal", paths: ["src/cart.ts"] } as const;
  const { id } = await keep(repo, "Ask me first", { ...kept, paths: [...kept.paths] });
  await keep(repo, "Ask the owner first", { supersedes: id });
  expect(await found(repo)).toMatchObject([{ text: "Ask the owner first", ...kept }]);
  expect(repo.git("status", "--porcelain")).toBe("");
});

test("a folder's record goes where most of its files went, and a name used twice follows its last use", async () => {
  const files = ["a/x", "a/y", "a/z", "b/shim", "old/kept", "old/one", "old/two"];
  const repo = createRepo(Object.fromEntries(files.map((file) => [`${file}.ts`, `export const name = "${file}";\n`])));
  const change = (...args: string[]) => {
    repo.git(...args);
    repo.commit();
  };
  change("mv", "b/shim.ts", "b/real.ts");
  repo.write({ "b/shim.ts": "// Nothing but a name\n" });
  for (const path of ["a", "b/shim.ts", "old"]) await keep(repo, `Mind ${path}`, { kind: "constraint", paths: [path] });
  repo.commit();
  change("mv", "a/x.ts", "old/kept.ts", "b");
  change("mv", "a", "c");
  change("mv", "c/y.ts", "b");
  change("rm", "-rq", "b/shim.ts", "old");
  const states = (await found(repo, { all: true })).map(({ paths, state }) => `${paths} ${state}`);
  expect(states.sort()).toEqual(["b/shim.ts stale", "c current", "old stale"]);
});

test("saying it again confirms a record whose file was renamed, and keeps its pin", async () => {
  const repo = createRepo(CODE);
  const { id } = await keep(repo, "Totals are in cents", { paths: ["src/cart.ts"] });
  await withStore(repo.root, (store) => pin(store, id));
  repo.git("mv", "src/cart.ts", "src/basket.ts");
  repo.commit();
  expect(await keep(repo, "Totals are in cents", { paths: ["src/basket.ts"] })).toMatchObject({ id });
  repo.write({ "src/basket.ts": "export const total = 2;\n" });
  await keep(repo, "Totals are in cents", { paths: ["src/basket.ts"] });
  expect(await briefOf(repo)).not.toContain("stale");
  expect(await found(repo)).toMatchObject([{ pinned: true }]);
});

test("a version that is forgotten leaves no gap, and a later version still rivals another branch's", async () => {
  const repo = createRepo();
  const first = await keep(repo, "Deploy on Monday");
  const second = await keep(repo, "Deploy on Tuesday", { supersedes: first.id });
  const third = await keep(repo, "Deploy on Friday", { supersedes: second.id });
  await withStore(repo.root, (store) => forget(store, second.id));
  expect(await texts(repo)).toEqual(["Deploy on Friday"]);
  const fourth = await keep(repo, "Deploy on Sunday", { supersedes: third.id });
  expect(repo.run(["forget", fourth.id]).stderr).toBe(
    `carryover: ${third.id}, which it replaced, holds again: Deploy on Friday\n`,
  );
  repo.write({ ".carryover/memory/theirs.md": record(`supersedes: ${first.id}`, "Deploy on merge") });
  expect((await found(repo)).map(({ state }) => state)).toEqual(["contradicted", "contradicted"]);
});

test("a commit that deletes a record withdraws it from its author too, and a change of branch does not", async () => {
  const repo = createRepo();
  const wrong = await keep(repo, "The cache is safe to wipe");
  repo.commit();
  repo.git("switch", "-qc", "feature");
  await keep(repo, "Retries use jitter");
  repo.commit();
  repo.git("switch", "-q", "main");
  repo.git("rm", "-q", wrong.file);
  repo.commit();
  expect(await texts(repo)).toEqual(["Retries use jitter"]);
  expect(await found(repo, { query: "cache", all: true })).toMatchObject([{ state: "archived" }]);
  expect(await withStore(repo.root, (store) => share(store))).toHaveLength(1);
});
