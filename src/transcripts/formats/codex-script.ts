import { parseObject } from "../../project/json.ts";
import type { Call } from "../calls/call.ts";
import { describeCall } from "../calls/tools.ts";

const SHELL_CALL = /tools\.(?:exec_command|shell_command)\(/g;

function literalOf(script: string, key: string): unknown {
  const quoted = new RegExp(`[{,]\\s{0,20}"?(?:${key})"?: ?("(?:[^"\\\\\\n]|\\\\.){0,8000}")\\s{0,20}[,}]`).exec(
    script,
  )?.[1];
  return quoted && parseObject(`{"value":${quoted}}`)?.value;
}

/**
 * The command of a code-mode script that runs exactly one, written as a plain string. Versions before the
 * `CommandExecution` item record nothing else of it. The script is never run.
 */
export function scriptCommand(script: string): Call | undefined {
  const calls = [...script.matchAll(SHELL_CALL)];
  if (calls.length !== 1) return undefined;
  const start = calls[0]?.index ?? 0;
  const rest = script.slice(start, start + 20_000);
  return describeCall("shell", { command: literalOf(rest, "cmd|command"), workdir: literalOf(rest, "workdir") });
}
