import type { Reader } from "./reader.ts";

export const tsc: Reader = {
  name: "tsc",
  cues: ["error TS", "Found "],
  rules: [
    { line: /^(?<file>[^\s(].*?)\(\d+,\d+\): error (?<code>TS\d+): (?<message>.+)/, kind: "type" },
    { line: /^(?<file>\S.*?):\d+:\d+ - error (?<code>TS\d+): (?<message>.+)/, kind: "type" },
    { line: /^error (?<code>TS\d+): (?<message>.+)/ },
  ],
  passed: /Found 0 errors\. Watching/,
};
