// Starting Node takes longer than most tool calls do. So the MCP server, which the host keeps running anyway, also
// answers that host's hooks: the launcher passes them on through named pipes. Where no server answers, the launcher
// starts Node. The launcher's half is in setup/launcher.ts.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { distFile } from "../installation.ts";
import { launcherFile, relayFolder } from "../setup/launcher.ts";

/** Answers the parent process's hooks for as long as this process lives. A thread keeps a slow MCP tool from delaying them. */
export function startRelay(): void {
  if (process.platform === "win32" || !existsSync(launcherFile())) return;
  const folder = join(relayFolder(), `${process.ppid}-${process.pid}`);
  const withdraw = (): void => {
    try {
      rmSync(folder, { recursive: true, force: true });
    } catch {
      // Pipes that nobody reads do no harm, and the next server removes them.
    }
  };
  process.on("exit", withdraw);
  new Worker(distFile("relay.worker.js"), { workerData: folder }).on("error", withdraw).unref();
}
