import { explained, type Reader } from "../reader.ts";

const CAUSE = /^ +(?:Caused by:|cause:|[├╰]─▶) (?<message>.+)/;

export const uv: Reader = {
  name: "uv",
  cues: ["Failed to ", "No solution found", "pyproject.toml", "lockfile", "No virtual env", "No interpreter"],
  kind: "dependency",
  rules: [
    { line: /^error: (?<message>Failed to spawn: .+)/, kind: "missing-command" },
    {
      line: /^(?:error:| {2}×) (?<message>(?:No solution found|Failed to (?:build|download|fetch|initialize cache)|The lockfile at|No virtual environment|No interpreter found).*)/,
      more: (nearby, found) => explained(found, nearby.below(CAUSE, 2)),
    },
    { line: /^error: (?<message>No `pyproject.toml` found.*)/, kind: "missing-path" },
  ],
};
