import { readFileSync } from "node:fs";
import { distFile } from "../../installation.ts";
import { USER_FOLDERS } from "../user-folders.ts";
import { firstExisting } from "./host-files.ts";
import type { Addition, Caller, HostProfile } from "./profile.ts";

/** OpenCode has no command hooks, so a plugin hands its events to ours. */
function plugin(caller: Caller): Addition {
  const lines = {
    posix: caller.line("hook opencode", "posix"),
    powershell: caller.line("hook opencode", "powershell"),
  };
  const source = readFileSync(distFile("opencode-plugin.js"), "utf8");
  return {
    text: `// Written by \`carryover init\`, which will overwrite any change.\nconst HOOK_LINES = ${JSON.stringify(lines, null, 2)};\n${source}`,
  };
}

export const opencodeProfile: HostProfile = {
  programs: ["opencode"],
  userFolder: USER_FOLDERS.opencode,
  markers: [".opencode", "opencode.json", "opencode.jsonc"],
  skillFolder: ".agents/skills",
  // Version 1 reads CLAUDE.md only while there is no AGENTS.md.
  instructionFile: (root) => firstExisting(root, ["AGENTS.md", "CLAUDE.md"]) ?? "AGENTS.md",
  files: [
    { path: ".opencode/plugins/carryover.js", addition: plugin },
    {
      path: ".opencode/opencode.json",
      serverOnly: true,
      addition: ({ program }) => ({
        // Version 1 would add this key by itself.
        boilerplate: { $schema: "https://opencode.ai/config.json" },
        server: { table: "mcp", entry: { type: "local", command: [...program, "mcp"] } },
      }),
    },
  ],
  approvals: () => [],
};
