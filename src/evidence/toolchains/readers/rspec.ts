import { type Details, explained, type Nearby, type Reader } from "../reader.ts";

/** Under the failing expression comes either an exception's class and then its message, or what was expected. */
function reason(nearby: Nearby): Details {
  const raised = nearby.below(/^ *(?<message>[A-Z][\w:]*(?:Error|Invalid|NotFound)):$/, 6);
  if (!raised) return nearby.below(/^ +(?<message>expected\b.*)/, 6) ?? {};
  return { ...raised, ...explained(raised, nearby.below(/^(?: {2}| {7})(?<message>[^\s#].*)/, 7)) };
}

export const rspec: Reader = {
  name: "rspec",
  cues: ["Failure/Error", " example", "rspec ./"],
  kind: "exception",
  rules: [
    {
      line: /^ {2}\d+\) (?<test>\S.*)/,
      more: (nearby) =>
        nearby.precedes(/^ +Failure\/Error:/, 1)
          ? { ...reason(nearby), ...nearby.below(/^ +# (?<file>\S+_spec\.rb):\d/, 30) }
          : undefined,
    },
    { line: /^rspec (?<file>\S+\.rb)(?::\d+|\[[\d:]+\]) # (?<test>.+)/ },
    { line: /^An error occurred while loading (?<file>\S+\.rb)\./, more: reason },
    { line: /^\d+ examples?, (?:[1-9]\d* failures?|0 failures.* errors? occurred)/, kind: "summary" },
  ],
  passes: [{ line: /^[1-9]\d* examples?, 0 failures/ }],
};
