import type { Reader } from "../reader.ts";

export const PYTHON_PLACE = /^ *--> (?<file>[^:]+\.(?:pyi?|ipynb)):/;
const UNFORMATTED = { message: "File would be reformatted" };

/** Ruff, with Flake8 and Black, whose formats it shares. */
export const ruff: Reader = {
  name: "ruff",
  cues: [".py:", ".pyi:", "reformat", "Found ", "All checks passed", "already formatted"],
  rules: [
    { line: /^(?<file>[^\s:]+\.pyi?):\d+:\d+: (?<code>[A-Z]{1,5}\d{3,4}):? (?:\[\*\] )?(?<message>.+)/, kind: "lint" },
    {
      line: /^(?<code>[A-Z]{1,5}\d{3,4}) (?:\[\*\] )?(?<message>.+)/,
      kind: "lint",
      more: (nearby) => nearby.below(PYTHON_PLACE, 1),
    },
    { line: /^invalid-syntax: (?<message>.+)/, kind: "compile", more: (nearby) => nearby.below(PYTHON_PLACE, 1) },
    {
      line: /^unformatted: /,
      kind: "format",
      more: (nearby) => ({ ...UNFORMATTED, ...nearby.below(PYTHON_PLACE, 1) }),
    },
    { line: /^[Ww]ould reformat:? (?<file>\S+)$/, kind: "format", more: () => UNFORMATTED },
    { line: /^[1-9]\d* files? would be reformatted/, kind: "summary" },
    { line: /^Found [1-9]\d* errors?(?: \(\d+ fixed, [1-9]\d* remaining\))?\.$/, kind: "summary" },
  ],
  passes: [
    { line: /^All checks passed!$|^Found \d+ errors? \(\d+ fixed, 0 remaining\)|^\d+ files? already formatted$/ },
  ],
};
