import { spawn } from "node:child_process";
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { distFile } from "../installation.ts";
import { localFolder, type Project } from "./project.ts";

/** Starts `<name>.worker.ts` as a short-lived process in the project's root, and does not wait for it. */
export function startWorker(project: Project, name: string, ...args: string[]): void {
  // The launcher sets this variable aside, since it triples a hook's start-up. A worker may need it to reach a model.
  const env = { NODE_EXTRA_CA_CERTS: process.env.CARRYOVER_EXTRA_CA_CERTS, ...process.env };
  const options = { cwd: project.root, env, detached: true, stdio: "ignore", windowsHide: true } as const;
  spawn(process.execPath, [distFile(`${name}.worker.js`), ...args], options)
    // The work is still queued, and the next command picks it up.
    .on("error", () => {})
    .unref();
}

/** True at most once in each period, for work that need not be done at every chance. */
export function isDueAgain(project: Project, name: string, periodMs: number): boolean {
  const file = join(localFolder(project, "locks"), `${name}.last`);
  // A clock that was set back must not put the work off.
  if (Math.abs(Date.now() - (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0)) < periodMs) return false;
  writeFileSync(file, "\n");
  return true;
}
