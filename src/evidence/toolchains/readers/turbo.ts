import type { Reader } from "../reader.ts";

export const turbo: Reader = {
  name: "turbo",
  cues: [" successful, ", "run failed: ", "Could not find task", "No package found"],
  rules: [
    { line: /^[ `>╰─▶-]+[x×] (?<message>Could not find task .+)/, kind: "missing-script" },
    { line: /^ {2}[x×] (?<message>No package found with name .+)/, kind: "usage" },
    { line: /^ *ERROR +run failed: /, kind: "summary" },
  ],
  passes: [{ line: /^ *Tasks: +([1-9]\d*) successful, \1 total$/ }],
};
