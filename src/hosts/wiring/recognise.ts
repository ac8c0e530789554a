import { asObject, asString, asStrings } from "../../project/json.ts";

/** Whether text names the launcher, as every hook line does that any version wrote. */
export function namesLauncher(text: string): boolean {
  return /\bcarryover[\\/]+launch\b/.test(text);
}

export function isOurHook(handler: unknown): boolean {
  const { command, bash } = asObject(handler);
  const line = asString(command) ?? asString(bash) ?? "";
  return namesLauncher(line) && line.includes(" hook ");
}

/** Whether an MCP server's entry is as `init` writes it, with nothing of the user's added. */
export function isOurServer(entry: unknown): boolean {
  const { command, args, type: _type, ...extra } = asObject(entry);
  const line = [...asStrings(command), ...asStrings(args)].join(" ");
  return (
    Object.keys(extra).length === 0 && (line === "carryover mcp" || (namesLauncher(line) && line.endsWith(" mcp")))
  );
}
