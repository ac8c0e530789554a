import { homedir } from "node:os";
import { join } from "node:path";
import { hostFolder } from "../transcripts/homes.ts";

/** Where each host keeps the user's own settings. Hooks need these without the rest of the wiring. */
export const USER_FOLDERS: Record<
  "claude-code" | "codex" | "copilot" | "gemini" | "opencode" | "cursor",
  () => string
> = {
  "claude-code": () => hostFolder("CLAUDE_CONFIG_DIR", ".claude"),
  codex: () => hostFolder("CODEX_HOME", ".codex"),
  copilot: () => hostFolder("COPILOT_HOME", ".copilot"),
  gemini: () => join(hostFolder("GEMINI_CLI_HOME"), ".gemini"),
  opencode: () => join(hostFolder("XDG_CONFIG_HOME", ".config"), "opencode"),
  cursor: () => join(homedir(), ".cursor"),
};
