import { asNumber, asString } from "../../project/json.ts";
import { argumentsOf } from "./tools.ts";

const POLLING_TOOLS = /^(?:write_stdin|(?:read|write)_(?:bash|powershell))$/;

/** The name by which a call refers to a running command, in Codex's or Copilot's words. */
export function handleIn(input: unknown): string | undefined {
  const { session_id, shellId, sessionId } = argumentsOf(input);
  const handle = session_id ?? shellId ?? sessionId;
  return asString(handle) ?? asNumber(handle)?.toString();
}

/** Whether a tool only asks after a running command, or types into it. */
export function isPoll(tool: string): boolean {
  return POLLING_TOOLS.test(tool);
}
