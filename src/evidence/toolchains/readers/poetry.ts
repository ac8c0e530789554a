import type { Reader } from "../reader.ts";

export const poetry: Reader = {
  name: "poetry",
  cues: [" does not exist", "Command not found: ", "changed significantly", "Poetry could not"],
  rules: [
    { line: /^The (?:option "\S+"|(?:requested )?command \S+) does not exist\.?$/, kind: "usage" },
    { line: /^Command not found: \S+$/, kind: "missing-command", strength: "stray" },
    { line: /^pyproject\.toml changed significantly since /, kind: "dependency" },
    { line: /^(?<message>Poetry could not find a pyproject\.toml file)/, kind: "missing-path" },
  ],
};
