import { join } from "node:path";
import { readText } from "../../project/files.ts";
import { asObject, asStrings } from "../../project/json.ts";
import type { Project } from "../../project/project.ts";
import { hostFolder } from "../../transcripts/homes.ts";
import { USER_FOLDERS } from "../user-folders.ts";
import { findSetting, firstExisting, hooksSwitch, isWithin, mainRoot, peekSettings } from "./host-files.ts";
import {
  type Caller,
  type HostProfile,
  hookGroup,
  MCP_JSON,
  PLUGIN_ID,
  SERVER_NAME,
  type Settings,
  TIMEOUT_SECONDS,
} from "./profile.ts";

const SHELL_TOOLS = "Bash|PowerShell|Monitor";
const GUARDED_TOOLS = `${SHELL_TOOLS}|Edit|MultiEdit|Write|NotebookEdit`;
const OBSERVED_TOOLS = `${GUARDED_TOOLS}|Read|TodoWrite|TaskCreate|TaskUpdate|AskUserQuestion|ExitPlanMode`;
const PERSONAL_SETTINGS = ".claude/settings.local.json";
const TEAM_SETTINGS = ".claude/settings.json";
const PERSONAL_INSTRUCTIONS = "CLAUDE.local.md";

const userFolder = USER_FOLDERS["claude-code"];

/** The one that wins comes first. */
function settingsFiles(project: Project): string[] {
  return [
    join(mainRoot(project), PERSONAL_SETTINGS),
    join(project.root, TEAM_SETTINGS),
    join(userFolder(), "settings.json"),
  ];
}

export function claudeCodeHooks(caller: Caller): Settings {
  // On Windows, Copilot runs these lines too, in PowerShell. So does Claude Code where it finds no Git Bash.
  const handler = { command: caller.line("hook claude-code", "either"), timeout: TIMEOUT_SECONDS };
  return {
    hooks: {
      SessionStart: hookGroup(handler),
      SubagentStart: hookGroup(handler),
      UserPromptSubmit: hookGroup(handler),
      PreToolUse: hookGroup(handler, GUARDED_TOOLS),
      PostToolUse: hookGroup(handler, OBSERVED_TOOLS),
      PostToolUseFailure: hookGroup(handler, SHELL_TOOLS),
      // The only event that shows a refused call. It takes no matcher and we never answer it, so it must not wait.
      PostToolBatch: hookGroup({ ...handler, async: true }),
      PostCompact: hookGroup(handler),
      Stop: hookGroup(handler),
      SessionEnd: hookGroup(handler),
    },
  };
}

export const claudeCodeProfile: HostProfile = {
  programs: ["claude"],
  userFolder,
  markers: [".claude", "CLAUDE.md"],
  skillFolder: ".claude/skills",

  // AGENTS.md is read only while there is no CLAUDE.md, so creating one would hide the user's instructions.
  instructionFile(root) {
    const own = firstExisting(root, ["CLAUDE.md", ".claude/CLAUDE.md", PERSONAL_INSTRUCTIONS]);
    const importsShared =
      own === "CLAUDE.md" && /^@(?:\.\/)?AGENTS\.md[ \t\r]*$/m.test(readText(join(root, own)) ?? "");
    return own && !importsShared ? own : "AGENTS.md";
  },
  personalInstructions: PERSONAL_INSTRUCTIONS,

  files: [
    // Unlike settings.json, this one loads from a subfolder and in every worktree.
    { path: PERSONAL_SETTINGS, audience: "personal", inMainWorktree: true, addition: claudeCodeHooks },
    { path: TEAM_SETTINGS, audience: "team", addition: claudeCodeHooks },
    MCP_JSON,
  ],

  approvals(project) {
    const root = mainRoot(project);
    const projects = Object.entries(
      asObject(peekSettings(join(hostFolder("CLAUDE_CONFIG_DIR"), ".claude.json")).projects),
    );
    const known = projects.filter(([folder]) => isWithin(folder, root)).map(([, state]) => asObject(state));
    const settings = [...settingsFiles(project).map(peekSettings), ...known];
    return [
      ...hooksSwitch(settingsFiles(project), "disableAllHooks", true),
      {
        lack: "The folder is not trusted.",
        what: 'Start `claude` here and accept "Trust this folder?".',
        granted: known.some((state) => state.hasTrustDialogAccepted === true),
      },
      {
        lack: "The MCP server is not approved. Hooks work without it, but more slowly.",
        what: `Say yes when it asks about the MCP server "${SERVER_NAME}" (the preselected answer is no).`,
        granted: settings.some(
          (state) =>
            state.enableAllProjectMcpServers === true || asStrings(state.enabledMcpjsonServers).includes(SERVER_NAME),
        ),
      },
    ];
  },

  hasPlugin: (project) => findSetting(settingsFiles(project), `enabledPlugins.${PLUGIN_ID}`)?.value === true,
};
