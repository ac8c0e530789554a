import { ANY_TEXT, type Reader } from "../reader.ts";
import { THROWN } from "./node.ts";

export const vitest: Reader = {
  name: "vitest",
  cues: [" FAIL ", "Test Files ", " Tests ", "  × ", "⎯⎯", "No test files found", " failed)", "MISSING DEP"],
  kind: "exception",
  rules: [
    {
      line: /^ FAIL {2}(?:\|\S+\| | \S+ {2})?(?<file>\S+) > (?<test>.+)/,
      more: (nearby) => nearby.below(THROWN, 2) ?? {},
    },
    { line: /^ FAIL {2}(?:\|\S+\| | \S+ {2})?(?<file>\S+) \[ /, more: (nearby) => nearby.below(THROWN, 2) ?? {} },
    {
      line: /^⎯+ (?:Unhandled Rejection|Uncaught Exception|Startup Error) ⎯/,
      more: (nearby) => nearby.below(ANY_TEXT, 1),
    },
    { line: /^ +× (?<test>\S.*) \d+ms$/ },
    { line: /^ MISSING DEPENDENCY {2}(?<message>.+)/, kind: "missing-module" },
    { line: /^No test files found, exiting with code 1/, kind: "missing-path" },
    { line: /^ *(?:Test Files|Tests) +[1-9]\d* failed|^ +Errors +[1-9]\d* errors?$/, kind: "summary" },
    { line: /^ ❯ (?<file>\S+) \(\d+ tests? \| [1-9]\d* failed/, kind: "summary" },
  ],
  passes: [{ line: /^ *(?:Test Files|Tests) +[1-9]\d* passed/ }],
};
