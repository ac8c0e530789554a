import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, realpathSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const MAX_OUTPUT_BYTES = 32 * 1024 * 1024;

export function isOnPath(program: string): boolean {
  const endings = process.platform === "win32" ? [".exe", ".cmd"] : [""];
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return folders.some((folder) => endings.some((ending) => existsSync(join(folder, program + ending))));
}

/** Gives `work` an empty folder, and removes it afterwards. */
export async function inEmptyFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "carryover-")));
  try {
    return await work(folder);
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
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

/** The programs that are running. They are in groups of their own, which Ctrl-C does not reach. */
const running = new Set<number | undefined>();

function stop(name: NodeJS.Signals): void {
  for (const pid of running) endProcessTree(pid);
  process.kill(process.pid, name);
}

export interface ProgramOptions {
  cwd: string;
  /** The whole environment: nothing is inherited. */
  env: NodeJS.ProcessEnv;
  input?: string;
  signal: AbortSignal;
}

export interface Ended {
  /** Absent when it was killed or never started. */
  exitCode?: number;
  aborted: boolean;
  stdout: string;
  stderr: string;
  /** Both streams as they came, or else why it could not start. */
  output: string;
}

/** Runs a program. Whatever it starts ends with it, when `signal` aborts, or when we are stopped. */
export async function runToEnd(program: string, args: string[], options: ProgramOptions): Promise<Ended> {
  const { execa } = await import("execa");
  const { cwd, env, input = "", signal } = options;
  const child = execa(program, args, {
    cwd,
    env,
    input,
    extendEnv: false,
    all: true,
    detached: process.platform !== "win32",
    maxBuffer: MAX_OUTPUT_BYTES,
    reject: false,
  });
  const end = (): void => endProcessTree(child.pid);
  const abort = (): void => {
    end();
    // A process that left the group may still hold the pipes open.
    for (const stream of [child.stdout, child.stderr]) stream.destroy();
  };
  child.once("exit", end);
  if (signal.aborted) abort();
  signal.addEventListener("abort", abort);
  if (running.size === 0) for (const name of STOP_SIGNALS) process.once(name, stop);
  running.add(child.pid);
  const { exitCode, stdout = "", stderr = "", all, originalMessage } = await child;
  signal.removeEventListener("abort", abort);
  running.delete(child.pid);
  if (running.size === 0) for (const name of STOP_SIGNALS) process.off(name, stop);
  const aborted = signal.aborted && exitCode === undefined;
  return { exitCode, aborted, stdout, stderr, output: all || originalMessage || "" };
}
