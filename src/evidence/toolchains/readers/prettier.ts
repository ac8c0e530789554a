import type { Reader } from "../reader.ts";

export const prettier: Reader = {
  name: "prettier",
  cues: ["Prettier", "[error] "],
  rules: [
    {
      line: /^\[warn\] Code style issues found/,
      kind: "format",
      more: (nearby) => ({ message: "Code style issues found", ...nearby.above(/^\[warn\] (?<file>\S+)$/, 1) }),
    },
    { line: /^\[error\] (?<file>\S+): (?<message>SyntaxError: .+)/, kind: "compile" },
    { line: /^\[error\] (?<message>No files matching the pattern.+)/, kind: "missing-path" },
  ],
  passes: [{ line: /^All matched files use Prettier code style/ }],
};
