import type { JsonObject } from "../project/json.ts";
import type { HostAdapter } from "./adapter.ts";
import { claudeCode } from "./claude-code.ts";
import { codex } from "./codex.ts";
import { copilot, isFromCopilot } from "./copilot.ts";
import { cursor, isFromCursor } from "./cursor.ts";
import { gemini } from "./gemini.ts";
import { generic } from "./generic.ts";
import type { HostName } from "./names.ts";
import { opencode } from "./opencode.ts";

/** Copilot and Cursor also run Claude Code's hooks, with payloads of their own. */
function realCaller(payload: JsonObject): HostAdapter {
  if (isFromCursor(payload)) return cursor;
  return isFromCopilot(payload) ? copilot : claudeCode;
}

export const ADAPTERS: Record<string, HostAdapter> = {
  "claude-code": {
    parse: (payload, eventName) => realCaller(payload).parse(payload, eventName),
    render: (reply, payload, eventName) => realCaller(payload).render(reply, payload, eventName),
    noticeLine: (notice, payload) => realCaller(payload).noticeLine?.(notice, payload),
  },
  codex,
  copilot,
  gemini,
  opencode,
  cursor,
  generic,
} satisfies Record<HostName, HostAdapter>;
