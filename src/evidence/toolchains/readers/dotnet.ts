import { ANY_TEXT, type Reader } from "../reader.ts";

export const dotnet: Reader = {
  name: "dotnet",
  cues: [
    ": error ",
    "Build FAILED",
    "Build succeeded",
    "Build failed with",
    "Failed!",
    "Passed!",
    "  Failed ",
    "Unhandled exception.",
    "Test summary",
  ],
  kind: "exception",
  rules: [
    {
      line: /^ *(?<file>[^\s(][^(]*)\([\d,]+\): error (?<code>[A-Z]{1,6}\d{4}): (?<message>.+?)(?: \[[^[\]]+\])?$/,
      kind: "compile",
    },
    {
      line: /^ *\S+ : error (?<code>(?:MSB|NU|NETSDK|CS)\d{4}): (?<message>.+?)(?: \[[^[\]]+\])?$/,
      more: (_, { code = "" }) => ({
        kind: code.startsWith("N")
          ? "dependency"
          : /^MSB100[39]$/.test(code)
            ? "missing-path"
            : code === "MSB1011"
              ? "usage"
              : "compile",
      }),
    },
    {
      line: /^ {2}Failed (?<test>\S.*) \[(?:< )?\d+ m?s?(?: \d+ m?s)?\]$/,
      more: (nearby) => (nearby.precedes(/^ +Error Message:$/, 1) && nearby.below(/^ {3}(?<message>\S.*)/, 2)) || {},
    },
    {
      line: /^Unhandled exception\.(?: (?<message>.+))?$/,
      strength: "stray",
      more: (nearby, { message }) => (message ? {} : nearby.below(ANY_TEXT, 1)),
    },
    { line: /^Build FAILED\.$|^Build failed with \d+ error|^Failed! +- Failed:/, kind: "summary" },
  ],
  passes: [
    { line: /^Build succeeded(?:\.$| in | with )|^Passed! +- Failed: +0,|^Test summary: total: [1-9]\d*, failed: 0,/ },
  ],
};
