import type { Reader } from "../reader.ts";

export const mypy: Reader = {
  name: "mypy",
  cues: [": error: ", " source file", "prevented further"],
  rules: [
    {
      line: /^(?<file>[^\s:]+\.pyi?):\d+(?::\d+)?: error: (?<message>.+?)(?: {2}\[(?<code>[a-z-]+)\])?$/,
      more: (_, { code }) => ({ kind: code === "import-not-found" ? "missing-module" : "type" }),
    },
    { line: /^Found [1-9]\d* errors? in \d+ files? \(/, kind: "summary" },
  ],
  passes: [{ line: /^Success: no issues found in/ }],
};
