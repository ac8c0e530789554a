import { ANY_TEXT, type Reader } from "../reader.ts";

/** Make, with CMake, CTest and Ninja. */
export const make: Reader = {
  name: "make",
  cues: ["make: ", "make[", ": *** ", "CMake Error", "ninja: ", "tests passed", "(Failed)"],
  rules: [
    { line: /^g?make(?:\[\d+\])?: \*\*\* \[.*\] (?:Error \d+|[A-Z][a-z][\w :()]*)$/, kind: "summary" },
    {
      line: /^g?make(?:\[\d+\])?: \*\*\* (?<message>No targets specified and no makefile found)/,
      kind: "missing-path",
    },
    { line: /^g?make(?:\[\d+\])?: \*\*\* (?<message>.+)\. {2}Stop\.$/ },
    {
      line: /^g?make(?:\[\d+\])?: (?<message>[\w.+-]+: (?:No such file or directory|Command not found))$/,
      kind: "missing-command",
    },
    {
      line: /^(?<file>[^\s:]+):\d+: \*\*\* (?<message>.+)\. {2}Stop\.$/,
      // A makefile's own `$(error)` asks for a variable.
      more: (_, { message = "" }) => ({
        kind: /[A-Z_]{3}/.test(message) && !message.includes("TAB") ? "usage" : "compile",
      }),
    },
    {
      line: /^CMake Error(?: at (?<file>\S+):\d+ \(\w+\))?:(?: (?<message>.+))?$/,
      more: (nearby, { message }) => (message ? {} : (nearby.below(ANY_TEXT, 1) ?? {})),
    },
    { line: /^\s+\d+ - (?<test>\S+) \((?:Failed|SEGFAULT|Timeout|Subprocess aborted)\)/ },
    { line: /^ninja: build stopped|^\d+% tests passed, [1-9]\d* tests? failed/, kind: "summary" },
  ],
  passes: [{ line: /^100% tests passed/ }],
};
