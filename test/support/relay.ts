import { spawn } from "node:child_process";
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { posixQuoted } from "../../src/project/shell-words.ts";
import { BIN, cleanEnv, type Ran, type Scratch } from "./scratch.ts";

/** This process stands in for a host: it runs the hook line that `init` wrote, and may run the MCP server. */
export function hookLineOf(repo: Scratch): string {
  return JSON.parse(repo.read(".claude/settings.local.json")).hooks.PostToolUse[0].hooks[0].command;
}

export const launcherOf = (repo: Scratch): string => join(repo.home, ".local/share/carryover/launch");

/** Gives the launcher a Node that notes each start, and returns their count so far. */
export function countNodeStarts(repo: Scratch, nodeArgs: string[] = []): () => number {
  const [launcher, node, starts] = [launcherOf(repo), join(repo.home, "node"), join(repo.home, "starts")];
  const start = [process.execPath, ...nodeArgs].map(posixQuoted).join(" ");
  writeFileSync(node, `#!/bin/sh\necho >>${posixQuoted(starts)}\nexec ${start} "$@"\n`, { mode: 0o755 });
  writeFileSync(starts, "");
  writeFileSync(launcher, readFileSync(launcher, "utf8").replace(/^node=.*/m, `node=${posixQuoted(node)}`));
  return () => statSync(starts).size;
}

export function runLine(repo: Scratch, line: string, input: string, { shell = "sh", env = {} } = {}): Promise<Ran> {
  const child = spawn(shell, ["-c", line], { cwd: repo.root, env: { ...cleanEnv(repo.home), ...env } });
  const ran: Ran = { status: null, stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      ran[stream] += text;
    });
  }
  child.stdin.on("error", () => {}).end(input);
  return new Promise((resolve) => child.on("close", (status) => resolve({ ...ran, status })));
}

/** Starts `carryover mcp`, and waits until it has made its pipes and answers through them. */
export async function startServer(repo: Scratch, nodeArgs: string[] = []) {
  const server = spawn(process.execPath, [...nodeArgs, BIN, "mcp"], { cwd: repo.root, env: cleanEnv(repo.home) });
  const exited = new Promise((resolve) => server.on("exit", resolve));
  const folder = join(repo.home, ".local/share/carryover/relay", `${process.pid}-${server.pid}`);
  while (!existsSync(folder)) {
    if (server.exitCode !== null) throw new Error(`The server exited ${server.exitCode}.`);
    await sleep(10);
  }
  return {
    folder,
    signal: (name: NodeJS.Signals) => server.kill(name),
    async kill(): Promise<void> {
      server.kill("SIGKILL");
      await exited;
    },
    async close(): Promise<void> {
      server.stdin.end();
      await exited;
    },
  };
}
