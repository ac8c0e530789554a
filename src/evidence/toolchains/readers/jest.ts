import { ANY_TEXT, type Details, type Nearby, type Reader } from "../reader.ts";

function report(nearby: Nearby): Details {
  return { ...nearby.above(/^ ?FAIL +(?<file>\S+\.[cm]?[jt]sx?)\b/, 60), ...nearby.below(ANY_TEXT, 2) };
}

export const jest: Reader = {
  name: "jest",
  cues: ["  ● ", "Tests: ", "Test Suites: ", "✕ ", "No tests found", "FAIL ", 'ption "'],
  kind: "exception",
  rules: [
    { line: /^ {2}● Test suite failed to run/, more: report },
    {
      line: /^ {2}● (?!Console$|Cannot log after)(?<test>.+)/,
      // Other programs use the bullet too; Jest follows it with a blank line and an indented message.
      more: (nearby, { test = "" }) => {
        if (nearby.precedes(/^$/, 1) && nearby.precedes(/^ {4}\S/, 2)) return report(nearby);
        return test.includes(" › ") ? {} : undefined;
      },
    },
    { line: /^ +✕ (?<test>\S.*?)(?: \(\d+ ms\))?$/, strength: "hint" },
    { line: /^ {2}(?<message>Unrecognized option "\S+"|Option "\S+" was replaced by "\S+")/, kind: "usage" },
    { line: /^No tests found, exiting with code 1/, kind: "missing-path" },
    { line: /^(?:Tests|Test Suites): +[1-9]\d* failed/, kind: "summary" },
    { line: /^ ?FAIL +(?<file>\S+\.[cm]?[jt]sx?)(?: \(|$)/, kind: "summary" },
  ],
  passes: [{ line: /^(?:Tests|Test Suites): +(?:\d+ (?:skipped|todo), ){0,2}[1-9]\d* passed/ }],
};
