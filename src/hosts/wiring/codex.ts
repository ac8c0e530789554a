import { join } from "node:path";
import { asArray, asObject, type JsonObject } from "../../project/json.ts";
import { hostFolder } from "../../transcripts/homes.ts";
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
import { isOurHook } from "./recognise.ts";

const HOOKS_FILE = ".codex/hooks.json";
const CONFIG_FILE = ".codex/config.toml";

const WORKTREE_NOTE = `Written by \`carryover init\`. Commit it: Codex loads the main checkout's hooks in a linked worktree
only if that worktree has a .codex folder, and git checks out no empty folder.
`;

/** Codex allows no more for the hooks that run as it closes. */
const CLOSING_TIMEOUT_SECONDS = 3;

const userFolder = (): string => hostFolder("CODEX_HOME", ".codex");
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

/** The names under which Codex files its trust in our hooks: the file, the event and the hook's position. */
function trustKeys(file: string): string[] {
  return Object.entries(asObject(peekSettings(file).hooks)).flatMap(([event, groups]) => {
    const name = event.replace(/(?<=.)[A-Z]/g, "_$&").toLowerCase();
    return asArray(groups).flatMap((group, groupIndex) =>
      asArray(asObject(group).hooks).flatMap((handler, index) =>
        isOurHook(handler) ? `${file}:${name}:${groupIndex}:${index}` : [],
      ),
    );
  });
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
    const stateOf = (key: string): JsonObject => asObject(asObject(asObject(config.hooks).state)[key]);
    const states = trustKeys(join(root, HOOKS_FILE)).map(stateOf);
    return [
      ...hooksSwitch([join(project.root, CONFIG_FILE), userConfig()], "features.hooks", false),
      {
        lack: "The project is not trusted.",
        what: "Start `codex` here and trust the project.",
        granted: asObject(asObject(config.projects)[root]).trust_level === "trusted",
      },
      {
        lack: "The hooks are not trusted.",
        what: 'Trust Carryover\'s hooks at "Hooks need review", or with /hooks. Until then Codex skips them in silence.',
        granted: states.length > 0 && states.every((state) => state.trusted_hash && state.enabled !== false),
      },
    ];
  },

  hasPlugin: () => findSetting([userConfig()], `plugins.${PLUGIN_ID}.enabled`)?.value === true,
};
