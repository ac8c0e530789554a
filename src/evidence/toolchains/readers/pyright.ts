import type { Reader } from "../reader.ts";

export const pyright: Reader = {
  name: "pyright",
  cues: [" - error: ", " warnings, ", " warning, "],
  rules: [
    { line: /^ *(?<file>\S+\.pyi?):\d+:\d+ - error: (?<message>.+?)(?: \((?<code>report\w+)\))?$/, kind: "type" },
    { line: /^[1-9]\d* errors?, \d+ warnings?, \d+ (?:information|note)/, kind: "summary" },
  ],
  passes: [{ line: /^0 errors, \d+ warnings?, \d+ (?:information|note)/ }],
};
