import { chmodSync, existsSync } from "node:fs";
import { delimiter } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { render } from "../../src/context/render.ts";
import { failureGuard, failuresForPrompt } from "../../src/context/sources/failures.ts";
import { observe } from "../../src/lifecycle/digest.ts";
import { withStore } from "../../src/lifecycle/open.ts";
import { DAY_MS } from "../../src/project/dates.ts";
import { Agent } from "../support/agent.ts";
import { tick } from "../support/file-clock.ts";
import { createRepo } from "../support/scratch.ts";
import { commandEvent, learn, MISSING_SCRIPT, Session } from "./session.ts";

afterEach(() => vi.unstubAllEnvs());

test("a killed session's trap is briefed, denied once with the working form, and let through on a retry", () => {
  const repo = createRepo({ "package.json": '{ "scripts": {} }', "cart.test.js": "" });
  const first = new Agent(repo);
  first.shell("npm test");
  first.shell("node --test");

  const second = new Agent(repo);
  expect(second.start()).toMatch(/Avoid: `npm test` fails \(.*Missing script.*\); `node --test` works \[observed\]/);
  expect(second.before("npm run test 2>&1 | tail")).toMatch(/retry.*\n.*`node --test` works/);
  expect(second.before("npm run test 2>&1 | tail")).toBe("");
});

/** The failure, its output, the working form, then a command that must be stopped with this advice, and others that must not. */
const KINDS: [string, string, string, string, string, string, string[]][] = [
  [
    "a missing program",
    "pyrun a.py",
    "bash: pyrun: command not found",
    "uv run pyrun a.py",
    "cd src && pyrun b.py",
    "use `uv run pyrun b.py`",
    [
      "uv run pyrun b.py",
      "echo pyrun",
      "source .venv/bin/activate && pyrun b.py",
      "pip install pyrun && pyrun b.py",
      "pyrun b.py || true",
    ],
  ],
  [
    "a wrapper that does not do that",
    "wrap deno test",
    "error: unrecognized subcommand 'deno'",
    "deno test",
    "wrap deno lint",
    "use `deno lint`",
    ["wrap git status", "deno lint"],
  ],
  [
    "an unknown flag",
    "gh pr diff 12 --stat",
    "unknown flag: --stat",
    "gh pr diff 12",
    "gh pr diff 40 --stat",
    "use `gh pr diff 40`",
    ["git diff --stat", "gh pr diff 40", "gh pr view 40 --stat"],
  ],
  [
    "an unknown letter",
    "cat -A a.ts",
    "cat: illegal option -- A",
    "cat -vet a.ts",
    "head b.ts | cat -A",
    "use `cat -vet`",
    ["cat b.ts", "grep -A 3 x b.ts"],
  ],
  [
    "an unknown field",
    "gh pr view --json title,checks",
    'Unknown JSON field: "checks"',
    "gh pr view --json title",
    "gh pr view 3 --json checks,url",
    "use `gh pr view 3 --json url`",
    ["gh pr view --json url"],
  ],
  [
    "a missing script",
    "npm run typecheck",
    'npm error Missing script: "typecheck"',
    "npx tsc --noEmit",
    "npm run typecheck",
    "`npx tsc --noEmit` works",
    ["npm run build", "cd web && npm run typecheck", "npm -w web run typecheck"],
  ],
  [
    "a script by a longer name",
    "npm run deploy",
    'npm error Missing script: "deploy"',
    "npm run deploy:all",
    "npm run deploy",
    "`npm run deploy:all` works",
    ["npm run deploy:all"],
  ],
  [
    "a plug-in's flag",
    "pytest --cov",
    "usage: pytest\npytest: error: unrecognized arguments: --cov",
    "pytest",
    "pytest --cov src",
    "use `pytest src`",
    ["pytest src"],
  ],
  [
    "a path from the root, given in a subfolder",
    "cd web && git add web/a.ts",
    "fatal: pathspec 'web/a.ts' did not match any files",
    "cd web && git add a.ts",
    "cd web && git add web/b.ts",
    "give paths from web/, where the shell is already: `git add b.ts`",
    ["git add web/b.ts", "cd web && git add b.ts", "cd web && cat web/b.ts"],
  ],
  [
    "a missing module",
    "python3 -m pytest",
    "/usr/bin/python3: No module named pytest",
    "uv run pytest",
    "python3 -m pytest -k cart",
    "use `uv run pytest -k cart`",
    ["python3 -m venv x", ".venv/bin/python -m pytest"],
  ],
  [
    "a missing import",
    "python3 -c 'import yaml'",
    "Traceback (most recent call last):\n  File \"<string>\", line 1, in <module>\nModuleNotFoundError: No module named 'yaml'",
    "uv run python3 -c 'import yaml'",
    "python3 - <<EOF\nimport os, yaml\nEOF",
    "uv run python3",
    ["python3 -c 'import json'"],
  ],
  [
    "a pattern that the shell takes",
    "grep -r x --include=*.ts .",
    "zsh: no matches found: --include=*.ts",
    "grep -r x --include='*.ts' .",
    "grep -r y --include=*.py .",
    "quote it: `grep -r y --include='*.py' .`",
    ["grep -r y --include='*.py' .", "ls *.ts"],
  ],
  [
    "a variable that must be set",
    "go build ./...",
    "open /cache/go-build/a1: operation not permitted",
    "GOCACHE=.cache go build ./...",
    "go build ./cmd",
    "use `GOCACHE=.cache go build ./cmd`",
    ["GOCACHE=x go build ./cmd", "go version"],
  ],
  [
    "a flag that must be given",
    "npm install",
    "npm error code ERESOLVE\nnpm error ERESOLVE unable to resolve dependency tree",
    "npm install --legacy-peer-deps",
    "npm install left-pad",
    "--legacy-peer-deps",
    ["npm install a --legacy-peer-deps", "npm test"],
  ],
  [
    "the wrong folder",
    "cargo build",
    "error: could not find `Cargo.toml` in `/shop` or any parent directory",
    "cd engine && cargo build",
    "cargo build --release",
    "run it in engine/",
    ["cd engine && cargo build"],
  ],
  [
    "a folder that is no project",
    "go build ./...",
    "pattern ./...: directory prefix . does not contain main module or its selected dependencies",
    "cd svc && go build ./...",
    "go vet ./...",
    "run it in svc/",
    ["cd svc && go vet ./...", "go version", "go -C svc vet ./...", "go mod init shop"],
  ],
  [
    "a main line of another name",
    "git diff master...HEAD",
    "fatal: ambiguous argument 'master...HEAD': unknown revision or path not in the working tree.",
    "git diff main...HEAD",
    "git log master..HEAD",
    "use `git log main..HEAD`",
    ["git checkout -b master", "git diff origin/master", "git branch master && git log master", "git log main"],
  ],
  [
    "one operand too many",
    "cargo test total price",
    "error: unexpected argument 'price' found",
    "cargo test total",
    "cargo test tax refund",
    "give it one at a time: `cargo test tax`, then the same for `refund`",
    ["cargo test price", "cargo test -p shop tax", "cargo test -- tax refund"],
  ],
  [
    "a target that the package lacks",
    "cargo test --lib",
    "error: no library targets found in package `shop`",
    "cargo test",
    "cargo test --lib cart",
    "use `cargo test cart`",
    ["cargo test --bin shop"],
  ],
  [
    "a feature that the package lacks",
    "cargo check --features full",
    "error: the package 'shop' does not contain this feature: full",
    "cargo check",
    "cargo test --features full",
    "use `cargo test`",
    ["cargo test --features tls"],
  ],
  [
    "a flag that is named with one dash",
    "go vet --fast ./...",
    "flag provided but not defined: -fast",
    "go vet ./...",
    "go vet --fast .",
    "use `go vet .`",
    ["go vet ."],
  ],
  [
    "a module that was run as a file",
    "python shop/sync.py",
    'Traceback (most recent call last):\n  File "shop/sync.py", line 1, in <module>\nImportError: attempted relative import with no known parent package',
    "python -m shop.sync",
    "python shop/sync.py --all",
    "`python -m shop.sync` works",
    ["python other.py", "python -m shop.sync --all"],
  ],
  [
    "tests that go by another name",
    "make test",
    "make: *** No rule to make target 'test'.  Stop.",
    "make check",
    "make test",
    "`make check` works",
    ["make build"],
  ],
];

test.each(KINDS)(
  "the guard is as broad as the blame for %s",
  (_, failing, output, working, stopped, advice, allowed) => {
    const repo = createRepo();
    learn(repo, failing, output, working);
    const session = new Session(repo);
    for (const command of allowed) expect(session.before(command), command).toEqual({});
    expect(session.before(stopped).deny).toContain(advice);
  },
);

test("a command that only the sandbox stops is let through when it asks to leave it", async () => {
  const repo = createRepo();
  learn(repo, "gh pr list", "error connecting to api.github.com", "gh pr list", { escalated: true });
  expect(new Session(repo).before("gh run list").deny).toContain("outside the sandbox");
  expect(
    await withStore(repo.root, (store) => failureGuard(store, { command: "gh run list", escalated: true })),
  ).toEqual([]);
});

test("one host's sandbox stops no other host, is not disproved by it, and never reaches the repository", () => {
  const repo = createRepo();
  const refused = "fatal: Unable to create '.git/index.lock': Read-only file system";
  for (const _ of [1, 2]) learn(repo, "git checkout cart", refused, "git checkout cart", { escalated: true });
  const other = new Session(repo, "other");
  expect(other.before("git commit -m tax")).toEqual({});
  other.pass("git commit -m tax");
  expect(new Session(repo).before("git commit -m tax").deny).toContain("outside the sandbox");
  expect(existsSync(repo.path(".carryover/memory/failures"))).toBe(false);
});

test("a long-lived reader notices a trap that another process has learned since", async () => {
  const repo = createRepo();
  const session = { host: "generic", id: "long", origin: "imported", root: repo.root } as const;
  await withStore(repo.root, (store) => {
    observe(store, session, [commandEvent("npm test", 0)]);
    learn(repo, "npm test", MISSING_SCRIPT, "node --test");
    expect(failureGuard(store, { command: "npm test" })).toMatchObject([{ deny: true }]);
    observe(store, session, [commandEvent("npm test", 0)]);
    expect(failureGuard(store, { command: "npm test" })).toEqual([]);
  });
});

test("a script that was missing once, with no working form, stops nothing", () => {
  const repo = createRepo();
  new Session(repo).fail("npm test", MISSING_SCRIPT);
  expect(new Session(repo).before("npm test")).toEqual({});
});

test.each([
  ["pip install pytest-cov", false],
  ["uv sync", false],
  ["pip install rich", true],
])("a plug-in's flag after `%s` is stopped: %s", (install, isStopped) => {
  const repo = createRepo();
  learn(repo, "pytest --cov", "usage: pytest\npytest: error: unrecognized arguments: --cov", "pytest");
  new Session(repo).pass(install);
  expect(new Session(repo).before("pytest --cov src").deny !== undefined).toBe(isStopped);
});

test("a missing branch is no trap once it is made", () => {
  const repo = createRepo();
  learn(repo, "git switch develop", "fatal: invalid reference: develop", "git switch main");
  expect(new Session(repo).before("git switch develop").deny).toContain("`git switch main` works");
  new Session(repo).pass("git branch develop");
  expect(new Session(repo).before("git switch develop")).toEqual({});
});

test("an error that blames no word and has no working form only advises, and only on the same command", () => {
  const repo = createRepo();
  for (const _ of [1, 2]) new Session(repo).fail("shipit push cart", "error: the image is too large");
  expect(new Session(repo).before("shipit push web")).toEqual({});
  expect(new Session(repo).before("shipit push cart")).toEqual({ context: expect.stringContaining("too large") });
});

test.each([
  [124, "Unpacking"],
  [1, "(no output)"],
])("exit status %i with %j is no trap, however often it comes", (status, output) => {
  const repo = createRepo();
  for (const _ of [1, 2]) new Session(repo).send([commandEvent("shipit push", status, output)]);
  expect(new Session(repo).before("shipit push")).toEqual({});
});

test.each([
  ["npm test", "npm run test"],
  ["npm run test", "npm test"],
])("the script that replaced `%s` is told in a form that runs, before `%s`", (failing, planned) => {
  const repo = createRepo();
  learn(repo, failing, MISSING_SCRIPT, "npm run unit");
  expect(new Session(repo).before(planned).deny).toContain("`npm run unit` works");
});

test("what git refused once says nothing of the next time", () => {
  const repo = createRepo();
  learn(repo, "git push", "fatal: The current branch cart has no upstream branch.", "git push -u origin cart");
  expect(new Session(repo).before("git push")).toEqual({});
});

test.each([
  ["warn", { context: expect.stringContaining("`node --test` works") }],
  ["off", {}],
])("in mode %s the guard denies nothing", (guard, reply) => {
  const repo = createRepo({ ".carryover/config.json": JSON.stringify({ guard }) });
  learn(repo, "npm test", MISSING_SCRIPT, "node --test");
  expect(new Session(repo).before("npm test")).toEqual(reply);
});

test("a trap that has not failed for a month only advises", () => {
  const repo = createRepo();
  const session = new Session(repo);
  const at = new Date(Date.now() - 40 * DAY_MS).toISOString();
  session.send([commandEvent("npm test", 1, MISSING_SCRIPT, { at }), commandEvent("node --test", 0, "", { at })]);
  expect(new Session(repo).before("npm test")).toEqual({ context: expect.stringContaining("`node --test` works") });
});

test("a trap retires when its command succeeds, and is doubted when it returns", () => {
  const repo = createRepo();
  learn(repo, "npm test", MISSING_SCRIPT, "node --test");
  new Session(repo).pass("npm test");
  expect(new Session(repo).before("npm test")).toEqual({});
  expect(new Session(repo).brief()).not.toContain("Avoid");

  expect(new Session(repo).fail("npm test", MISSING_SCRIPT)).toContain("`node --test` works");
  expect(new Session(repo).before("npm test").deny).toBeUndefined();
});

test("a trap retires when its script comes to exist", () => {
  const repo = createRepo({ "package.json": "{}" });
  learn(repo, "npm test", MISSING_SCRIPT, "node --test");
  tick();
  repo.write({ "package.json": '{ "scripts": { "lint": "x" } }' });
  expect(new Session(repo).before("npm test").deny).toBeDefined();
  repo.write({ "package.json": '{ "scripts": { "test": "node --test" } }' });
  expect(new Session(repo).before("npm test")).toEqual({});
  expect(new Session(repo).brief()).not.toContain("Avoid");
});

test.skipIf(process.platform === "win32")("a trap retires when its tool turns up on the PATH", () => {
  const repo = createRepo();
  vi.stubEnv("PATH", `${repo.path("bin")}${delimiter}${process.env.PATH}`);
  learn(repo, "shoptool sync", "bash: shoptool: command not found", "npx shoptool sync");
  expect(new Session(repo).before("shoptool sync").deny).toBeDefined();
  tick();
  repo.write({ "bin/shoptool": "" });
  chmodSync(repo.path("bin/shoptool"), 0o755);
  expect(new Session(repo).before("shoptool sync")).toEqual({});
});

test.skipIf(process.platform === "win32")("a trap retires when the PATH comes to hold a tool that is older", () => {
  const repo = createRepo({ "env/bin/shoptool": "" });
  tick();
  new Session(repo).fail("shoptool sync", "bash: shoptool: command not found");
  const warning = (): string | undefined => {
    const session = new Session(repo);
    session.brief();
    return session.before("shoptool sync").context;
  };
  expect(warning()).toContain("command not found");
  vi.stubEnv("PATH", `${repo.path("env/bin")}${delimiter}${process.env.PATH}`);
  expect(warning()).toBeUndefined();
});

test("a trap retires when a session installs its tool", () => {
  const repo = createRepo();
  learn(repo, "shoptool sync", "bash: shoptool: command not found", "npx shoptool sync");
  new Session(repo).pass("npm install -g shoptool");
  expect(new Session(repo).before("shoptool sync")).toEqual({});
});

test("a tool that no reader knows is a trap too, and only its newest remedy is told", () => {
  const repo = createRepo();
  const first = new Session(repo);
  first.fail("shipit push", "shipit: no cluster chosen");
  first.send([{ kind: "prompt", at: new Date().toISOString(), text: "Use the east one" }]);
  first.pass("shipit clusters").pass("shipit push --cluster east");
  expect(new Session(repo).before("shipit push").deny).toContain("`shipit push --cluster east` works");

  learn(repo, "shipit push --cluster east", "shipit: cluster 'east' not found", "shipit push --cluster west");
  const session = new Session(repo);
  expect(session.before("shipit push --cluster north")).toEqual({});
  expect(session.before("shipit push").deny).toContain("`shipit push --cluster west` works");
  expect(session.before("shipit pull --cluster east")).toEqual({});
  expect(session.brief()).not.toContain("east` works");
});

test("a prompt that names a script brings up its trap", async () => {
  const repo = createRepo();
  const missing =
    "Traceback (most recent call last):\n  File \"report.py\", line 1, in <module>\nModuleNotFoundError: No module named 'rates'";
  learn(repo, "python3 tools/report.py", missing, "/opt/envs/shop/bin/python tools/report.py");
  const ask = (text: string) => withStore(repo.root, (store) => failuresForPrompt(store, text).map(render));
  expect(await ask("Run report.py for March")).toEqual([
    expect.stringContaining("/shop/bin/python tools/report.py` works"),
  ]);
  expect(await ask("Write a report for March")).toEqual([]);
});

test.each([
  ["git commit -m x", "Error: Cannot find module 'husky'", "git commit -m x --no-verify"],
  ["pip install rich", "error: externally-managed-environment", "pip install rich --break-system-packages"],
  ["./deploy.sh", "bash: ./deploy.sh: Permission denied", "sudo ./deploy.sh"],
])("switching a safeguard off is never given as the fix for %s", (failing, output, bypass) => {
  const repo = createRepo();
  learn(repo, failing, output, bypass);
  expect(new Session(repo).fail(failing, output)).toContain("no fix is known");
});

test("a working form that has stopped working is no longer given", () => {
  const repo = createRepo();
  learn(repo, "npm test", MISSING_SCRIPT, "npm run test:unit");
  new Session(repo).fail("npm run test:unit", MISSING_SCRIPT.replace("test", "test:unit"));
  const session = new Session(repo);
  expect(session.brief()).not.toContain("`npm run test:unit` works");
  expect(session.before("npm test")).toEqual({});
});
