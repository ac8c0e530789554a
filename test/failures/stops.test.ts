import { chmodSync } from "node:fs";
import { delimiter } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, expect, test, vi } from "vitest";
import { createRepo, Scratch, scratchFolder } from "../support/scratch.ts";
import { learn, Session } from "./session.ts";

const NO_UNIT = 'npm error Missing script: "unit"';
const stopOf = (repo: Scratch, command: string) => new Session(repo).before(command).deny;

/** A file's time is coarser than the journal's. */
const later = () => sleep(30);

afterEach(() => vi.unstubAllEnvs());

test("a search with one missing folder among several goes ahead", () => {
  const repo = createRepo();
  for (const _ of [1, 2])
    learn(repo, "grep -r total src spec", "grep: spec: No such file or directory", "grep -r total src");
  expect(new Session(repo).before("grep -r price lib spec")).toEqual({});
  expect(new Session(repo).before("grep -r price spec")).toEqual({ context: expect.stringContaining("No such file") });
});

test.each([
  ["ls spec", "ls: cannot access 'spec': No such file or directory", "ls test"],
  ["cat cart.ts", "cat: cart.ts: No such file or directory", "cat src/cart.ts"],
  ["test -f .env", "", "test -f .env.local"],
  ["which shoptool", "shoptool not found", "which npx"],
])("the probe `%s` is no trap", (probe, output, next) => {
  const repo = createRepo();
  for (const _ of [1, 2, 3]) learn(repo, probe, output, next);
  expect(new Session(repo).before(probe)).toEqual({});
  expect(new Session(repo).brief()).not.toContain(probe);
});

test("the advice for a long command keeps the part that differs", () => {
  const repo = createRepo();
  const files = Array.from({ length: 12 }, (_, index) => `tests/integration/test_part_${index}.py`).join(" ");
  learn(
    repo,
    `pytest ${files} --workers=2`,
    "pytest: error: unrecognized arguments: --workers=2",
    `pytest ${files} -n2`,
  );
  expect(stopOf(repo, `pytest ${files} --workers=2`)).toContain("use `-n2` instead of `--workers=2`");
});

test.each([
  "npm pkg set scripts.unit=vitest && npm run unit",
  "git checkout other && npm run unit",
  "git pull; npm run unit",
  "sed -i s/spec/unit/ package.json && npm run unit",
])("a line that may mend the cause first goes ahead: %s", (line) => {
  const repo = createRepo({ "package.json": "{}" });
  learn(repo, "npm run unit", NO_UNIT, "node --test");
  expect(new Session(repo).before(line)).toEqual({});
  expect(stopOf(repo, "git status && npm run unit")).toContain("node --test");
});

test("a script that this worktree has is not stopped, and still is where it is missing", async () => {
  const repo = createRepo({ "package.json": "{}" });
  const other = new Scratch(scratchFolder(), repo.home);
  repo.git("worktree", "add", "-q", "-b", "other", other.root);
  other.write({ "package.json": '{ "scripts": { "unit": "vitest" } }' });
  await later();
  learn(repo, "npm run unit", NO_UNIT, "node --test");
  expect(new Session(other).before("npm run unit")).toEqual({});
  expect(stopOf(repo, "npm run unit")).toContain("node --test");
});

test.skipIf(process.platform === "win32")("a flag is not stopped once its tool has been upgraded", async () => {
  const repo = createRepo({ "bin/gh": "1" });
  chmodSync(repo.path("bin/gh"), 0o755);
  vi.stubEnv("PATH", `${repo.path("bin")}${delimiter}${process.env.PATH}`);
  await later();
  learn(repo, "gh pr diff 12 --stat", "unknown flag: --stat", "gh pr diff 12");
  expect(stopOf(repo, "gh pr diff 4 --stat")).toContain("use `gh pr diff 4`");
  await later();
  repo.write({ "bin/gh": "2" });
  expect(new Session(repo).before("gh pr diff 4 --stat")).toEqual({});
});

test("an import is not stopped once its own package has been installed", async () => {
  const repo = createRepo({ ".venv/lib/python3.12/site-packages/pip/__init__.py": "" });
  const output = `Traceback (most recent call last):\n  File "<string>", line 1, in <module>\nModuleNotFoundError: No module named 'yaml'`;
  await later();
  learn(repo, "python3 -c 'import yaml'", output, "uv run python3 -c 'import yaml'");
  expect(stopOf(repo, "python3 -c 'import yaml'")).toContain("uv run");
  await later();
  repo.write({ ".venv/lib/python3.12/site-packages/requests/__init__.py": "" });
  expect(stopOf(repo, "python3 -c 'import yaml'")).toContain("uv run");
  repo.write({ ".venv/lib/python3.12/site-packages/yaml/__init__.py": "" });
  expect(new Session(repo).before("python3 -c 'import yaml'")).toEqual({});
});

test("a branch is not stopped once the user has made it", () => {
  const repo = createRepo();
  const output = "fatal: ambiguous argument 'master..HEAD': unknown revision or path not in the working tree.";
  learn(repo, "git log master..HEAD", output, "git log main..HEAD");
  expect(stopOf(repo, "git diff master..HEAD")).toContain("use `git diff main..HEAD`");
  repo.git("branch", "master");
  expect(new Session(repo).before("git diff master..HEAD")).toEqual({});
});

test("a want of credentials only advises, since the user may have logged in", () => {
  const repo = createRepo();
  const output = "HTTP 401: Bad credentials (https://api.github.com/graphql)";
  for (const _ of [1, 2]) learn(repo, "gh pr list", output, "GH_HOST=github.com gh pr list");
  expect(new Session(repo).before("gh pr list")).toEqual({ context: expect.stringContaining("401") });
  expect(new Session(repo).before("gh auth login --with-token < token && gh pr list")).toEqual({});
});

test("a `cd` into the folder that the shell is in already is stopped", () => {
  const repo = createRepo({ "web/package.json": "{}" });
  const session = new Session(repo);
  session.fail("cd web && npm test", "(eval):cd:1: no such file or directory: web", { cwd: "web" });
  session.pass("npm test", "", { cwd: "web" });
  expect(new Session(repo).before("cd web && npm run build")).toEqual({});
  expect(new Session(repo).before("cd web && npm run build", "web").deny).toContain("where the shell is already");
});

test("a target is not stopped once a file that the makefile includes has it", async () => {
  const repo = createRepo({ Makefile: "include go.mk\ncheck:\n", "go.mk": "build:\n" });
  await later();
  learn(repo, "make test", "make: *** No rule to make target 'test'.  Stop.", "make check");
  expect(stopOf(repo, "make test")).toContain("make check");
  await later();
  repo.write({ "go.mk": "test:\n" });
  expect(new Session(repo).before("make test")).toEqual({});
});

test("a revision is not stopped once a tag has that name", () => {
  const repo = createRepo();
  const error = "fatal: ambiguous argument 'master': unknown revision or path not in the working tree.";
  learn(repo, "git diff master", error, "git diff main");
  expect(stopOf(repo, "git diff master")).toContain("git diff main");
  repo.git("tag", "master");
  expect(new Session(repo).before("git diff master")).toEqual({});
});
