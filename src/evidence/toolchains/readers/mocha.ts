import type { Reader } from "../reader.ts";
import { THROWN } from "./node.ts";

export const mocha: Reader = {
  name: "mocha",
  cues: [" passing", " failing", "  1) ", "  2) ", "Context.<anonymous>"],
  rules: [
    {
      // The report nests the test's name under its suites, and ends it with a colon.
      line: /^ {2}\d+\) (?<test>\S.*)/,
      more: (nearby, { test = "" }) => {
        const own = test.endsWith(":") ? undefined : nearby.below(/^ {7,}(?<test>\S.*):$/, 5);
        const error = (own || test.endsWith(":")) && nearby.below(THROWN, 8);
        if (!error) return undefined;
        const frame = nearby.below(/^\s+at Context\.\S+ \((?<file>[^()]+):\d+:\d+\)$/, 40);
        return { ...error, ...frame, test: own ? `${test} > ${own.test}` : test.slice(0, -1) };
      },
    },
    { line: /^ *[1-9]\d* failing$/, kind: "summary" },
  ],
  passes: [{ line: /^ *[1-9]\d* passing \(\d+m?s?\)$/ }],
};
