import { existsSync } from "node:fs";
import { join } from "node:path";
import { asStrings } from "../../project/json.ts";
import { USER_FOLDERS } from "../user-folders.ts";
import { findSetting, firstExisting, hooksSwitch, isWithin, peekSettings } from "./host-files.ts";
import {
  type Caller,
  type HostProfile,
  hookGroup,
  SERVER_NAME,
  type Settings,
  serverCommand,
  TIMEOUT_SECONDS,
} from "./profile.ts";

const SETTINGS = ".gemini/settings.json";

const userFolder = USER_FOLDERS.gemini;

/** The one that wins comes first. */
const settingsFiles = (root: string): string[] => [join(root, SETTINGS), join(userFolder(), "settings.json")];

/** The names of the instruction files that it loads, which a setting can change. */
export function geminiContextNames(root: string): [string, ...string[]] {
  const configured = asStrings(findSetting(settingsFiles(root), "context.fileName")?.value);
  // The setting arrives with a clone, so it may choose among Markdown files only.
  const [first = "GEMINI.md", ...others] = configured.filter((name) => /^[\w.-]+\.md$/.test(name));
  return [first, ...others];
}

export function geminiSettings(caller: Caller): Settings {
  const handler = { name: SERVER_NAME, command: caller.line("hook gemini"), timeout: TIMEOUT_SECONDS * 1000 };
  return {
    hooks: {
      SessionStart: hookGroup(handler),
      BeforeAgent: hookGroup(handler),
      BeforeTool: hookGroup(handler, "^(run_shell_command|replace|write_file)$"),
      AfterTool: hookGroup(handler, "^(run_shell_command|read_file|replace|write_file|write_todos)$"),
      AfterAgent: hookGroup(handler),
      SessionEnd: hookGroup(handler),
    },
    server: { table: "mcpServers", entry: serverCommand(caller) },
  };
}

export const geminiProfile: HostProfile = {
  programs: ["gemini"],
  userFolder,
  markers: [".gemini", "GEMINI.md"],
  skillFolder: ".agents/skills",

  instructionFile(root) {
    const names = geminiContextNames(root);
    return firstExisting(root, names) ?? names[0];
  },

  files: [{ path: SETTINGS, addition: geminiSettings }],

  approvals({ root }) {
    const rules = Object.entries(peekSettings(join(userFolder(), "trustedFolders.json")));
    const covers = ([folder, rule]: [string, unknown]): boolean =>
      rule !== "DO_NOT_TRUST" && isWithin(rule === "TRUST_PARENT" ? join(folder, "..") : folder, root);
    return [
      ...hooksSwitch(settingsFiles(root), "hooksConfig.enabled", false),
      {
        lack: "The folder is not trusted.",
        what: "Start `gemini` in the repository's root and trust the folder. From a subfolder it loads no hooks.",
        granted: rules.some(covers),
      },
    ];
  },

  hasPlugin: () => existsSync(join(userFolder(), "extensions", SERVER_NAME)),
};
