import { join } from "node:path";
import { readText } from "../../project/files.ts";
import type { Project } from "../../project/project.ts";
import { HOST_NAMES, type HostName } from "../names.ts";
import { claudeCodeProfile } from "./claude-code.ts";
import { codexProfile } from "./codex.ts";
import { copilotProfile } from "./copilot.ts";
import { cursorProfile } from "./cursor.ts";
import { geminiProfile } from "./gemini.ts";
import { mainRoot } from "./host-files.ts";
import { opencodeProfile } from "./opencode.ts";
import { type HostProfile, MCP_JSON, type WiredFile } from "./profile.ts";
import { namesLauncher } from "./recognise.ts";

export const PROFILES: Record<HostName, HostProfile> = {
  "claude-code": claudeCodeProfile,
  codex: codexProfile,
  copilot: copilotProfile,
  gemini: geminiProfile,
  opencode: opencodeProfile,
  cursor: cursorProfile,
  generic: {
    programs: [],
    markers: [],
    skillFolder: ".agents/skills",
    instructionFile: () => "AGENTS.md",
    files: [MCP_JSON],
    approvals: () => [],
  },
};

/** The copies of a file that the host may read when it is started in this checkout. */
function copiesOf(project: Project, file: WiredFile): string[] {
  const roots = new Set(file.inMainWorktree ? [mainRoot(project), project.root] : [project.root]);
  return [...roots].map((root) => join(root, file.path));
}

/** The hosts whose hooks call us in this checkout. */
export function wiredHosts(project: Project): HostName[] {
  const callsUs = (file: string): boolean => namesLauncher(readText(file) ?? "");
  return HOST_NAMES.filter((host) =>
    PROFILES[host].files.some((file) => !file.serverOnly && copiesOf(project, file).some(callsUs)),
  );
}

/** The hosts that call us through the plugin, wired or not. */
export function pluginHosts(project: Project): HostName[] {
  return HOST_NAMES.filter((host) => PROFILES[host].hasPlugin?.(project));
}

export function filesOf(hosts: readonly HostName[]): WiredFile[] {
  return [...new Set(hosts.flatMap((host) => PROFILES[host].files))];
}

/** The folders, relative to the root, in which the wired hosts look for skills. */
export function skillFolders(project: Project): string[] {
  return [...new Set(wiredHosts(project).map((host) => PROFILES[host].skillFolder))];
}
