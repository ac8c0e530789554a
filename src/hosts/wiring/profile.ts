import type { JsonObject } from "../../project/json.ts";
import type { Project } from "../../project/project.ts";

/** `either` is for a line that one host runs in a POSIX shell and another, or the same on Windows, in PowerShell. */
export type Shell = "posix" | "powershell" | "either";

/** How one settings file starts Carryover. */
export interface Caller {
  /** A command line that runs `carryover ARGS`, and exits 0 in silence when we are gone. */
  line(args: string, shell?: Shell): string;
  /** The program and its first arguments, for a host that starts us without a shell. */
  program: [string, ...string[]];
}

/** The table of MCP servers, and our entry in it. */
export interface Server {
  table: string;
  entry: JsonObject;
}

export interface Settings {
  /** One entry for each event, added after the user's own. */
  hooks?: Record<string, JsonObject>;
  server?: Server;
  /** Keys that the host wants in any such file. Alone, they say nothing. */
  boilerplate?: JsonObject;
}

/** What we add to one of a host's files: settings among the user's own, or all of its text. */
export type Addition = Settings | { text: string };

export interface WiredFile {
  /** Relative to the root of a working tree. */
  path: string;
  /** Never committed, or written only for a team. By default `--team` decides. */
  audience?: "personal" | "team";
  /** It is only there to be committed, so that every worktree has its folder. This tells the user why. */
  keepsFolder?: string;
  /** The host reads the main worktree's copy from every linked one. */
  inMainWorktree?: boolean;
  /** It holds only the MCP server, so it says nothing of whether the hooks are wired. */
  serverOnly?: boolean;
  addition(caller: Caller): Addition;
}

/** Something that only the user may grant. */
export interface Approval {
  /** What is wrong while it is owed. */
  lack: string;
  /** How to grant it. */
  what: string;
  /** Undefined when the host's settings do not show it. */
  granted: boolean | undefined;
  /** A file whose change makes it owed again. */
  covers?: string;
}

/** Everything that set-up needs to know about a host. */
export interface HostProfile {
  /** Signs that it is in use: programs on the PATH, its folder in the user's home, and paths in the repository. */
  programs: string[];
  userFolder?(): string;
  markers: string[];
  /** Where it looks for a project's skills. */
  skillFolder: string;
  /** The instruction file that it really reads in this tree, and whose creation would hide no other. */
  instructionFile(root: string): string;
  /** An instruction file that is never committed, and so reaches no teammate. */
  personalInstructions?: string;
  files: WiredFile[];
  approvals(project: Project): Approval[];
  /** Whether our plugin is on, which brings the hooks with no wiring. */
  hasPlugin?(project: Project): boolean;
}

export const SERVER_NAME = "carryover";

/** The plugin's name and its marketplace's, as hosts list it. */
export const PLUGIN_ID = "carryover@carryover";

/** Far above a hook's own deadlines: it matters only on a machine that has stalled. */
export const TIMEOUT_SECONDS = 10;

/** The hook entry that Claude Code introduced, and that Codex and Gemini CLI share. */
export function hookGroup(handler: JsonObject, matcher?: string): JsonObject {
  return { ...(matcher && { matcher }), hooks: [{ type: "command", ...handler }] };
}

export function serverCommand({ program: [command, ...args] }: Caller): JsonObject {
  return { command, args: [...args, "mcp"] };
}

/** Read by Claude Code and Copilot alike. */
export const MCP_JSON: WiredFile = {
  path: ".mcp.json",
  serverOnly: true,
  addition: (caller) => ({ server: { table: "mcpServers", entry: serverCommand(caller) } }),
};
