import { join } from "node:path";
import { asObject } from "../../project/json.ts";
import { USER_FOLDERS } from "../user-folders.ts";
import { hookTrust } from "./codex-trust.ts";
import { findSetting, firstExisting, hooksSwitch, mainRoot, peekSettings } from "./host-files.ts";
import {
  type Caller,
  type HostProfile,
  hookGroup,
  PLUGIN_ID,
  type Settings,
  serverCommand,
  TIMEOUT_SECONDS,
} from "./profile.ts";

const HOOKS_FILE = ".codex/hooks.json";
const CONFIG_FILE = ".codex/config.toml";

const WORKTREE_NOTE = `Written by \`carryover init\`. Commit it: Codex loads the main checkout's hooks in a linked worktree
only if that worktree has a .codex folder, and git checks out no empty folder.
`;

/** Codex allows no more for the hooks that run as it closes. */
const CLOSING_TIMEOUT_SECONDS = 3;

const userFolder = USER_FOLDERS.codex;
const userConfig = (): string => join(userFolder(), "config.toml");

/** Codex switches a hook off when its definition changes. Add events if need be, but leave these as they are. */
export function codexHooks(caller: Caller): Settings {
  const handler = {
    command: caller.line("hook codex", "posix"),
    commandWindows: caller.line("hook codex", "powershell"),
    timeout: TIMEOUT_SECONDS,
  };
  const closing = { ...handler, timeout: CLOSING_TIMEOUT_SECONDS };
  return {
    hooks: {
      SessionStart: hookGroup(handler),
      SubagentStart: hookGroup(handler),
      UserPromptSubmit: hookGroup(handler),
      PreToolUse: hookGroup(handler, "Bash|apply_patch"),
      PostToolUse: hookGroup(handler, "Bash|apply_patch|update_plan|request_user_input|.*create_goal|.*update_goal"),
      Stop: hookGroup(handler),
      Interrupt: hookGroup(closing),
      SessionEnd: hookGroup(closing),
    },
  };
}

export const codexProfile: HostProfile = {
  programs: ["codex"],
  userFolder,
  markers: [".codex"],
  skillFolder: ".agents/skills",
  instructionFile: (root) => firstExisting(root, ["AGENTS.override.md"]) ?? "AGENTS.md",

  files: [
    { path: HOOKS_FILE, inMainWorktree: true, addition: codexHooks },
    {
      path: ".codex/carryover.txt",
      keepsFolder: "Codex loads no hooks in a git worktree that has no .codex folder",
      addition: () => ({ text: WORKTREE_NOTE }),
    },
    {
      path: CONFIG_FILE,
      serverOnly: true,
      addition: (caller) => ({ server: { table: "mcp_servers", entry: serverCommand(caller) } }),
    },
  ],

  approvals(project) {
    const root = mainRoot(project);
    const config = peekSettings(userConfig());
    const hooksFile = join(root, HOOKS_FILE);
    const trust = hookTrust(project.root, hooksFile, userConfig());
    return [
      ...hooksSwitch([join(project.root, CONFIG_FILE), userConfig()], "features.hooks", false),
      {
        lack: "The project is not trusted.",
        what: "Start `codex` here and trust the project.",
        granted: asObject(asObject(config.projects)[root]).trust_level === "trusted",
      },
      {
        lack: trust === "changed" ? "The hooks have changed since they were trusted." : "The hooks are not trusted.",
        what: 'Trust Carryover\'s hooks at "Hooks need review", or with /hooks. Until then Codex skips them in silence.',
        granted: trust === "trusted",
        covers: hooksFile,
      },
    ];
  },

  hasPlugin: () => findSetting([userConfig()], `plugins.${PLUGIN_ID}.enabled`)?.value === true,
};
