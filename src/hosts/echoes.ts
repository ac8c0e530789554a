import { appendFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { readBytes } from "../project/files.ts";
import { localFolder, type Project } from "../project/project.ts";
import { fingerprint } from "../project/text.ts";
import type { HookCall } from "./adapter.ts";

/** Set by a hook line that may run beside another of ours for the same host: the team's, or the plugin's. */
export const WIRING_VARIABLE = "CARRYOVER_WIRING";

/** Set by the launcher, to its process id, when it sends again what a server took and did not answer. */
export const RESENT_VARIABLE = "CARRYOVER_RESENT";

const REMEMBERED_BYTES = 16 * 1024;
const MOST_BYTES = 1024 * 1024;

/**
 * Whether another wiring has delivered this event. Copilot and Cursor also run Claude Code's hooks, and a plugin runs
 * beside a project's own. The hooks may run at once, so each appends its claim, and the first in the file wins.
 */
export function isEcho(project: Project, calledAs: string, call: HookCall): boolean {
  if (!call.occasion) return false;
  const file = join(localFolder(project), "deliveries");
  if ((statSync(file, { throwIfNoEntry: false })?.size ?? 0) > MOST_BYTES) rmSync(file, { force: true });
  const event = `\n${fingerprint(`${call.host} ${call.sessionId} ${call.agent} ${call.occasion}`)} `;
  const claim = `${event}${calledAs}/${process.env[WIRING_VARIABLE] ?? ""};`;
  appendFileSync(file, claim);
  const claims = readBytes(file, -REMEMBERED_BYTES);
  return claims.indexOf(event) !== claims.indexOf(claim);
}
