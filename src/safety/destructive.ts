import type { SimpleCommand } from "../evidence/shell/command.ts";
import { hazardsOfCommand } from "./hazards.ts";

export function harmOf(
  command: SimpleCommand,
  root: string,
): { effect: string; losesUncommitted?: boolean } | undefined {
  const harm = hazardsOfCommand(command, root).find(({ tag }) => tag === "destroys");
  return harm && { effect: harm.reason, losesUncommitted: harm.losesUncommitted };
}
