import type { Details, Nearby, Reader } from "../reader.ts";

/** The first `E` line of a report says what was raised. */
function raised(nearby: Nearby): Details | undefined {
  return nearby.below(
    /^E {3,}(?!File "|\^)(?<message>[\w.]+(?:Error|Exception|Failed)\b.*|assert .*|fixture .*|[\w.]+: .*)/,
    150,
  );
}

export const pytest: Reader = {
  name: "pytest",
  cues: [
    " passed in ",
    " passed, ",
    " failed in ",
    " failed, ",
    "FAILED",
    "\nERROR",
    " ERROR",
    "\nE   ",
    " error in ",
    " errors in ",
    "no tests ran",
  ],
  kind: "exception",
  rules: [
    {
      line: /^_+ (?:ERROR collecting (?<file>\S+)|(?:ERROR at \w+ of )?(?<test>\w.*)) _+$/,
      more: (nearby, { test }) => {
        const error = raised(nearby);
        return error && { ...error, test: test?.replace(/^(\w+)\./, "$1::") };
      },
    },
    { line: /^(?:FAILED|ERROR) (?<file>[^\s:]+\.py)::(?<test>[^\s[]+(?:\[[^\]]*\]+)?)(?: - (?<message>.+))?/ },
    { line: /^(?<file>[^\s:]+\.py)::(?<test>[^\s[]+(?:\[[^\]]*\]+)?) (?:FAILED|ERROR)(?: +\[|$)/ },
    { line: /^ERROR (?<file>[^\s:]+\.py) - (?<message>.+)/ },
    { line: /^ERROR: (?<message>(?:file or directory )?not found: .+)/, kind: "missing-path" },
    { line: /^E {3,}(?<message>(?:[\w.]+(?:Error|Exception)|(?:[a-z_]\w*\.)+[A-Z]\w+): .+)/, strength: "stray" },
    { line: /^ERROR (?<file>[^\s:]+\.py)$/, kind: "summary" },
    {
      line: /^(?:=+ )?(?<message>(?:\d+ \w+, ){0,6}[1-9]\d* (?:failed|errors?)(?:, \d+ \w+){0,6}|no tests ran) in \d[\d.]*s/,
      kind: "summary",
    },
  ],
  passes: [{ line: /^(?:=+ )?(?<message>[1-9]\d* passed(?:, \d+ \w+(?: passed)?){0,6}) in \d[\d.]*s/ }],
};
