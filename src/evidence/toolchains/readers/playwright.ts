import type { Reader } from "../reader.ts";
import { THROWN } from "./node.ts";

const TIMED_OUT = /^ +(?<message>Test timeout of .+)/;

export const playwright: Reader = {
  name: "playwright",
  cues: [" › ", " passed (", "No tests found."],
  rules: [
    {
      // A test that passed on its retry is reported too.
      line: /^ {2}\d+\) (?:\[[^\]]+\] › )?(?<file>[^\s:]+):\d+:\d+ › (?<test>[^─]*[^─ ])/,
      strength: "stray",
      more: (nearby) => nearby.below(TIMED_OUT, 2) ?? nearby.below(THROWN, 2) ?? {},
    },
    { line: /^Error: (?<message>No tests found)\.$/, kind: "missing-path" },
  ],
  passes: [
    {
      line: /^ {2}[1-9]\d* passed \([\d.]+m?s?\)$/,
      // This is the last line of a failed run too, so the summary must be seen from its start.
      more: (nearby) => {
        const start = nearby.above(/^$|^ {2}(?<code>\d+) (?:failed|interrupted)$/);
        return start?.code ? undefined : start;
      },
    },
  ],
};
