import { join } from "node:path";
import { asStrings, type JsonObject } from "../../project/json.ts";
import { USER_FOLDERS } from "../user-folders.ts";
import { findSetting, firstExisting, isWithin, peekSettings } from "./host-files.ts";
import { type Caller, type HostProfile, MCP_JSON, PLUGIN_ID, type Settings, TIMEOUT_SECONDS } from "./profile.ts";

const GUARDED_TOOLS = "bash|powershell|edit|create|apply_patch|str_replace_editor";
const OBSERVED_TOOLS = `${GUARDED_TOOLS}|read_bash|read_powershell|view|update_todo`;

const userFolder = USER_FOLDERS.copilot;

export function copilotHooks(caller: Caller): Settings {
  // The payload does not name its event, so the command line does.
  const on = (event: string, matcher?: string): [string, JsonObject] => [
    event,
    {
      type: "command",
      ...(matcher && { matcher }),
      bash: caller.line(`hook copilot ${event}`, "posix"),
      powershell: caller.line(`hook copilot ${event}`, "powershell"),
      timeoutSec: TIMEOUT_SECONDS,
    },
  ];
  return {
    boilerplate: { version: 1 },
    hooks: Object.fromEntries([
      on("sessionStart"),
      on("subagentStart"),
      on("userPromptSubmitted"),
      on("preToolUse", GUARDED_TOOLS),
      on("postToolUse", OBSERVED_TOOLS),
      on("preCompact"),
      on("agentStop"),
      on("sessionEnd"),
    ]),
  };
}

export const copilotProfile: HostProfile = {
  programs: ["copilot"],
  userFolder,
  markers: [".github/copilot-instructions.md", ".github/hooks"],
  skillFolder: ".agents/skills",
  // It reads all of these, so one that another host needs will do.
  instructionFile: (root) =>
    firstExisting(root, ["AGENTS.md", "CLAUDE.md", ".github/copilot-instructions.md"]) ?? "AGENTS.md",
  files: [{ path: ".github/hooks/carryover.json", addition: copilotHooks }, MCP_JSON],

  approvals({ root }) {
    const trusted = asStrings(peekSettings(join(userFolder(), "config.json")).trustedFolders);
    return [
      {
        lack: "The folder is not trusted.",
        what: "Start `copilot` here and trust the folder. Until then it skips the hooks in silence.",
        granted: trusted.some((folder) => isWithin(folder, root)),
      },
    ];
  },

  hasPlugin: () => findSetting([join(userFolder(), "settings.json")], `enabledPlugins.${PLUGIN_ID}`)?.value === true,
};
