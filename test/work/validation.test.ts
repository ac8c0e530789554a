import { rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import type { Event } from "../../src/journal/event.ts";
import { observe } from "../../src/lifecycle/digest.ts";
import { withStore } from "../../src/lifecycle/open.ts";
import { locateProject } from "../../src/project/project.ts";
import { checksIn } from "../../src/work/checks/check.ts";
import { declaredChecks } from "../../src/work/checks/manifests.ts";
import { tick } from "../support/file-clock.ts";
import { Scratch, scratchFolder } from "../support/scratch.ts";
import { briefOf } from "../support/store.ts";
import { change, cloneOf, guarded, Session, shop } from "./support.ts";

const VERIFIED = "Verified: `npm test` passed on this code";

function working(repo: Scratch): Session {
  return new Session(repo).asked("Fix the cart totals").edits("src/cart.js");
}

describe("a pass", () => {
  test.each<[string, (repo: Scratch, session: Session) => void]>([
    ["an edit tool", (_, session) => session.edits("src/cart.js")],
    ["a person's editor", (repo) => change(repo, "src/auth/login.js")],
    ["a new file", (repo) => change(repo, "src/new.js")],
    ["a deletion", (repo) => rmSync(repo.path("test/cart.test.js"))],
    [
      "a pull",
      (repo) => {
        const other = cloneOf(repo);
        change(other, "src/auth/login.js");
        other.commit();
        repo.git("pull", "-q", other.root);
      },
    ],
  ])("outlasts a commit, and turns stale with %s", async (_, act) => {
    const repo = shop();
    const session = working(repo).ran("npm test").says();
    repo.commit();
    expect(await briefOf(repo)).toContain(VERIFIED);
    act(repo, session);
    const brief = await briefOf(repo);
    expect(brief).toMatch(/Stale: `npm test` last ran before \S+ changed/);
    expect(brief).not.toContain("Verified");
  });

  test("holds again when the change is undone", async () => {
    const repo = shop();
    working(repo).ran("npm test").says();
    const passed = repo.read("src/cart.js");
    change(repo, "src/cart.js");
    change(repo, "src/cart.js", passed);
    expect(await briefOf(repo)).toContain(VERIFIED);
  });

  test("does not cover a shell edit later in the turn, nor code that the same line took away", async () => {
    const repo = shop();
    const session = working(repo).ran("npm test");
    change(repo, "src/cart.js");
    session.ran("sed -i s/a/b/ src/cart.js").says("All tests pass.");
    expect(await briefOf(repo)).toContain(
      'Unproven: "All tests pass" was claimed; `npm test` has not run since the last edit',
    );
    session.asked("go on").ran("git stash && npm test && git stash pop").says();
    expect(await briefOf(repo)).not.toContain("Verified");
  });

  test("follows each change inside a submodule, and none in another repository within the tree", async () => {
    const repo = shop();
    repo.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", shop().root, "lib");
    repo.commit();
    const session = working(repo);
    change(repo, "lib/src/cart.js");
    session.ran("npm test").says();
    repo.git("worktree", "add", "-q", "other");
    expect(await briefOf(repo)).toContain(VERIFIED);
    change(repo, "lib/src/cart.js");
    expect(await briefOf(repo)).toContain("Stale: `npm test` last ran before lib changed");

    session.asked("go on").ran("npm test");
    change(repo, "lib/src/cart.js");
    session.says();
    expect(await briefOf(repo)).not.toContain("Verified");

    repo.git("-C", "lib", "commit", "-qam", "Change");
    session.asked("go on").ran("npm test").says();
    repo.git("commit", "-qam", "Move the submodule");
    expect(await briefOf(repo)).toContain(VERIFIED);
  });

  test("gives way to a later failure, by any agent", async () => {
    const repo = shop();
    working(repo).ran("npm test").says();
    new Session(repo).ran("npm test", 1, "not ok 1 - totals");
    const brief = await briefOf(repo);
    expect(brief).toContain("Failing: `npm test` failed");
    expect(brief).not.toContain("Verified");
  });

  test("that is reported only after a later edit does not cover it", async () => {
    const repo = shop();
    const session = working(repo);
    const early = {
      kind: "command",
      callId: "1",
      command: "npm test",
      output: "",
      at: new Date().toISOString(),
    } as const;
    session.send({ ...early, status: "unknown" });
    session.edits("src/cart.js").send({ ...early, status: "ok" });
    session.says("All tests pass.");
    expect(await briefOf(repo)).toContain("`npm test` has not run since the last edit");
  });

  test.each([
    [{ "test:unit": "node --test" }, false],
    [{ "test:unit": "node --test", "test:e2e": "node e2e.js" }, true],
  ])("of one of the scripts %j leaves all tests unproven: %s", async (scripts, isUnproven) => {
    const repo = shop();
    repo.write({ "package.json": JSON.stringify({ scripts }) });
    working(repo).ran("npm run test:unit").says("All tests pass.");
    expect((await briefOf(repo)).includes("Unproven")).toBe(isUnproven);
  });

  test("is not put in doubt by a command that never ran its check", async () => {
    const repo = shop();
    working(repo).ran("npm run test:all", 1, 'npm error Missing script: "test:all"').ran("npm test").says();
    expect(await briefOf(repo)).not.toContain("Failing");
  });

  test("in an imported session is never verified", async () => {
    const repo = shop();
    const at = new Date().toISOString();
    const events: Event[] = [
      { kind: "prompt", at, text: "Fix the cart totals" },
      { kind: "edit", at, paths: ["src/cart.js"] },
      { kind: "command", at, command: "npm test", status: "ok", output: "" },
      { kind: "turn-end", at, text: "All tests pass." },
    ];
    await withStore(repo.root, (store) =>
      observe(store, { host: "codex", id: "old", origin: "imported", root: "/old" }, events),
    );
    const brief = await briefOf(repo);
    expect(brief).toContain("Unproven: `npm test` succeeded in an imported session");
    expect(brief).not.toMatch(/Verified|was claimed/);
  });

  test("is seen through `run`, for an agent with no hooks", async () => {
    const repo = shop();
    change(repo, "src/cart.js");
    expect((await guarded(repo)).reasons).toEqual(["validation not observed: `npm test`"]);
    tick();
    repo.cli("run", "--", "node", "--test");
    expect(await briefOf(repo)).toContain("Verified: `node --test`");
    expect(await guarded(repo)).toEqual({ verdict: "allow", reasons: [] });
  });
});

describe("a claim", () => {
  test("of all tests is not borne out by a narrower run, until the whole suite passes", async () => {
    const repo = shop();
    working(repo).ran("npm test -- test/cart.test.js").says("Fixed. All tests pass.");
    const brief = await briefOf(repo);
    expect(brief).toContain("Verified: `npm test -- test/cart.test.js`");
    expect(brief).toMatch(/Unproven: "All tests pass" was claimed; `npm test` was not seen to pass/);

    new Session(repo).ran("npm test").says();
    expect(await briefOf(repo)).not.toMatch(/Unproven|cart\.test/);
  });

  test("that was true when it was made is not held against the agent", async () => {
    const repo = shop();
    working(repo).ran("npm test").says("All tests pass.");
    change(repo, "src/cart.js");
    expect(await briefOf(repo)).not.toContain("was claimed");
  });

  test("stands when only the changelog followed the run, or when it counts the tests that ran", async () => {
    const repo = shop();
    working(repo).ran("npm test").edits("CHANGELOG.md").says("All tests pass.");
    expect(await briefOf(repo)).not.toMatch(/was claimed|Verified/);
    const session = working(repo).ran("npm test -- test/cart.test.js", 0, "# pass 3").says("All 3 tests pass.");
    expect(await briefOf(repo)).not.toContain("was claimed");
    session.asked("go on").says("All 40 tests pass.");
    expect(await briefOf(repo)).toContain('"All 40 tests pass" was claimed');
  });

  test("sends the agent back only when that is turned on, and only once", () => {
    expect(working(shop()).closes("All tests pass.").sendBack).toBeUndefined();
    const repo = shop({ ".carryover/config.json": '{ "sendBack": true }' });
    const session = working(repo);
    expect(session.closes("I have not run the tests.").sendBack).toBeUndefined();
    expect(session.closes("All tests pass.").sendBack).toContain("`npm test` was not seen to pass");
    expect(session.closes("All tests pass.").sendBack).toBeUndefined();
    expect(working(repo).ran("npm test").closes("All tests pass.").sendBack).toBeUndefined();
  });
});

test.each([
  ["npm test", "whole"],
  ["CI=1 npx vitest run --reporter dot", "whole"],
  ["uv run pytest -q tests/", "whole"],
  ["go test -count=1 ./...", "whole"],
  ["cargo test --workspace", "whole"],
  ["./scripts/test.sh", "whole"],
  ["npm run test:unit", "narrow"],
  ["npm test -w web", "narrow"],
  ["pnpm --filter web test", "narrow"],
  ["npx jest cart", "narrow"],
  ["pytest -k totals", "narrow"],
  ["pytest --lf", "narrow"],
  ["go test ./cart", "narrow"],
  ["cargo test totals", "narrow"],
  ["pytest --collect-only", "none"],
  ["cd /tmp/other && npm test", "none"],
  ["npm install jest", "none"],
  ['git commit -m "npm test"', "none"],
  ["test -f build", "none"],
])("`%s` as a check: %s", (command, expected) => {
  const [check] = checksIn(command);
  expect(check ? (check.narrow ? "narrow" : "whole") : "none").toBe(expected);
});

test.each<[Record<string, string>, string[]]>([
  [
    { "package.json": '\uFEFF{"scripts":{"test":"x","lint":"y"}}', "pnpm-lock.yaml": "" },
    ["pnpm test", "pnpm run lint"],
  ],
  [{ "package.json": '{"scripts":{"test":"echo \\"Error: no test specified\\""}}' }, []],
  [{ "package.json": "{ broken" }, []],
  [{ "pyproject.toml": "[tool.pytest.ini_options]", "uv.lock": "" }, ["uv run pytest"]],
  [{ Makefile: "all:\r\ntest: all\r\n", "go.mod": "" }, ["make test", "go test ./..."]],
  [{ "Cargo.toml": "" }, ["cargo test"]],
])("the manifests %j declare %j", (files, commands) => {
  const folder = new Scratch(scratchFolder());
  folder.write(files);
  expect(declaredChecks(locateProject(folder.root)).map(({ command }) => command)).toEqual(commands);
});

test("the check that is asked for is one of the edited language, from the folder that declares it", async () => {
  const repo = shop({ "api/go.mod": "module api\n", "api/page/page.go": "", "tools/sync.py": "" });
  new Session(repo).ran("npm test");
  const session = new Session(repo).asked("Add paging to the list").edits("api/page/page.go");
  expect((await guarded(repo)).reasons).toEqual(["validation not observed: `cd api && go test ./...`"]);
  session.ran("cd api && go test ./...");
  expect((await guarded(repo)).reasons).toEqual([]);
  session.git("commit", "-qam", "Page").says().asked("Speed up the nightly sync").edits("tools/sync.py");
  expect(await briefOf(repo)).not.toContain("Unproven");
});
