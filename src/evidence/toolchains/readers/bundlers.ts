import { ANY_TEXT, type Reader } from "../reader.ts";

/** esbuild, Vite, webpack and Next.js. */
export const bundlers: Reader = {
  name: "bundler",
  cues: [
    "[ERROR] ",
    "error during build",
    "built in ",
    "ERROR in ",
    "Failed to compile",
    "webpack ",
    "Module not found",
    "Build failed",
  ],
  kind: "compile",
  rules: [
    { line: /^[✘X] \[ERROR\] (?<message>.+)/, more: (nearby) => nearby.below(/^ {4}(?<file>\S+):\d+:\d+:$/, 2) ?? {} },
    {
      line: /^error during build:$/,
      more: (nearby) => ({ ...nearby.below(ANY_TEXT, 1), ...nearby.below(/^file: (?<file>[^:]+)/, 3) }),
    },
    { line: /^ERROR in (?<file>\.\/\S+)/, more: (nearby) => nearby.below(ANY_TEXT, 1) ?? {} },
    { line: /^Module not found: .+/ },
    { line: /^Failed to compile\.$|^[✗x] Build failed in |^webpack \S+ compiled with \d+ error/, kind: "summary" },
  ],
  passes: [{ line: /^✓ built in |^webpack \S+ compiled successfully/ }],
};
