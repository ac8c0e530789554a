import { spawn } from "node:child_process";
import { distFile } from "../installation.ts";
import type { Project } from "./project.ts";

/** Starts `<name>.worker.ts` as a short-lived process in the project's root, and does not wait for it. */
export function startWorker(project: Project, name: string): void {
  const options = { cwd: project.root, detached: true, stdio: "ignore", windowsHide: true } as const;
  spawn(process.execPath, [distFile(`${name}.worker.js`)], options)
    // The work is still queued, and the next command picks it up.
    .on("error", () => {})
    .unref();
}
