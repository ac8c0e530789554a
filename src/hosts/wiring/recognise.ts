import { asObject, asString } from "../../project/json.ts";

/** Whether a hook's handler runs Carryover, in any form that any version wrote. */
export function isOurHook(handler: unknown): boolean {
  const { command, bash } = asObject(handler);
  const line = asString(command) ?? asString(bash) ?? "";
  return /\bcarryover[\\/]launch\b/.test(line) && line.includes(" hook ");
}
