import { explained, type Reader } from "../reader.ts";

export const pip: Reader = {
  name: "pip",
  cues: ["ERROR: ", "externally-managed", "subprocess-exited", "Successfully installed"],
  kind: "dependency",
  rules: [
    {
      line: /^ERROR: (?<message>(?:No matching distribution found|Could not (?:open requirements|install packages|build wheels)|Cannot install|Failed building wheel|Invalid requirement|Package '\S+ requires a different Python).*)/,
    },
    {
      line: /^ *error: (?<message>externally-managed-environment|subprocess-exited-with-error)$/,
      more: (nearby, found) => explained(found, nearby.below(/^ *× (?<message>.+)/, 3)),
    },
  ],
  passes: [{ line: /^Successfully installed \S/ }],
};
