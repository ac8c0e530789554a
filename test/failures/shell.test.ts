import * as fc from "fast-check";
import { expect, test } from "vitest";
import { covers, purposeOf } from "../../src/evidence/checks.ts";
import { exposuresOf } from "../../src/evidence/exposure.ts";
import type { SimpleCommand } from "../../src/evidence/shell/command.ts";
import { parseCommand } from "../../src/evidence/shell/parse.ts";

const programs = (command: string, shell?: "powershell") =>
  parseCommand({ command, shell }).map(({ program, args }) => [program, ...args].join(" "));
const only = (command: string) => parseCommand({ command }).at(-1) as SimpleCommand;

test.each([
  ["CI=1 timeout 60 npx -y vitest run 2>&1 | tail -5", ["vitest run", "tail -5"]],
  ["uv run --with rich python -m pytest -q", ["pytest -q"]],
  ["/bin/bash -lc 'cargo test && echo \"a && b\"'", ["cargo test", "echo a && b"]],
  ["cat <<'EOF' > notes.md\nrm -rf / && npm test\nEOF", ["cat"]],
  ["sudo -u app env A=1 ./gradlew build; for f in *.js; do node $f; done", ["gradlew build", "node $f"]],
  ["command -v pnpm # npm test", ["command -v pnpm"]],
  ['pwsh -Command "npm.cmd test; git status"', ["npm test", "git status"]],
])("finds what %s runs", (line, expected) => {
  expect(programs(line)).toEqual(expected);
});

test("reads PowerShell plainly, backslashes and all", () => {
  const line = "$env:CI='1'; Set-Location web\\app; & .\\tools\\build.exe 'a b' 2>&1 | Select-Object -Last 5";
  expect(parseCommand({ command: line, shell: "powershell" })[2]).toMatchObject({
    program: "build",
    args: ["a b"],
    folder: "web/app",
    env: ["CI=1"],
    provenByExit: false,
  });
});

test("follows cd, but not out of a subshell", () => {
  const line = { command: "cd /work/shop/web && (cd ui && a) && b; cd $DIR; c", cwd: "docs" };
  const folders = parseCommand(line, "/work/shop").filter(({ program }) => program !== "cd");
  expect(folders.map(({ folder }) => folder)).toEqual(["web/ui", "web", "?"]);
});

test.each([
  ["a && b", [true, true]],
  ["a | b", [false, true]],
  ["a; b", [false, true]],
  ["a || b", [false, false]],
  ["a || b && c", [false, false, true]],
  ["a &", [false]],
  ["! a", [false]],
  ["set -euo pipefail; a | b; c", [true, true, true]],
])("knows what exit status 0 of %s proves", (command, proven) => {
  const commands = parseCommand({ command }).filter(({ program }) => program !== "set");
  expect(commands.map(({ provenByExit }) => provenByExit)).toEqual(proven);
});

test.each([
  ["npm run test:unit", "test"],
  ["python3 -m mypy src", "typecheck"],
  ["cargo clippy -- -D warnings", "lint"],
  ["go build ./...", "build"],
  ["grep -r test src", undefined],
  ["npm install --save-dev vitest", undefined],
  ["git checkout test", undefined],
])("%s is a check of kind %s", (command, purpose) => {
  expect(purposeOf(only(command))).toBe(purpose);
});

test.each([
  ["npm run test", "npm test", true],
  ["pytest -q", "pytest tests/test_a.py::test_b -v", true],
  ["go test ./...", "go test -run TestA ./pkg/a", true],
  ["pytest tests/test_a.py", "pytest", false],
  ["pytest tests/test_b.py", "pytest tests/test_a.py", false],
  ["go test ./...", "go test -tags=integration ./...", false],
  ["cd web && npm test", "npm test", false],
  ["node a.js", "node b.js", false],
])("a pass of %s covers %s: %s", (run, other, expected) => {
  expect(covers(only(run), only(other))).toBe(expected);
});

test("no text crashes the parser", () => {
  const piece = fc.constantFrom(..."\"'`$(){}[]<>|&;\\\n #*".split(""), "<<EOF", "bash -c ", "cd ", "if ", "npx ", "a");
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 40 }), fc.boolean(), (pieces, isPowerShell) => {
      const line = { command: pieces.join(""), shell: isPowerShell ? ("powershell" as const) : undefined };
      expect(exposuresOf(line, "/shop")).toBeInstanceOf(Array);
    }),
    { seed: 1, numRuns: 2_000 },
  );
});

test.each(["$(", "(", "{ ", "a | ", "npx ", '"', "if a; then ", "`", "${a:-", "$(("])(
  "a million of %s are read only in part",
  (piece) => {
    expect(parseCommand({ command: piece.repeat(1_000_000) }).length).toBeLessThanOrEqual(60);
  },
);
