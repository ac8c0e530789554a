import { expect, test } from "vitest";
import { outcomeOf, readRun } from "../../src/evidence/outcome.ts";
import { commandEvent, FAILED_TEST, MISSING_SCRIPT, TYPE_ERROR } from "./session.ts";

const PASSED = "===== 3 passed in 0.12s =====";

test.each([
  ["npx tsc 2>&1 | tail -5", TYPE_ERROR],
  ["pytest || true", FAILED_TEST],
  ["npm test; echo done", `${MISSING_SCRIPT}\ndone`],
  ["cat -A src/a.ts | head", "cat: illegal option -- A\nusage: cat [-belnstuv] [file ...]"],
  ["git show HEAD:gone.ts | head", "fatal: path 'gone.ts' does not exist in 'HEAD'"],
  ["cat a.json | jq .a.b | head", 'jq: error (at <stdin>:1): Cannot index array with string "b"'],
  ["find gone -name x | head", "find: ‘gone’: No such file or directory"],
  ["uv sync --group dev 2>&1 | tail", "Resolved 15 packages in 2ms\nerror: Group `dev` is not defined"],
  [
    "wrap test bun run test",
    "Last lines:\n   7 pass\n   2 fail\n  Ran 9 tests across 2 files.\n\n[full output: a.log]",
  ],
  ["wrap lint bun run lint", 'Found 1 error.\nerror: script "lint" exited with code 1\n[full output: a.log]'],
  ["npm test", "Tests:       2 failed, 7 passed, 9 total\nTime:        0.4 s"],
])("sees the failure that %s hides", (command, output) => {
  expect(readRun(commandEvent(command, 0, output))).toMatchObject({ outcome: "failed", hidden: true });
});

test.each([
  ["grep -r total src", 1, "", "benign"],
  ["cd web && rg total | grep -v test", 1, "", "benign"],
  ["git diff --quiet", 1, "", "benign"],
  ["diff a b", 1, "< error: old", "benign"],
  ["gh pr checks 7", 8, "Lint\tpending", "benign"],
  ["ls .env 2>/dev/null", 2, "", "benign"],
  ["grep total gone.ts", 2, "grep: gone.ts: No such file or directory", "failed"],
  ["npx tsc && grep -c x out.js", 1, TYPE_ERROR, "failed"],
  ["bun test", 0, " 2 fail\nthe runner under test reports failures\n 9 pass\n 0 fail", "passed"],
  ["npm test && cat old.log", 0, " 7 pass\n 2 fail", "passed"],
  ["cat build.log", 0, TYPE_ERROR, "passed"],
  ["cat build.log | tail", 0, `bash: pnpm: command not found\n${TYPE_ERROR}`, "passed"],
  ["gh run view 12 --log-failed | tail", 0, FAILED_TEST, "passed"],
  ["ls gone || echo absent", 0, "ls: gone: No such file or directory\nabsent", "passed"],
  ["pytest -v", 0, `tests/test_auth.py::test_login_failed PASSED\n${PASSED}`, "passed"],
  ["pytest -v | tail", 0, `tests/test_auth.py::test_login_failed PASSED\n${PASSED}`, "passed"],
  ["pytest | tail -1", 0, "", "unknown"],
  ["pytest | head -1", 0, PASSED, "unknown"],
  ["./import.sh | tail", 0, "Error: bad row\nrow 2\nrow 3\nImported 2 rows", "unknown"],
  ["./import.sh | grep Error", 0, "Error: bad row", "unknown"],
  ["./import.sh | head -1", 0, "Error: bad row", "unknown"],
  ["./import.sh | tail; cat old.log", 0, "Error: bad row", "unknown"],
  ["ssh web journalctl | tail", 0, "Error: bad row", "unknown"],
  ["find / -name x | head", 0, "find: ‘/root’: Permission denied\n/x not found", "passed"],
  ["pnpm --filter gone test", 0, 'No projects matched the filters in "/shop"', "unknown"],
  ["npm run dev", 130, "", "unknown"],
])("%s with exit status %i and output %j is %s", (command, exitCode, output, outcome) => {
  expect(outcomeOf(commandEvent(command, exitCode, output))).toBe(outcome);
});

test.each(["rejected", "interrupted", "not-run"] as const)("a command that was %s did not fail", (status) => {
  expect(outcomeOf(commandEvent("npx tsc", 1, TYPE_ERROR, { status }))).toBe("unknown");
});

test("with no status from the host, only the output can tell", () => {
  const outcome = (output: string) =>
    outcomeOf(commandEvent("pytest", 0, output, { status: "unknown", exitCode: undefined }));
  expect([FAILED_TEST, PASSED, "collecting"].map(outcome)).toEqual(["failed", "passed", "unknown"]);
});

test("each command of a line has its own outcome", () => {
  const { commands } = readRun(commandEvent("ruff check . && pytest && git push", 1, FAILED_TEST));
  expect(commands.map(({ outcome }) => outcome)).toEqual(["passed", "failed", "unknown"]);
});

test("a failure at the end of 10 MB of output is still seen", () => {
  const output = `${"compiling a module\n".repeat(550_000)}${TYPE_ERROR}`;
  expect(outcomeOf(commandEvent("npx tsc | cat", 0, output))).toBe("failed");
});
