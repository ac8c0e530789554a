import type { Reader } from "../reader.ts";

/** Elixir's test runner, and the errors that end Mix. Bats ends with the same summary. */
export const exunit: Reader = {
  name: "exunit",
  cues: [") test ", " test, ", " tests, ", "\n** ("],
  rules: [
    {
      line: /^ +\d+\) test (?<test>.+ \([A-Z][\w.]*\))$/,
      more: (nearby) => ({
        ...nearby.below(/^ +(?<file>[^\s:]+\.exs):\d+$/, 1),
        ...nearby.below(/^ +(?<message>(?:\*\* |[A-Za-z]+ ).*)/, 2),
      }),
    },
    { line: /^(?:\d+ [a-z]+, ){0,2}\d+ tests?, [1-9]\d* failures?\b/, kind: "summary" },
    { line: /^\*\* (?<message>\([A-Z][\w.]*\) .+)/, strength: "stray" },
  ],
  passes: [{ line: /^(?:\d+ [a-z]+, ){0,2}[1-9]\d* tests?, 0 failures(?!.*invalid)/ }],
};
