import type { Reader } from "../reader.ts";

export const oxlint: Reader = {
  name: "oxlint",
  cues: [",-[", "╭─[", " warnings and ", " warning and "],
  rules: [
    {
      line: /^ {2}[x×] (?<code>[\w-]+\([\w/-]+\)): (?<message>.+)/,
      kind: "lint",
      more: (nearby) => nearby.below(/^ +(?:,-|╭─)\[(?<file>[^:]+):\d/, 1),
    },
    { line: /^Found \d+ warnings? and [1-9]\d* errors?\.$/, kind: "summary" },
  ],
  passes: [{ line: /^Found 0 warnings and 0 errors\.$/ }],
};
