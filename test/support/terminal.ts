import { spawn } from "node:child_process";
import { once } from "node:events";
import { onTestFinished } from "vitest";
import { BIN, cleanEnv, type Scratch } from "./scratch.ts";

/** `script` gives a command a terminal, and takes other arguments outside Linux. */
export const CAN_OPEN_TERMINAL = process.platform === "linux";

/** Runs a command on a terminal, and types each answer once the screen matches its pattern. */
export async function onTerminal(
  repo: Scratch,
  args: string,
  typing: [screen: RegExp, keys: string][],
  env: Record<string, string> = {},
): Promise<{ status: number; screen: string }> {
  const command = `stty cols 120 rows 40; "${process.execPath}" "${BIN}" ${args}`;
  const options = { cwd: repo.root, env: { ...cleanEnv(repo.home), ...env } };
  const child = spawn("script", ["-qec", command, "/dev/null"], options);
  onTestFinished(() => void child.kill());
  let [screen, typed] = ["", 0];
  child.stdout.setEncoding("utf8").on("data", (chunk) => {
    screen += chunk;
    if (typing[typed]?.[0].test(screen)) child.stdin.write(typing[typed++]?.[1]);
  });
  const [status] = await once(child, "close");
  return { status, screen };
}
