import type { Details, Nearby, Reader } from "../reader.ts";
import { THROWN } from "./node.ts";

/** TAP gives the error as YAML: on the key's line, or in a block below it. */
function tapError(nearby: Nearby): Details | undefined {
  if (nearby.precedes(/^ +failureType: 'subtestsFailed'/, 5)) return { kind: "summary", test: undefined };
  const said =
    nearby.below(/^ +error: ["'](?<message>.+)["']$/, 6) ?? nearby.below(/^ +(?<message>[A-Z](?![\w]*:).*)/, 8);
  const name = nearby.below(/^ +name: '(?<code>\w+)'$/, 40)?.code;
  return {
    ...nearby.below(/^ +location: '(?<file>.+):\d+:\d+'$/, 5),
    ...(said && { message: name ? `${name}: ${said.message}` : said.message }),
  };
}

export const nodeTest: Reader = {
  name: "node:test",
  cues: ["not ok ", "# fail ", "ℹ fail ", "✖ "],
  rules: [
    { line: /^ *not ok \d+ (?:- )?(?!.*# (?:TODO|SKIP))(?<test>.+)/, more: tapError },
    {
      line: /^ *✖ (?<test>.+) \([\d.]+ms\)$/,
      more: (nearby) => {
        const details = { ...nearby.above(/^test at (?<file>.+):\d+:\d+$/, 1), ...nearby.below(THROWN, 1) };
        // A suite is marked in the same way as its tests, with no error of its own.
        return details.message || details.file ? details : { kind: "summary", test: undefined };
      },
    },
    { line: /^[#ℹ] (?:fail|cancelled) [1-9]\d*$/, kind: "summary" },
  ],
  passes: [{ line: /^[#ℹ] fail 0$/, more: (nearby) => nearby.above(/^[#ℹ] (?<message>pass [1-9]\d*)$/, 1) }],
};
