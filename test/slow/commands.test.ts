import { expect, test } from "vitest";
import { recall } from "../../src/index.ts";
import { log } from "../../src/lifecycle/log.ts";
import { withStore } from "../../src/lifecycle/open.ts";
import { status } from "../../src/lifecycle/status.ts";
import { pin } from "../../src/memory/curate.ts";
import { Agent } from "../support/agent.ts";
import { createRepo } from "../support/scratch.ts";
import { found, keep } from "../support/store.ts";

test.each([
  [["remember", "x", "--kind", "rumour"], 2, /Unknown kind "rumour". Use one of: fact/],
  [["remember", "x", "--scope", "world"], 2, /Unknown scope/],
  [["remember", " - "], 2, /no text/],
  [["remember", "x", "--path", "../elsewhere"], 1, /outside the repository/],
  [["remember", "x", "--supersedes", "missing"], 1, /No record has the id "missing"/],
  [["remember", "x".repeat(70_000)], 1, /at most 64 KB/],
  [["recall", "--as-of", "01/02/2026"], 2, /YYYY-MM-DD/],
  [["recall", "--limit", "many"], 2, /whole number/],
  [["share", "missing"], 1, /No record/],
  [["log", "missing"], 1, /no session "missing"/],
  [["recal"], 2, /Did you mean recall/],
])("bad input %# gets a clear error and changes nothing", (args, status, message) => {
  const repo = createRepo();
  expect(repo.run(args)).toMatchObject({ status, stdout: "", stderr: expect.stringMatching(message) });
  expect(repo.git("status", "--porcelain")).toBe("");
});

test("remember, recall and show give the promised JSON", () => {
  const repo = createRepo();
  const saved = repo.json("remember", "Retries use jitter");
  expect(repo.json("remember", "Retries use jitter")).toEqual(saved);
  const record = { ...saved, kind: "fact", text: "Retries use jitter", basis: "claimed", state: "current" };
  expect(repo.json("recall", "jitter").results).toMatchObject([record]);
  expect(repo.json("show", saved.id.slice(0, 4))).toMatchObject(record);
  expect(repo.json("resume").items).toEqual([
    { section: "knowledge", text: "Fact: Retries use jitter [claimed]", basis: "claimed", state: "current" },
  ]);
});

test("run passes streams, input, flags and the exit status through, and journals them", () => {
  const repo = createRepo({
    "echo.js": "process.stdin.pipe(process.stdout); console.error(process.argv[2]); process.exitCode = 7",
  });
  const ran = repo.run(["run", "--", process.execPath, "echo.js", "--json $HOME"], { input: "piped" });
  expect(ran).toMatchObject({ status: 7, stdout: "piped", stderr: "--json $HOME\n" });
  expect(repo.cli("log", "last")).toMatch(/echo\.js '--json \$HOME'\s+\[exit 7\]/);
});

test.skipIf(process.platform === "win32")(
  "run reports a missing program as a shell would, and works with a broken store",
  () => {
    const repo = createRepo({ ".carryover/config.json": "{ broken" });
    expect(repo.run(["run", "--", "no-such-program"])).toMatchObject({
      status: 127,
      stderr: expect.stringContaining("command not found"),
    });
    expect(repo.run(["run", "echo a | tr a b"])).toMatchObject({ status: 0, stdout: "b\n" });
  },
);

test("log lists and searches sessions, and reads slices", () => {
  const repo = createRepo();
  const agent = new Agent(repo, "abc123");
  agent.prompt("Find the leak");
  agent.ran("node probe.js", 0, "heap grew in Cache.set");
  agent.stop("The cache never evicts.");
  expect(repo.json("log").sessions).toMatchObject([
    { session: "claude-code-abc123", goal: "Find the leak", commands: 1 },
  ]);
  const [hit] = repo.json("log", "--search", "cache.set HEAP").steps;
  expect(repo.json("log", "abc", "--from", `${hit.step}`, "--to", `${hit.step}`)).toEqual({
    steps: [hit],
    next: hit.step + 1,
  });
});

test("status does not say that all is well before any hook has fired", () => {
  const repo = createRepo({ "src/cart.js": "" });
  expect(repo.cli("resume", "Fix the totals in src/cart.js")).toContain("Route");
  expect(repo.json("status")).toMatchObject({
    sessions: { total: 0 },
    next: expect.stringContaining("carryover doctor"),
  });
  expect(repo.json("log").sessions).toEqual([]);
  expect(repo.run(["log", "last"]).stderr).toContain("No session has been recorded");
  expect(repo.json("report").observed.sessions).toBe(0);
  new Agent(repo).start();
  expect(repo.cli("status")).toMatch(/^Learning: +on request.*^Next: +Nothing to fix/ms);
});

test("remember says so when a path is not there", () => {
  const paths = ["cart.js", "src/**", "crat.js"].flatMap((path) => ["--path", path]);
  const { status, stderr } = createRepo({ "cart.js": "" }).run(["remember", "Prices are in cents", ...paths]);
  expect([status, stderr]).toEqual([0, expect.stringMatching(/^carryover: crat.js does not exist.*\n$/)]);
});

test("log gives the words of a session that was only told to continue, and knows where its list ends", async () => {
  const repo = createRepo();
  new Agent(repo).prompt("continue");
  const listed = (from: number) => withStore(repo.root, (store) => log(store, { from }));
  expect((await listed(1)).sessions).toMatchObject([{ goal: "continue" }]);
  await expect(listed(2)).rejects.toThrow("no session at position 2");
});

test("status counts a failure that has no file, as recall lists it", async () => {
  const repo = createRepo();
  new Agent(repo).ran("npm test", 1, "AssertionError: 2 == 4");
  expect(await found(repo)).toMatchObject([{ kind: "failure", file: undefined }]);
  expect((await withStore(repo.root, status)).records).toMatchObject({ total: 1, byKind: { failure: 1 }, prunable: 0 });
});

test("a record that was replaced cannot be pinned", async () => {
  const repo = createRepo();
  const old = await keep(repo, "Retries use jitter");
  const { id } = await keep(repo, "Retries use backoff", { supersedes: old.id });
  await expect(withStore(repo.root, (store) => pin(store, old.id))).rejects.toThrow(`${id} replaced this record`);
});

test("show gives a handoff's next step and files, which its text does not hold", () => {
  const handoff = "---\nid: ab12\nkind: handoff\nnext: Cover refunds\nfiles: [src/cart.js]\n---\nTotals are rounded";
  const shown = createRepo({ ".carryover/memory/a.md": handoff }).cli("show", "ab12");
  expect(shown).toMatch(/Totals are rounded.*Next: Cover refunds\nFiles: src\/cart.js/s);
});

test("the library refuses a folder that is not there", async () => {
  await expect(recall({ cwd: createRepo().path("typo") })).rejects.toMatchObject({ code: "NOT_FOUND" });
});
