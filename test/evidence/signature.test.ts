import { expect, test } from "vitest";
import { complaintOf, signatureOf } from "../../src/evidence/signature.ts";
import { readOutput } from "../../src/evidence/toolchains/read-output.ts";
import { recorded } from "./recorded-output.ts";

function signature(output: string): string {
  const [cause] = readOutput(output).problems;
  if (!cause) throw new Error(`No problem was read from: ${output}`);
  return signatureOf(cause);
}

test.each([
  [
    "line numbers",
    "src/a.ts(3,1): error TS2532: Object is possibly 'undefined'.",
    "src/a.ts(90,12): error TS2532: Object is possibly 'undefined'.",
  ],
  [
    "positions in the message",
    "Error: bad token at line 3, in a.json:3:14",
    "Error: bad token at line 41, in a.json:41:2",
  ],
  ["timestamps", "Error: lease lost at 2026-01-02T03:04:05.678Z", "Error: lease lost at 2026-11-12T13:14:15.001Z"],
  ["durations", "Error: timed out after 1009 ms", "Error: timed out after 2.5s"],
  [
    "ids",
    "Error: job 3f2a9c1e-0b1d-4c55-9a77-5e1f00c0ffee at 0x7f3e died",
    "Error: job 00000000-1111-4222-8333-444444444444 at 0x1 died",
  ],
  ["commits", "fatal: bad object a2871c9bf0", "fatal: bad object fd6664239d1aac5a"],
  ["passing ports", "Error: connect ECONNREFUSED 127.0.0.1:51234", "Error: connect ECONNREFUSED 127.0.0.1:60001"],
  [
    "temporary folders",
    "cat: /tmp/tmpab_xq/rates.json: No such file or directory",
    "cat: /var/folders/x1/k9z/T/run-Qw3/rates.json: No such file or directory",
  ],
  ["temporary files", "Error: cannot lock /tmp/build-aXbYcZ", "Error: cannot lock /tmp/build-qwerty"],
  [
    "temporary names",
    "Error: cannot read /tmp/tmpk3j2.json",
    "Error: cannot read C:\\Users\\dev\\AppData\\Local\\Temp\\tmpzzaa.json",
  ],
  [
    "checkouts",
    "Error: cannot read '/home/a/shop/package.json'",
    "Error: cannot read '/Users/b/shop-tax/package.json'",
  ],
  [
    "the importing file",
    "Error: Cannot find module 'rates' from '/shop/a.js'",
    "Error: Cannot find module 'rates' from '/shop/b.js'",
  ],
  [
    "where a name is unknown",
    "a.ts(1,1): error TS2304: Cannot find name 'tax'.",
    "b.ts(1,1): error TS2304: Cannot find name 'tax'.",
  ],
  ["which file is unformatted", "Would reformat: a.py", "Would reformat: b.py"],
  ["an assertion's values", "FAILED t.py::test_tax - assert 2 == 3", "FAILED t.py::test_tax - assert 4 == 3"],
  [
    "a terminal's width",
    "FAILED t.py::test_tax - KeyError: 'reduced_rate'",
    "FAILED t.py::test_tax - KeyError: 'red...",
  ],
])("survives %s", (_, first, second) => {
  expect(signature(first)).toBe(signature(second));
});

test.each([
  ["names", "a.ts(1,1): error TS2304: Cannot find name 'tax1'.", "a.ts(1,1): error TS2304: Cannot find name 'tax2'."],
  [
    "a common error in two files",
    "a.ts(1,1): error TS2532: Object is possibly 'undefined'.",
    "b.ts(1,1): error TS2532: Object is possibly 'undefined'.",
  ],
  ["modules", "python: No module named rates", "python: No module named taxes"],
  ["commands", "bash: rg: command not found", "bash: fd: command not found"],
  ["flags", "cat: illegal option -- A", "cat: illegal option -- a"],
  ["services", "Error: connect ECONNREFUSED 127.0.0.1:5432", "Error: connect ECONNREFUSED 127.0.0.1:6379"],
  ["statuses", "Error: request failed with status 404", "Error: request failed with status 500"],
  ["routes", "Error: GET /users/list failed", "Error: GET /orders/list failed"],
  [
    "files in a temporary folder",
    "cat: /tmp/x1/a.json: No such file or directory",
    "cat: /tmp/x1/b.json: No such file or directory",
  ],
  ["index files", "Error: cannot read /shop/cart/index.js", "Error: cannot read /shop/tax/index.js"],
  ["tests", "FAILED t.py::test_tax - assert 2 == 3", "FAILED t.py::test_total - assert 2 == 3"],
  ["cases of one test", "FAILED t.py::test_tax[10000] - assert 0", "FAILED t.py::test_tax[20000] - assert 0"],
  [
    "a test's crash and its assertion",
    "FAILED t.py::test_tax - assert 2 == 3",
    "FAILED t.py::test_tax - KeyError: 'a'",
  ],
])("keeps apart %s", (_, first, second) => {
  expect(signature(first)).not.toBe(signature(second));
});

test.each([
  ["tsc/types", "tsc/pretty"],
  ["vitest/tests", "vitest/colour"],
  ["pytest/tests", "pytest/verbose"],
  ["pytest/tests", "pytest/quiet"],
  ["go/tests", "go/verbose"],
  ["node-test/tap", "node-test/spec"],
  ["cargo/build", "cargo/short"],
  ["ruff/full", "ruff/concise"],
  ["javac/compile", "gradle/compile"],
  ["javac/compile", "maven/compile"],
  ["gcc/compile", "make/recipe"],
  ["npm/tool", "yarn/tool"],
])("%s and %s show one error", (first, second) => {
  expect(signature(recorded(first).output)).toBe(signature(recorded(second).output));
});

test.each([
  ["node-test/tap", "node-test/spec"],
  ["pytest/tests", "pytest/verbose"],
  ["go/tests", "go/verbose"],
])("%s and %s show one complaint", (...names) => {
  const [first, second] = names.map((name) => readOutput(recorded(name).output).problems.map(complaintOf)[0]);
  expect(first).toBeDefined();
  expect(first).toBe(second);
});

const tail = (count: number) => (lines: string[]) => lines.slice(-count);
const head = (count: number) => (lines: string[]) => lines.slice(0, count);
const grep = (pattern: RegExp) => (lines: string[]) => lines.filter((line) => pattern.test(line));

test.each([
  ["pytest/tests", tail(3)],
  ["pytest/verbose", grep(/FAILED/)],
  ["cargo/tests", tail(5)],
  ["cargo/tests", grep(/FAILED/)],
  ["cargo/clippy", grep(/^error/)],
  ["go/verbose", grep(/FAIL/)],
  ["vitest/tests", head(8)],
  ["vitest/tests", grep(/FAIL/)],
  ["jest/tests", grep(/●/)],
  ["bun/tests", grep(/fail/)],
  ["rspec/tests", tail(4)],
  ["maven/tests", grep(/ERROR/)],
  ["python/chained", tail(1)],
  ["python/module", tail(1)],
  ["node/module", grep(/Error/)],
  ["eslint/errors", grep(/error/)],
  ["biome/format", grep(/×/)],
])("%s survives being cut (%#)", (name, cut) => {
  const { output } = recorded(name);
  expect(signature(cut(output.trimEnd().split("\n")).join("\n"))).toBe(signature(output));
});
