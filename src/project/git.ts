import { spawnSync } from "node:child_process";
import { CarryoverError } from "./errors.ts";

export interface GitOptions {
  input?: string;
  timeoutMs?: number;
  /** Variables to add, or with no value to take away. */
  env?: NodeJS.ProcessEnv;
}

/** Runs git and returns what it printed. */
export function git(cwd: string, args: string[], { input, timeoutMs = 60_000, env }: GitOptions = {}): string {
  const result = spawnSync("git", args, {
    cwd,
    input,
    encoding: "utf8",
    timeout: Math.max(1, Math.ceil(timeoutMs)),
    maxBuffer: 256 * 1024 * 1024,
    windowsHide: true,
    // Without this, `git status` takes the index lock and can fail the user's own commit.
    env: { ...process.env, ...env, GIT_OPTIONAL_LOCKS: "0", GIT_TERMINAL_PROMPT: "0" },
  });
  if (result.status === 0) return result.stdout;
  throw new CarryoverError("GIT_FAILED", `git ${args[0]} failed: ${result.error?.message ?? result.stderr.trim()}`);
}

/** For questions that may have no answer: undefined when git fails, is missing or runs out of time. */
export function askGit(cwd: string, args: string[], options?: GitOptions): string | undefined {
  try {
    return git(cwd, args, options);
  } catch {
    return undefined;
  }
}
