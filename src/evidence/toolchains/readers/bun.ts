import type { Reader } from "../reader.ts";

const ERROR = /^(?:error: |(?=\w*Error: ))(?<message>.+)|^\((?:pass|fail)\) /;

export const bun: Reader = {
  name: "bun",
  cues: [
    "(fail) ",
    " fail\n",
    "✗ ",
    "Unhandled error between",
    "error: script ",
    "error: Script ",
    "did not match any test",
    "ModuleNotFound resolving",
  ],
  kind: "exception",
  rules: [
    {
      line: /^(?:\(fail\)|✗(?=.*ms\]$)) (?<test>.+?)(?: \[[\d.]+m?s\])?$/,
      // The error and its stack come before the test's name. The list at the end repeats the names alone.
      more: (nearby) => (nearby.above(/^\s+at /, 2) && nearby.above(ERROR, 40)) ?? {},
    },
    { line: /^# Unhandled error between tests/, more: (nearby) => nearby.below(ERROR) ?? { kind: "summary" } },
    { line: /^error: (?<message>Script not found .+)/ },
    { line: /^error: (?<message>ModuleNotFound resolving .+)/, kind: "missing-module" },
    { line: /^The following filters did not match any test files/, kind: "missing-path" },
    { line: /^error: (?<message>script ".*" (?:exited with code|was terminated).*)/, kind: "summary" },
    { line: /^ *[1-9]\d* fail$/, kind: "summary" },
    { line: /^ *[1-9]\d* errors?$/, kind: "summary", more: (nearby) => nearby.above(/^ *\d+ fail$/, 1) },
  ],
  passes: [
    {
      line: /^ *0 fail$/,
      more: (nearby) =>
        nearby.above(/^ *0 pass$/, 3) ? undefined : (nearby.above(/^ *(?<message>\d+ pass)$/, 3) ?? {}),
    },
  ],
};
