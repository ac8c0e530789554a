import { setTimeout as sleep } from "node:timers/promises";
import type { RealHost } from "../../test/real-hosts/support/drivers.ts";
import { session } from "../../test/real-hosts/support/session.ts";
import { eventsOf } from "../../test/support/journals.ts";
import { createRepo, type Scratch } from "../../test/support/scratch.ts";
import { emptyNodeMs, median, waitForWorkers } from "./measure.ts";

export const COMMANDS = 60;
const WARM_UP_COMMANDS = 10;
/** Commands in a row, with no pause between them, so that work which a hook leaves behind delays the next one. */
const COMMANDS_IN_A_ROW = 5;
const SETTLE_MS = 60;

/** A session of a real host whose model waits to be told to ask for the next command. */
function steppedSession(repo: Scratch, host: RealHost) {
  let release = (): void => {};
  let arrived = (): void => {};
  const nextRequest = (): Promise<void> =>
    new Promise((resolve) => {
      arrived = resolve;
    });
  const ready = nextRequest();
  const steps = Array.from({ length: WARM_UP_COMMANDS + COMMANDS }, (_, n) => ({ shell: `echo step ${n}` }));
  const beforeStep = (): Promise<void> =>
    new Promise((resolve) => {
      release = resolve;
      arrived();
    });
  const ended = session(repo, host, { prompt: "Count the steps", steps, beforeStep });
  return {
    ready: Promise.race([ready, ended]),
    /** From the model's answer to the host's next request. */
    async timeCommand(): Promise<number> {
      const [next, started] = [nextRequest(), performance.now()];
      release();
      await Promise.race([next, ended]);
      return performance.now() - started;
    },
    finish(): Promise<unknown> {
      release();
      return ended;
    },
  };
}

export interface Added {
  /** The medians of a command without Carryover, of what Carryover adds to it, and of `node -e 0`. */
  bareMs: number;
  addedMs: number;
  nodeMs: number;
}

/** Runs the same commands in `wired` and in a repository without Carryover. They take turns, so they meet the same machine. */
export async function timeCommands(host: RealHost, wired: Scratch): Promise<Added> {
  wired.cli("init", "--host", host, "--no-import");
  const repos = [createRepo({}, { initialised: false }), wired];
  const runs = repos.map((repo) => ({ repo, agent: steppedSession(repo, host), times: [] as number[] }));
  const nodeTimes: number[] = [];
  await Promise.all(runs.map(({ agent }) => agent.ready));
  waitForWorkers(wired);
  for (let done = 0; done < WARM_UP_COMMANDS + COMMANDS; done += COMMANDS_IN_A_ROW) {
    for (const { repo, agent, times } of runs) {
      nodeTimes.push(emptyNodeMs(repo));
      for (let n = 0; n < COMMANDS_IN_A_ROW; n++) times.push(await agent.timeCommand());
      await sleep(SETTLE_MS);
    }
  }
  await Promise.all(runs.map(({ agent }) => agent.finish()));
  const journalled = eventsOf(wired, host, "command").filter(({ command }: any) => command.includes("echo step"));
  if (journalled.length !== WARM_UP_COMMANDS + COMMANDS)
    throw new Error(`${host}: ${journalled.length} were journalled.`);
  const [bareMs = 0, wiredMs = 0] = runs.map(({ times }) => median(times.slice(WARM_UP_COMMANDS)));
  return { bareMs, addedMs: wiredMs - bareMs, nodeMs: median(nodeTimes) };
}
