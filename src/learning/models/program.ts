import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { oneLine } from "../../project/text.ts";
import type { ProviderRequest } from "./provider.ts";

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

export function missingProgram(program: string): string | undefined {
  const endings = process.platform === "win32" ? [".exe", ".cmd"] : [""];
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = folders.some((folder) => endings.some((ending) => existsSync(join(folder, program + ending))));
  return found ? undefined : `\`${program}\` is not on the PATH. Install it, or choose another model.`;
}

function endProcessTree(pid: number | undefined): void {
  if (pid === undefined) return;
  try {
    if (process.platform === "win32") spawnSync("taskkill", ["/pid", `${pid}`, "/t", "/f"], { windowsHide: true });
    else process.kill(-pid, "SIGKILL");
  } catch {
    // It has ended by itself.
  }
}

/** Gives `work` an empty folder, where an agent finds no instructions, hooks, `.env` or source files. */
export async function inEmptyFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), "carryover-model-"));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Runs an agent's program on a prompt. Whatever it starts ends with it, at the deadline, or when we are stopped. */
export async function runProgram(
  program: string,
  args: string[],
  cwd: string,
  { prompt, signal }: ProviderRequest,
): Promise<{ stdout: string; failure?: string }> {
  const { execa } = await import("execa");
  const child = execa(program, args, {
    cwd,
    input: prompt,
    // Hooks that an administrator manages run whatever the flags say.
    env: { CARRYOVER_DISABLE: "1" },
    detached: process.platform !== "win32",
    maxBuffer: 8 * 1024 * 1024,
    reject: false,
  });
  const end = (): void => endProcessTree(child.pid);
  const stop = (name: NodeJS.Signals): void => {
    end();
    process.kill(process.pid, name);
  };
  child.once("exit", end);
  signal.addEventListener("abort", end);
  for (const name of STOP_SIGNALS) process.once(name, stop);
  const { stdout, stderr, failed, exitCode, originalMessage } = await child;
  signal.removeEventListener("abort", end);
  for (const name of STOP_SIGNALS) process.off(name, stop);

  const said = oneLine((stderr || stdout || originalMessage || "").slice(-300), 300);
  return { stdout, failure: failed ? `${program} exited with ${exitCode ?? "a signal"}: ${said}` : undefined };
}
