import { spawnSync } from "node:child_process";
import { chmodSync, renameSync, rmSync, symlinkSync } from "node:fs";
import fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import { journalFile, sessionKey } from "../../src/journal/journal.ts";
import { withStore } from "../../src/lifecycle/open.ts";
import { deadlineIn } from "../../src/project/deadline.ts";
import { locateProject } from "../../src/project/project.ts";
import { doctor } from "../../src/setup/doctor/doctor.ts";
import { hasPassed } from "../../src/work/checks/has-passed.ts";
import { skippedIn } from "../../src/work/checks/summaries.ts";
import { Agent } from "../support/agent.ts";
import { tick } from "../support/file-clock.ts";
import { cleanEnv, type Scratch } from "../support/scratch.ts";
import { briefOf } from "../support/store.ts";
import { change, deleteIndex, Session, shop } from "../work/support.ts";

const VERIFIED = "Verified: `npm test` passed on this code";
const COULD_NOT_TELL = "could not tell whether `npm test` passes";
const NODE_PASSED = "# tests 3\n# pass 3\n# fail 0\n# cancelled 0\n# skipped 0\n# todo 0\n# duration_ms 41.5\n";
const JEST_PASSED = "Test Suites: 1 passed, 1 total\nTests: 3 passed, 3 total\nSnapshots: 0 total\nTime: 0.4 s\n";
const FAILED = "not ok 1 - totals";

const manifest = (scripts: object, rest = {}) => ({ "package.json": JSON.stringify({ scripts, ...rest }) });
const working = (repo: Scratch) => new Session(repo).asked("Fix the cart totals").edits("src/cart.js");

/** Reports the beginning of a command, lets something happen, and reports a pass. */
function passes(session: Session, command: string, output = "", meanwhile = () => {}): Session {
  session.before(command);
  meanwhile();
  return session.ran(command, 0, output);
}

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

describe("a run is named by the folder where it began", () => {
  test("which Claude Code tells only before it", async () => {
    const repo = shop({ "api/package.json": "{}" });
    const agent = new Agent(repo);
    const call = { tool_name: "Bash", tool_input: { command: "npm test && cd api && ls" }, tool_use_id: "1" };
    agent.send("PreToolUse", call);
    agent.send("PostToolUse", { ...call, cwd: repo.path("api"), tool_response: { stdout: "package.json" } });
    expect(await briefOf(repo)).toContain(VERIFIED);
  });

  test.each([
    ["npm test && cd api && ls", COULD_NOT_TELL],
    ["cd api && npm test", "Verified: `cd api && npm test`"],
  ])("or else by what can be traced: %s", async (command, line) => {
    const repo = shop({ "api/package.json": "{}" });
    new Session(repo).send({ kind: "command", command, cwd: "api", status: "ok", output: "" });
    expect(await briefOf(repo)).toContain(line);
  });
});

describe("a run whose exit status is hidden", () => {
  test.each<[string, Record<string, string>, string]>([
    ["workspaces", manifest({ test: "npm test --workspaces" }, { workspaces: ["a", "b"] }), NODE_PASSED],
    ["two runs", manifest({ test: "node --test a; node --test b" }), NODE_PASSED],
    ["a step after the tests", manifest({ test: "node --test", posttest: "node audit.js" }), NODE_PASSED],
    ["a coverage tool", manifest({ test: "c8 --check-coverage node --test" }), NODE_PASSED],
    ["a coverage flag", manifest({ test: "node --test --test-coverage-lines=90" }), NODE_PASSED],
    ["a threshold", { ...manifest({ test: "jest" }), "jest.config.js": "coverageThreshold: {}" }, JEST_PASSED],
    ["half a summary", manifest({ test: "jest" }), JEST_PASSED.replace(/.*\n/, "")],
    ["words after the summary", {}, `${NODE_PASSED}80% is below the threshold`],
    ["no summary", {}, ""],
  ])("is not verified with %s", async (_, files, output) => {
    const repo = shop(files);
    passes(working(repo), "npm test 2>&1 | tail -15", output).says();
    const brief = await briefOf(repo);
    expect(brief).toContain(`${COULD_NOT_TELL}: its own exit status was not seen`);
    expect(brief).not.toMatch(/Verified|has not run/);
  });

  test.each([
    ["npm test 2>&1 | tail -15", NODE_PASSED],
    ["npx jest 2>&1 | tail", JEST_PASSED],
    ["uv run pytest -q | tail -1", "3 passed in 0.12s"],
    ["set -o pipefail; npm test | head -1", "TAP version 13"],
  ])("is verified when the whole is shown: %s", async (command, output) => {
    const repo = shop();
    passes(working(repo), command, output);
    expect(await briefOf(repo)).toContain("Verified");
  });
});

test.each([
  ["exit 0; npm test"],
  ["test -f slow || exit 0; npm test"],
  ["trap 'exit 0' EXIT; npm test"],
  ["npm() { true; }; npm test"],
  ["set -e; set +e; npm test; echo done"],
  ["set -e; (npm test; echo done) && echo ok"],
  ["npm run lint --if-present"],
  ["npm --prefix ../other test"],
  ["npm --prefix=$OTHER test"],
  ["env -C /tmp/other npm test"],
  ["uv run --directory ../other pytest"],
  ["make -C../other test"],
  ["pytest -q ../other"],
  ["make -n test"],
  ["cd gone; npm test"],
  ["test -d api && cd src; npm test"],
  ["cd dist && npm test"],
  ["cat old.log; npm test | tail", NODE_PASSED],
  ["timeout 5 go test ./... | tail", "ok  \tshop/cart\t0.1s"],
  ["npx jest --passWithNoTests", "No tests found, exiting with code 0"],
  ["npm test", `${FAILED}\n${NODE_PASSED}`],
])("exit status 0 of `%s` verifies nothing", async (command, output = "") => {
  const repo = shop({ ".gitignore": "dist\n", "dist/package.json": "{}" });
  passes(new Session(repo), command, output);
  expect(await briefOf(repo)).not.toContain("Verified");
});

test.each([
  ["export SKIP=1 && npm test", "export SKIP=1 && npm test", "no"],
  ["SKIP=1 npm test", "SKIP=1 npm test", "no"],
  ["env -C src npm test", "env -C src npm test", "no"],
  ["export CI=1 && npm test", "npm test", "yes"],
  ["cd src || exit 1; cd ..; npm test", "npm test", "yes"],
  ["pushd src; popd; npm test", "npm test", "yes"],
])("`%s` is shown as `%s`, and is a pass of `npm test`: %s", async (command, shown, answer) => {
  const repo = shop();
  passes(new Session(repo), command);
  expect(await briefOf(repo)).toContain(`Verified: \`${shown}\``);
  expect(await withStore(repo.root, (store) => hasPassed(store, "npm test", deadlineIn(60_000)))).toBe(answer);
});

describe("while the tests run", () => {
  test.each<[string, (repo: Scratch) => void]>([
    ["is saved", (repo) => change(repo, "src/cart.js")],
    ["is deleted", (repo) => [tick(), rmSync(repo.path("src/auth/login.js"))]],
    ["of ignored settings is saved", (repo) => change(repo, ".env")],
  ])("a file %s", async (_, act) => {
    const repo = shop({ ".gitignore": ".env\n" });
    passes(working(repo), "npm test", "", () => [act(repo), tick()]).says();
    expect(await briefOf(repo)).toContain(`${COULD_NOT_TELL}: a file changed while its command ran`);
  });

  test("a file is saved, and the host tells only how long they took", async () => {
    const repo = shop();
    working(repo).send({ kind: "command", command: "npm test", status: "ok", output: "", durationMs: 60_000 });
    expect(await briefOf(repo)).toContain(COULD_NOT_TELL);
  });

  test("they may write their caches and reports", async () => {
    const repo = shop({ ".gitignore": "report.json\n" });
    const write = () => ["report.json", "src/__pycache__/a.pyc"].map((file) => change(repo, file));
    passes(working(repo), "npm test", "", write).says();
    expect(await briefOf(repo)).toContain(VERIFIED);
  });
});

describe("after a pass", () => {
  const ignoring = () => shop({ ".gitignore": "generated/\n.env\n*.log\n", "generated/api.js": "", ".env": "A=1" });

  test.each<[string, (repo: Scratch, session: Session) => void]>([
    ["generated/api.js", (_, session) => session.edits("generated/api.js")],
    ["generated/api.js", (repo) => new Session(repo).ran("sed -i s/a/b/ generated/api.js")],
    [".env", (repo) => change(repo, ".env")],
    ["src/cart.js", (repo) => chmodSync(repo.path("src/cart.js"), 0o755)],
    ["src/auth/login.js", (repo) => change(repo, "src/auth/login.js")],
    ["test/cart.test.js", (repo) => change(repo, "test/cart.test.js")],
    ["src/new.js", (repo) => rmSync(repo.path("src/new.js"))],
  ])("a change that git does not list is seen: %s", async (path, act) => {
    const repo = ignoring();
    repo.git("update-index", "--skip-worktree", "src/auth/login.js");
    repo.git("update-index", "--assume-unchanged", "test/cart.test.js");
    const session = working(repo);
    change(repo, "src/new.js");
    act(repo, passes(session, "npm test"));
    session.says();
    expect(await briefOf(repo)).toContain(`Stale: \`npm test\` last ran before ${path} changed`);
  });

  test.each(["libs/money", "generated/money"])("the agent's edit of a clone in %s is seen", async (folder) => {
    const repo = ignoring();
    repo.git("init", "-q", folder);
    change(repo, `${folder}/round.js`);
    passes(working(repo), "npm test").edits(`${folder}/round.js`).says();
    expect(await briefOf(repo)).toContain(`Stale: \`npm test\` last ran before ${folder}/round.js changed`);
  });

  const FOLDERS = {
    ".gitignore": "generated/\nnode_modules/\n.venv/\ndist/\ntmp/\ncoverage/\n.next/\n*.csv\n",
    ...{ "generated/v1/api.js": "", "node_modules/money/index.js": "", ".venv/lib/money.py": "", "dist/cart.js": "" },
  };

  test.each<[string, (repo: Scratch, session: Session) => unknown]>([
    ["generated/", (repo) => change(repo, "generated/v1/api.js")],
    ["generated/", (repo) => rmSync(repo.path("generated/v1/api.js"))],
    ["generated/", (repo, session) => passes(session, "npm run build", "", () => change(repo, "generated/v1/api.js"))],
    ["node_modules/", (repo) => rmSync(repo.path("node_modules"), { recursive: true })],
    ["node_modules/", (repo) => change(repo, "node_modules/money/index.js")],
    [".venv/", (repo) => change(repo, ".venv/lib/money.py")],
    ["rates.csv", (repo) => change(repo, "rates.csv")],
    ["dist/", (repo) => change(repo, "dist/cart.js")],
    ["libs/money/", (repo) => change(repo, "libs/money/round.js")],
  ])("anyone's change in %s puts it in doubt, until the next", async (folder, act) => {
    const repo = shop(FOLDERS);
    repo.git("init", "-q", "libs/money");
    change(repo, "libs/money/round.js");
    const session = passes(working(repo), "npm test");
    tick();
    act(repo, session);
    expect(await withStore(repo.root, (store) => hasPassed(store, "npm test", deadlineIn(60_000)))).toBe("unknown");
    expect(await briefOf(repo)).toContain(`${COULD_NOT_TELL}: ${folder}, which git does not track, has changed`);
    passes(session, "npm test");
    expect(await briefOf(repo)).toContain(VERIFIED);
  });

  test.each([
    ["../src/cart.js", "yes"],
    ["../dist/cart.js", "unknown"],
  ])("a later build counts only if the tests read its output: %s", async (imported, answer) => {
    const repo = shop({ ...FOLDERS, "test/cart.test.js": `import "${imported}";` });
    const build = () => ["dist/cart.js", "node_modules/.cache/a"].map((file) => change(repo, file));
    passes(passes(working(repo), "npm test"), "npm run build", "", build);
    for (const file of ["tmp/a.js", "coverage/a.js", ".next/a.js"]) change(repo, file);
    expect(await withStore(repo.root, (store) => hasPassed(store, "npm test", deadlineIn(60_000)))).toBe(answer);
  });

  test("a log, a sandbox's stubs and the commit of a script change nothing", async () => {
    const repo = ignoring();
    const session = working(repo);
    chmodSync(repo.path("src/cart.js"), 0o755);
    const stub = (name: string) => [change(repo, name, ""), chmodSync(repo.path(name), 0o444)];
    passes(session, "npm test", "", () => stub(".bashrc"));
    repo.git("commit", "-qam", "Fix");
    stub("HEAD");
    change(repo, "build.log");
    session.ran("npm run report > build.log").says();
    const brief = await briefOf(repo);
    expect(brief).toContain(VERIFIED);
    expect(brief).not.toMatch(/bashrc|HEAD/);
  });

  test("a failure counts although the clock was set back, and after the index is rebuilt", async () => {
    const repo = shop();
    passes(working(repo), "npm test").says();
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() - 3_600_000 });
    new Session(repo).ran("npm test", 1, FAILED);
    vi.useRealTimers();
    for (const _ of ["as digested", "as rebuilt"]) {
      const brief = await briefOf(repo);
      expect(brief).toContain("Failing: `npm test` failed when it last ran");
      expect(brief).not.toContain("Verified");
      deleteIndex(repo);
    }
  });

  test.runIf(process.platform === "linux")(
    "a step that a full disk lost puts it in doubt, until the next",
    async () => {
      const repo = shop();
      const session = passes(working(repo), "npm test").says();
      const file = journalFile(locateProject(repo.root).localDir, sessionKey(session));
      renameSync(file, `${file}.aside`);
      symlinkSync("/dev/full", file);
      expect(() => session.ran("npm test", 1, FAILED)).toThrow("ENOSPC");
      renameSync(`${file}.aside`, file);
      deleteIndex(repo);
      expect(await briefOf(repo)).toContain(`${COULD_NOT_TELL}: a later step could not be recorded`);
      passes(session, "npm test");
      expect(await briefOf(repo)).toContain(VERIFIED);
    },
  );

  test("a run that cannot start puts it in doubt", async () => {
    const repo = shop();
    passes(working(repo), "npm test").ran("npm test", 127, "bash: npm: command not found");
    expect(await briefOf(repo)).not.toContain("Verified");
  });
});

test("a pass among 2,100 untracked files is verified, until one of them changes", async () => {
  const repo = shop();
  repo.write(Object.fromEntries(Array.from({ length: 2_100 }, (_, index) => [`data/${index}.txt`, "1"])));
  passes(working(repo), "npm test").says();
  expect(await briefOf(repo)).toContain(VERIFIED);
  change(repo, "data/7.txt");
  expect(await briefOf(repo)).toContain("Stale: `npm test` last ran before new files in data/ changed");
});

test("where git refuses the repository, the brief and `doctor` say so", async () => {
  const repo = shop();
  vi.stubEnv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1");
  vi.stubEnv("GIT_CONFIG_NOSYSTEM", "1");
  passes(working(repo), "npm test").says();
  expect(await briefOf(repo)).toMatch(/could not tell whether `npm test` passes: .*dubious ownership/);
  const { findings } = await doctor(locateProject(repo.root));
  expect(findings).toContainEqual(
    expect.objectContaining({ status: "error", message: expect.stringContaining("dubious ownership") }),
  );
});

describe("a suite and its parts", () => {
  const scripts = manifest({ test: "npm run test:unit", "test:unit": "node --test", "test:e2e": "playwright test" });

  test.each(["node --test test/cart.test.js", "npm run test:unit", "npm test -- cart", "DEBUG=1 npm test"])(
    "the later of `npm test` and a failure of `%s` stands alone",
    async (part) => {
      const repo = shop(scripts);
      const session = passes(working(repo), "npm test").ran(part, 1, FAILED);
      expect((await briefOf(repo)).match(/Verified|Failing/g)).toEqual(["Failing"]);
      passes(session, "npm test");
      expect((await briefOf(repo)).match(/Verified|Failing/g)).toEqual(["Verified"]);
    },
  );

  test("a pass does not mend what it did not run", async () => {
    const repo = shop(scripts);
    passes(working(repo).ran("npm run test:e2e", 1, FAILED), "npm test");
    expect(await briefOf(repo)).toContain("Failing: `npm run test:e2e`");
  });

  test("skipped tests are counted", async () => {
    const repo = shop();
    passes(working(repo), "npm test", NODE_PASSED.replace("skipped 0", "skipped 2"));
    expect(await briefOf(repo)).toContain(`${VERIFIED} (2 tests skipped)`);
  });

  test.each([
    [" Test Files  2 passed | 1 skipped (3)\n      Tests  9 passed | 4 skipped (13)", 4],
    ["Test Suites: 1 skipped, 1 passed\nTests:       3 skipped, 5 passed, 8 total", 3],
    ["===== 3 passed, 2 skipped in 0.12s =====", 2],
    ["test result: ok. 1 passed; 0 failed; 2 ignored\ntest result: ok. 0 passed; 0 failed; 1 ignored", 3],
    ["OK (skipped=5)", 5],
    ["  4 passing (9ms)\n  1 pending", 1],
    ["--- SKIP: TestSlow (0.00s)", 1],
    ["ok 1 - handles 12 pending orders", 0],
  ])("in %j", (output, skipped) => {
    expect(skippedIn(output)).toBe(skipped);
  });
});

test("no sequence of edits, runs and git operations leaves `Verified` on a tree whose check fails", async () => {
  const FILES = ["src/a.txt", "src/b.txt", "src/new.txt", "src/marked.txt", "generated/c.txt", ".env"];
  // As with workspaces, each part prints its own summary. The last one always passes.
  const CHECK = `status=0
[ -n "$SKIP" ] && exit 0
grep -qs broken ${FILES.join(" ")} && status=1
[ -x src/a.txt ] && status=1
[ -f src/b.txt ] || status=1
[ $status = 0 ] || echo '${FAILED}'
printf '${NODE_PASSED}'
exit $status`;
  const RUNS = [
    ...Array(6).fill("sh test.sh"),
    "sh test.sh 2>&1 | tail -7",
    "sh test.sh > /dev/null || true",
    "set -o pipefail; sh test.sh | tail -7",
    "exit 0; sh test.sh",
    "export SKIP=1 && sh test.sh",
    "git stash -q; sh test.sh && git stash pop -q",
  ];
  const SHELL = [
    ...["git add -A; git commit -qm step", "git stash -q", "git stash pop -q", "git checkout -q -- ."],
    ...["git checkout -qB other", "git checkout -q -", "git reset -q --hard HEAD~", "git clean -qf"],
    ...["chmod +x src/a.txt", "chmod -x src/a.txt", "rm src/b.txt", "echo broken > generated/c.txt"],
  ];
  const save = fc.record({ file: fc.constantFrom(...FILES), text: fc.constantFrom("fine", "good", "broken") });
  const watched = save.filter(({ file }) => !file.startsWith("generated/"));
  const step = fc.oneof(
    { weight: 4, arbitrary: fc.record({ run: fc.constantFrom(...RUNS), meanwhile: fc.option(watched, { freq: 2 }) }) },
    { weight: 2, arbitrary: fc.record({ edit: save }) },
    { weight: 1, arbitrary: fc.record({ saved: save }) },
    { weight: 3, arbitrary: fc.record({ run: fc.constantFrom(...SHELL), meanwhile: fc.constant(null) }) },
    { weight: 1, arbitrary: fc.record({ other: fc.constantFrom("turn", "session", "index") }) },
  );
  const seen = { verified: 0, brokenAfterPass: 0 };

  const property = fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 8 }), async (steps) => {
    const files = Object.fromEntries(FILES.filter((file) => !file.includes("new")).map((file) => [file, "fine"]));
    const repo = shop({ ...files, "test.sh": CHECK, ".gitignore": "generated/\n.env\n" });
    repo.git("update-index", "--skip-worktree", "src/marked.txt");
    const bash = (line: string) =>
      spawnSync("bash", ["-c", line], { cwd: repo.root, env: cleanEnv(repo.home), encoding: "utf8" });
    let session = new Session(repo);
    for (const one of [{ run: "sh test.sh", meanwhile: null }, ...steps]) {
      if ("run" in one) {
        session.before(one.run);
        tick();
        const { status, stdout, stderr } = bash(one.run);
        if (one.meanwhile) change(repo, one.meanwhile.file, one.meanwhile.text);
        session.ran(one.run, status ?? 1, stdout + stderr);
      } else if ("edit" in one) {
        change(repo, one.edit.file, one.edit.text);
        session.send({ kind: "edit", paths: [one.edit.file] });
      } else if ("saved" in one) change(repo, one.saved.file, one.saved.text);
      else if (one.other === "turn") session.says();
      else if (one.other === "session") session = new Session(repo);
      else deleteIndex(repo);

      const isVerified = (await briefOf(repo)).includes("Verified: `sh test.sh`");
      const isBroken = bash("sh test.sh").status !== 0;
      expect({ isVerified, isBroken }).not.toEqual({ isVerified: true, isBroken: true });
      seen.verified += Number(isVerified);
      seen.brokenAfterPass += Number(isBroken);
    }
  });
  const numRuns = Number(process.env.CARRYOVER_TEST_RUNS ?? 8);
  await fc.assert(property, { seed: 13, numRuns, endOnFailure: true });
  // Silence would satisfy the property too.
  expect(seen.verified).toBeGreaterThan(numRuns);
  expect(seen.brokenAfterPass).toBeGreaterThan(numRuns);
}, 600_000);
