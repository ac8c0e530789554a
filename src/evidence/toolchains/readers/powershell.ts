import type { Reader } from "../reader.ts";

/** PowerShell and cmd.exe. */
export const powershell: Reader = {
  name: "powershell",
  cues: [
    "is not recognized as",
    "parameter cannot be",
    "Cannot find path",
    "ParserError",
    "cannot be loaded",
    "valid statement separator",
  ],
  kind: "shell",
  strength: "stray",
  rules: [
    {
      line: /^(?:\S+ ?: | +\| )?(?<message>(?:The term )?'[^']+' is not recognized as)/,
      kind: "missing-command",
      more: (_, { message }) => ({ message: `${message} a command` }),
    },
    { line: /^(?:\S+ ?: | +\| )(?<message>A (?:positional )?parameter cannot be found.*)/, kind: "usage" },
    { line: /^(?:\S+ ?: | +\| )(?<message>Cannot find path .+)/ },
    { line: /^\S+ ?: (?<message>File .+ cannot be loaded.*)/, kind: "permission" },
    { line: /^ParserError:/, more: (nearby) => nearby.below(/^ +\| (?<message>[A-Z].+)/, 5) ?? {} },
    { line: /^The token '\S+' is not a valid statement separator/ },
  ],
};
