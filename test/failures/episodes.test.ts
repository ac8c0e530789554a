import { expect, test } from "vitest";
import { historyOf, listFailures } from "../../src/failures/list.ts";
import { withStore } from "../../src/lifecycle/open.ts";
import { Agent } from "../support/agent.ts";
import { createRepo, type Scratch } from "../support/scratch.ts";
import { found } from "../support/store.ts";
import { commandEvent, FAILED_TEST, Session, TYPE_ERROR } from "./session.ts";

const failures = (repo: Scratch) => withStore(repo.root, (store) => listFailures(store));

test("a defect stops no command, and its fix is recalled when the error returns", async () => {
  const repo = createRepo();
  const first = new Session(repo);
  expect(first.fail("npx tsc", TYPE_ERROR)).toBe("");
  first.edit("src/other.ts").fail("npx tsc", TYPE_ERROR);
  first.edit("src/cart.ts", "-return item.qty\n+return item.quantity").pass("npx tsc");
  expect(await failures(repo)).toMatchObject([{ status: "resolved", attempt: { paths: ["src/other.ts"] } }]);

  const second = new Session(repo);
  expect(second.brief()).not.toContain("Avoid");
  expect(second.before("npx tsc")).toEqual({});
  const heard = second.fail("npm run build", TYPE_ERROR.replace("(3,7)", "(41,2)"));
  expect(heard).toContain("that time fixed by editing src/cart.ts (- return item.qty + return item.quantity)");
  expect(heard).not.toContain("other.ts");
});

test("one record counts an error that recurs with other times and paths; a pass resolves it and a regression reopens it", async () => {
  const repo = createRepo();
  const error = (time: string, folder: string) => `Error: ${time} cannot parse /tmp/build-${folder}/cart.json`;
  new Session(repo).fail("node build.js", error("2026-03-04T10:00:01Z", "a1B2c3"));
  const session = new Session(repo);
  session.fail("node build.js", error("2026-03-05T17:41:09Z", "Zz99Yy"));
  expect(await found(repo, { kind: "failure" })).toMatchObject([{ status: "open", occurrences: 2, fix: null }]);

  session.edit("build.js").pass("node build.js");
  expect(await found(repo, { query: "cannot parse" })).toMatchObject([
    { status: "resolved", fix: "fixed by editing build.js" },
  ]);

  session.fail("node build.js", error("2026-03-06T08:00:00Z", "q7Q7q7"));
  const [record] = await found(repo, { kind: "failure" });
  expect(record).toMatchObject({ status: "open", occurrences: 3, fix: "fixed by editing build.js" });
  const history = await withStore(repo.root, (store) => historyOf(store, record?.id ?? ""));
  expect(history.map(({ what }) => what)).toEqual(["failed", "failed", "resolved", "failed"]);
});

test("neither a narrower run nor a masked one resolves a failure; the same check in another session does", async () => {
  const repo = createRepo();
  const session = new Session(repo);
  session.fail("pytest", FAILED_TEST);
  session.edit("cart.py").pass("pytest tests/test_other.py").pass("pytest > out.txt; echo done");
  expect(await failures(repo)).toMatchObject([{ status: "open" }]);
  new Session(repo).pass("pytest -q");
  expect(await failures(repo)).toMatchObject([{ status: "resolved", flaky: false }]);
});

const PANIC = "thread 'jobs::cancels' panicked at src/jobs.rs:9:5:\nit should start\ntest result: FAILED. 1 failed";
const BORROW = "error: this expression borrows a value needlessly\n --> src/cart.rs:3:5";
const CLIPPY = `${BORROW}\n  = help: for further information visit https://lints.example/index.html#needless_borrow`;

test.each([
  ["a test that is run from a subfolder", ["cargo test", PANIC], ["cd ui && cargo test", PANIC]],
  ["a lint whose report is cut", ["cargo clippy", CLIPPY], ["cargo clippy | grep -A1 ^error", BORROW]],
])("%s is still one failure, which either run's pass resolves", async (_, [first, whole], [second, other]) => {
  const repo = createRepo();
  new Session(repo).fail(first, whole);
  const session = new Session(repo);
  session.fail(second, other);
  session.edit("src/cart.rs").pass(second.split(" | ")[0]);
  expect(await failures(repo)).toMatchObject([{ sessions: 2, status: "resolved", fix: { paths: ["src/cart.rs"] } }]);
});

test("a lint that each session filters in its own way is one failure", async () => {
  const repo = createRepo();
  const [cut = ""] = BORROW.split("\n");
  for (const output of [CLIPPY, cut, BORROW]) new Session(repo).fail("cargo clippy", output);
  expect(await failures(repo)).toMatchObject([{ sessions: 3 }]);
});

test("a conflict is not fixed by the edit that ended a later one", async () => {
  const repo = createRepo();
  const session = new Session(repo);
  session.fail("git rebase --continue", "CONFLICT (content): Merge conflict in Cargo.lock");
  session.edit("src/cart.rs").pass("git rebase --continue");
  expect((await failures(repo)).map(({ status, fix }) => [status, fix])).toEqual([["resolved", undefined]]);
});

test("tests of one name in two packages are two failures", async () => {
  const repo = createRepo();
  for (const folder of ["api", "cli"]) new Session(repo).fail(`cd ${folder} && cargo test`, PANIC);
  expect(await failures(repo)).toHaveLength(2);
});

test.each([
  ["cargo clippy -- -D warnings", "cargo clippy --all-targets --all-features -- -D warnings", "resolved"],
  ["cargo clippy --bin shop -- -D warnings -A dead_code", "cargo clippy --workspace -- -D warnings", "resolved"],
  ["cargo clippy -- -D warnings", "cargo clippy --all-targets", "open"],
  ["cargo clippy --all-targets -- -D warnings", "cargo clippy -- -D warnings", "open"],
  ["cargo clippy -- -D warnings", "cargo clippy -- -D warnings -A clippy::all", "open"],
  ["cargo clippy -- -D warnings", "cargo test --all-features", "open"],
  ["cargo clippy -- -D warnings && cargo test", "cargo test", "open"],
])("after `%s` fails, a pass of `%s` leaves it %s", async (failing, passing, status) => {
  const repo = createRepo();
  new Session(repo).fail(failing, CLIPPY);
  new Session(repo).pass(passing);
  expect(await failures(repo)).toMatchObject([{ status }]);
});

test("work on other files is no attempt at an error that an earlier session left", async () => {
  const repo = createRepo();
  new Session(repo).fail("npx tsc", TYPE_ERROR);
  const session = new Session(repo);
  session.fail("npx tsc", TYPE_ERROR);
  session.edit("src/tax.ts", "+rate").fail("npx tsc", TYPE_ERROR);
  expect((await failures(repo))[0].attempt).toBeUndefined();
  session.edit("src/cart.ts", "+qty?: 1").fail("npx tsc", TYPE_ERROR);
  expect(new Session(repo).fail("npx tsc", TYPE_ERROR)).toContain("not fixed by editing src/cart.ts (+ qty?: 1)");
});

test("1,000 alternating unrelated failures and successes resolve none of the failures", async () => {
  const repo = createRepo();
  const pairs = (n: number): [string, string, string][] => [
    [
      `pytest tests/test_a${n}.py`,
      FAILED_TEST.replace("cart", `a${n}`).replace("total", `total_${n}`),
      `pytest tests/test_b${n}.py`,
    ],
    [`node jobs/a${n}.js`, "Error: boom", `node jobs/b${n}.js`],
    [`npm run test:a${n}`, `npm error Missing script: "test:a${n}"`, `npm run test:b${n}`],
    [`tool${n} sync`, `bash: tool${n}: command not found`, "git status"],
    [`cat notes/a${n}.md`, `cat: notes/a${n}.md: No such file or directory`, `cat notes/b${n}.md`],
  ];
  const events = Array.from({ length: 200 }, (_, n) => pairs(n))
    .flat()
    .flatMap(([failing, output, passing]) => [commandEvent(failing, 1, output), commandEvent(passing, 0)]);
  new Session(repo).send(events);
  const all = await failures(repo);
  expect(all).toHaveLength(1_000);
  expect(all.filter(({ status, fix }) => status !== "open" || fix)).toEqual([]);
});

test("a set-up step is the fix when the same command then passes", () => {
  const repo = createRepo();
  const missing = "Error: Cannot find module 'left-pad'\nRequire stack:\n- /shop/a.js";
  const first = new Session(repo);
  first.fail("npm test", missing);
  first.pass("ls node_modules").pass("npm ci").pass("npm test");
  const second = new Session(repo);
  expect(second.before("npm test")).toEqual({});
  expect(second.fail("npm test", missing)).toContain("fixed by running `npm ci`");
});

test("a step of the project's own that a check depends on is briefed", () => {
  const repo = createRepo();
  const session = new Session(repo);
  session.fail("node shop.test.js", "Error: Cannot find module './generated.js'\nRequire stack:\n- /shop/a.js");
  session.pass("node generate.js").pass("node shop.test.js");
  expect(new Session(repo).brief()).toMatch(/Known: .*fixed by running `node generate.js`/);
});

test("a form that gets as far as failing tests is the trap's fix once it passes, and the edits are the tests'", async () => {
  const repo = createRepo();
  const session = new Session(repo);
  session.fail("pytest", "PermissionError: [Errno 1] Operation not permitted: '/var/cache'");
  session.fail("pytest", FAILED_TEST, { escalated: true });
  session.edit("cart.py").pass("pytest", "", { escalated: true });
  const fixes = (await failures(repo)).map(({ problem, fix }) => [problem.kind, fix]);
  expect(Object.fromEntries(fixes)).toMatchObject({ permission: { escalated: true }, test: { paths: ["cart.py"] } });
});

test("a fix that belonged to one file or one path is not offered for another", () => {
  const repo = createRepo();
  const missing = (folder: string) => `Error: Cannot find module 'left-pad' from '${folder}/a.test.js'`;
  const first = new Session(repo);
  first.fail("npx tsc", TYPE_ERROR);
  first.edit("src/cart.ts").pass("npx tsc").fail("npm test", missing("copies/one"));
  first.pass("rm -r copies/one").pass("npm test");

  expect(new Session(repo).fail("npx tsc", TYPE_ERROR.replace("cart", "tax"))).toMatch(
    /in src\/cart\.ts \(.*\) \[observed\]/,
  );
  expect(new Session(repo).fail("npm test", missing("copies/one"))).toContain("`rm -r copies/one`");
  expect(new Session(repo).fail("npm test", missing("copies/two"))).not.toContain("rm -r");
});

test("a check's fixer reaches the brief once two sessions have needed it", () => {
  const repo = createRepo();
  for (const file of ["a.ts", "b.ts"]) {
    const session = new Session(repo);
    expect(session.brief()).not.toContain("lint:fix");
    session.fail(
      "npm run lint",
      `Checking formatting...\n[warn] ${file}\n[warn] Code style issues found in the above file. Run Prettier with --write to fix.`,
    );
    session.pass("npm run lint:fix").pass("npm run lint");
  }
  expect(new Session(repo).brief()).toMatch(/Known: `npm run lint` can fail .*`npm run lint:fix`/);
});

test("a failure whose cause was cut off is answered with what its check usually needs", () => {
  const repo = createRepo();
  const cut = 'error: script "lint" exited with code 1';
  for (const _ of [1, 2]) {
    const session = new Session(repo);
    expect(session.fail("bun run lint | tail -1", cut)).toBe("");
    session.fail(
      "bun run lint",
      "Checking formatting...\n[warn] a.ts\n[warn] Code style issues found in the above file.",
    );
    session.pass("bun run lint:fix").pass("bun run lint");
  }
  expect(new Session(repo).fail("bun run lint | tail -1", cut)).toMatch(/Perhaps a known failure.*`bun run lint:fix`/);
});

test("a check that fails and passes on the same code is flaky, unless the user had a turn between", async () => {
  const [repo, other] = [createRepo(), createRepo()];
  const session = new Session(repo);
  session.fail("pytest", FAILED_TEST);
  session.pass("cat cart.py").pass("pytest");
  expect(new Session(repo).fail("pytest", FAILED_TEST)).toContain("flaky");

  const helped = new Session(other);
  helped.fail("pytest", FAILED_TEST);
  helped.send([{ kind: "prompt", at: new Date().toISOString(), text: "I mended it. Try again." }]);
  helped.pass("pytest");
  expect(await failures(other)).toMatchObject([{ status: "resolved", flaky: false }]);
});

test("a test that keeps failing is said to predate the next session's work", () => {
  const repo = createRepo();
  new Session(repo).fail("pytest", FAILED_TEST);
  new Session(repo).fail("pytest", FAILED_TEST);
  expect(new Session(repo).fail("pytest", FAILED_TEST)).toMatch(/2 earlier sessions .*test_total.*no fix is known/);
});

test("an error line that passing runs print too is not the cause", async () => {
  const repo = createRepo();
  const session = new Session(repo).pass("npm test", "Error: telemetry is off\nall good");
  session.fail("npm test", "Error: telemetry is off\nError: the cart is empty");
  expect((await failures(repo)).map(({ problem }) => problem.message)).toEqual([
    expect.stringContaining("cart is empty"),
  ]);
});

test("a passing test named for a failure leaves none, and a call that the host settles later counts once", async () => {
  const repo = createRepo();
  const session = new Session(repo).pass("pytest -v", "test_login_failed PASSED");
  expect(await failures(repo)).toEqual([]);
  session.fail("npx tsc", TYPE_ERROR, { callId: "call-1", status: "unknown", exitCode: undefined });
  session.fail("npx tsc", TYPE_ERROR, { callId: "call-1" });
  expect(await failures(repo)).toMatchObject([{ occurrences: 1 }]);
});

test("a failed assertion in Node is filed under Node", async () => {
  const repo = createRepo({ "total.js": "require('node:assert').strictEqual(1 + 1, 3);" });
  new Agent(repo).shell("node total.js");
  const [failure] = await failures(repo);
  expect(failure?.problem.message).toContain("AssertionError");
  expect(failure?.problem.toolchain).toMatch(/^node/);
});
