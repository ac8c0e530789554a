const TITLES = {
  "claude-code": "Claude Code",
  codex: "Codex",
  copilot: "Copilot",
  gemini: "Gemini CLI",
  opencode: "OpenCode",
  cursor: "Cursor",
  generic: "another agent",
} as const;

export type HostName = keyof typeof TITLES;

export const HOST_NAMES = Object.keys(TITLES) as HostName[];

/** A host's name as people write it. */
export function hostTitle(host: string): string {
  return Object.hasOwn(TITLES, host) ? TITLES[host as HostName] : host;
}
