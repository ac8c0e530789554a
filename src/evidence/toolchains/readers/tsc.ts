import type { Details, Nearby, Reader } from "../reader.ts";

function classify(_: Nearby, { code = "" }: Details): Details {
  if (code === "TS2307") return { kind: "missing-module" };
  return { kind: /^TS1\d{3}$/.test(code) ? "compile" : "type" };
}

export const tsc: Reader = {
  name: "tsc",
  cues: ["error TS", "Found ", "Type error: "],
  kind: "compile",
  rules: [
    { line: /^\s*(?<file>[^\s:][^:]*|[A-Z]:[^:]+)\(\d+,\d+\): error (?<code>TS\d+): (?<message>.+)/, more: classify },
    { line: /^(?<file>\S+):\d+:\d+ - error (?<code>TS\d+): (?<message>.+)/, more: classify },
    { line: /^error (?<code>TS\d+): (?<message>.+)/ },
    { line: /^Type error: (?<message>.+)/, kind: "type", more: (nearby) => nearby.above(/^(?<file>\S+):\d+:\d+$/, 1) },
    { line: /^Found [1-9]\d* errors? in (?:the same file|\d+ files\.|\S+:\d+$)/, kind: "summary" },
  ],
  passes: [{ line: /Found 0 errors\. Watching/ }],
};
