import { test } from "vitest";
import { HOST_NAMES } from "../../src/hosts/names.ts";
import { expectRoundTrip, expectSettingsSurvive } from "./user-files.ts";

test("files that were saved in awkward ways come back byte for byte", () => {
  const files = {
    ".claude/settings.local.json": '\uFEFF{\r\n\t"hooks": { "Stop": [], }, // mine\r\n}',
    ".codex/config.toml": "# mine\n[mcp_servers]",
    ".cursor/hooks.json": "",
    ".gemini/settings.json": '{"mcpServers":{}}',
    "AGENTS.md": "# Rules\r\n\r\nBe kind.",
  };
  expectRoundTrip(files, false, [{ hosts: HOST_NAMES, team: false }]);
});

test("with no record of the original, the user's settings and comments survive our coming, changing and going", () => {
  expectSettingsSurvive(20);
});
