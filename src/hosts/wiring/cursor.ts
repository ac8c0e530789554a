import { USER_FOLDERS } from "../user-folders.ts";
import { type Caller, type HostProfile, MCP_JSON, type Settings, TIMEOUT_SECONDS } from "./profile.ts";

function hooks(caller: Caller): Settings {
  const handler = { command: caller.line("hook cursor"), timeout: TIMEOUT_SECONDS };
  return {
    boilerplate: { version: 1 },
    // One event name that Cursor does not know switches the whole file off.
    hooks: {
      sessionStart: handler,
      beforeSubmitPrompt: handler,
      preToolUse: { ...handler, matcher: "Shell|Write|Delete" },
      postToolUse: { ...handler, matcher: "Shell|Read|Write|Delete" },
      postToolUseFailure: { ...handler, matcher: "Shell" },
      afterFileEdit: handler,
      preCompact: handler,
      afterAgentResponse: handler,
      stop: handler,
      sessionEnd: handler,
    },
  };
}

export const cursorProfile: HostProfile = {
  programs: ["cursor", "cursor-agent"],
  userFolder: USER_FOLDERS.cursor,
  markers: [".cursor", ".cursorrules"],
  skillFolder: ".agents/skills",
  instructionFile: () => "AGENTS.md",
  files: [
    { path: ".cursor/hooks.json", addition: hooks },
    { ...MCP_JSON, path: ".cursor/mcp.json" },
  ],
  approvals: () => [
    {
      lack: "The workspace is not trusted.",
      what: "Trust the workspace in Cursor, and enable the MCP server in its settings.",
      granted: undefined,
    },
  ],
};
