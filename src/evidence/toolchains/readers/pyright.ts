import type { Reader } from "../reader.ts";
import { PYTHON_PLACE } from "./ruff.ts";

/** Pyright and ty. */
export const pyright: Reader = {
  name: "pyright",
  cues: [" - error: ", " warnings, ", " warning, ", "\nerror["],
  rules: [
    {
      line: /^error\[(?<code>[a-z-]+)\]: (?<message>.+)/,
      kind: "type",
      more: (nearby) => nearby.below(PYTHON_PLACE, 1),
    },
    { line: /^ *(?<file>\S+\.pyi?):\d+:\d+ - error: (?<message>.+?)(?: \((?<code>report\w+)\))?$/, kind: "type" },
    { line: /^[1-9]\d* errors?, \d+ warnings?, \d+ (?:information|note)/, kind: "summary" },
  ],
  passes: [{ line: /^0 errors, \d+ warnings?, \d+ (?:information|note)/ }],
};
