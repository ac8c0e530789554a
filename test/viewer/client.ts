import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { BIN, cleanEnv, type Scratch } from "../support/scratch.ts";

/** Calls a viewer's API as its page does. */
export function clientOf(url: string) {
  const call = async (path: string, init?: RequestInit): Promise<any> => {
    const response = await fetch(`${url}api/${path}`, init);
    const answer: any = await response.json();
    if (!response.ok) throw new Error(`${response.status} ${answer.error}`);
    return answer;
  };
  return {
    get: (path: string) => call(path),
    post: (path: string, change?: object) =>
      call(path, { method: "POST", headers: { origin: new URL(url).origin }, body: JSON.stringify(change) }),
  };
}

/** Runs the built `carryover view`. `stop` interrupts it and gives its exit status. */
export async function runView(repo: Scratch): Promise<{ url: string; stop(): Promise<number | null> }> {
  const child = spawn(process.execPath, [BIN, "view", "--no-open"], {
    cwd: repo.root,
    env: cleanEnv(repo.home),
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), exited]);
  const url = /http\S+/.exec(line)?.[0];
  if (!url) throw new Error("carryover view printed no address.");
  const stop = async () => {
    child.kill("SIGINT");
    return (await exited)[0];
  };
  return { url, stop };
}
