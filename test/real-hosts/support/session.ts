import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { cleanEnv, createRepo, type Scratch } from "../../support/scratch.ts";
import { DRIVERS, type RealHost } from "./drivers.ts";
import { startModel } from "./model.ts";
import type { Answer, ToolCall } from "./protocols.ts";

const TIMEOUT_MS = 300_000;
const MOST_REPEATS = 30;
const SUMMARY = "## Objective\n- <state_snapshot>The work goes on.</state_snapshot>";

/** Starts a subagent's task, by which its requests are told from its parent's. */
const DELEGATED = "Delegated task:";

/** One answer of the model. `kill` ends the host with SIGKILL in place of answering. */
export type Step = (
  | { shell: string }
  | { write: string; content: string }
  | { mcp: string; input: object }
  | { say: string }
  | { call: ToolCall }
  | { delegate: Step[] }
  | { kill: true }
  /** For what a host does in the background: plays the steps again and again, until a request holds the text. */
  | { repeat: Step[]; until: string }
) & { inputTokens?: number };

export interface Script {
  prompt: string;
  steps?: Step[];
  /** Where the user starts the host. */
  cwd?: string;
  resume?: boolean;
  args?: string[];
  env?: Record<string, string>;
  /** Awaited before each step is played. */
  beforeStep?: () => Promise<void>;
}

/** The text of each request that the model received. Request N is the one that step N answered. */
export interface Heard {
  main: string[];
  subagent: string[];
  asides: string[];
}

/** Runs one session of a real host, with nothing of this machine's environment but its PATH. */
export async function session(repo: Scratch, name: RealHost, script: Script): Promise<Heard> {
  const { prompt, steps = [], cwd = repo.root, resume = false, args = [] } = script;
  const driver = DRIVERS[name];
  const heard: Heard = { main: [], subagent: [], asides: [] };
  const subagentSteps = steps.flatMap((step) => ("delegate" in step ? step.delegate : []));
  const mainSteps = steps.flatMap((step): Step[] =>
    "delegate" in step ? driver.delegate(`${DELEGATED} help.`).map((call) => ({ call })) : [step],
  );

  let repeats = 0;
  function nextOf(script: Step[], request: string): Step | undefined {
    const step = script.shift();
    if (!step || !("repeat" in step)) return step;
    if (!request.includes(step.until) && repeats++ < MOST_REPEATS) {
      // Some hosts stop an agent that makes the same call several times.
      script.unshift({ shell: `sleep 1 # ${repeats}` }, ...step.repeat, step);
    }
    return nextOf(script, request);
  }

  function play(step: Step = { say: "Done." }): Answer | undefined {
    if ("shell" in step) return { ...step, call: driver.shell(step.shell) };
    if ("write" in step) return { ...step, call: driver.write(join(cwd, step.write), step.content) };
    if ("mcp" in step) return { ...step, call: driver.mcp(step.mcp, step.input) };
    if ("say" in step) return { ...step, text: step.say };
    return "call" in step ? step : void kill();
  }

  const model = await startModel(async (request) => {
    if (driver.isAside(request)) {
      heard.asides.push(request.text);
      return { text: SUMMARY };
    }
    // Our own notes may quote the user's prompt to a subagent.
    const theirs = withoutNotes(request.text);
    const isSubagent = request.headers["x-openai-subagent"] || (theirs.includes(DELEGATED) && !theirs.includes(prompt));
    (isSubagent ? heard.subagent : heard.main).push(request.text);
    await script.beforeStep?.();
    return play(nextOf(isSubagent ? subagentSteps : mainSteps, request.text));
  });

  const { command, env } = await driver.launch({ url: model.url, home: repo.home, root: repo.root, prompt, resume });
  const [program = "", ...words] = command;
  const TMPDIR = join(repo.home, "tmp");
  mkdirSync(TMPDIR, { recursive: true });
  const host = spawn(program, [...words, ...args], {
    cwd,
    env: { ...cleanEnv(repo.home), TMPDIR, PWD: cwd, SHELL: "/bin/bash", NO_COLOR: "1", ...env, ...script.env },
    stdio: ["ignore", "pipe", "pipe"],
    // A process group of its own, so that killing it leaves no child behind.
    detached: true,
  });
  const kill = (): unknown => host.pid && process.kill(-host.pid, "SIGKILL");
  let printed = "";
  for (const stream of [host.stdout, host.stderr])
    stream.on("data", (text) => {
      printed += text;
    });
  const timer = setTimeout(kill, TIMEOUT_MS);
  const [status] = await once(host, "exit").finally(() => {
    clearTimeout(timer);
    model.close();
  });

  const left = mainSteps.length + subagentSteps.length;
  if (left > 0 || (status !== 0 && !steps.some((step) => "kill" in step))) {
    throw new Error(`${name} exited ${status} with ${left} steps unplayed:\n${printed.slice(-3000)}`);
  }
  return heard;
}

/** A project in which `npm test` fails and `npm run test:unit` works. Its path has a space. */
export function shop(hosts: RealHost[], files: Record<string, string> = {}, ...flags: string[]): Scratch {
  const repo = createRepo(
    {
      "package.json": JSON.stringify({ name: "shop", scripts: { "test:unit": "node --test" } }),
      ".npmrc": "update-notifier=false\n",
      "src/index.js": "",
      ...files,
    },
    { initialised: false, name: "my shop" },
  );
  if (hosts.length > 0) repo.cli("init", ...hosts.flatMap((name) => ["--host", DRIVERS[name].host]), ...flags);
  return repo;
}

/** OpenCode 2 passes a denial on as JSON, so its line breaks are escaped. */
const NOTE =
  /<carryover[^>\n]*>(?:\n|\\n).*?<\/carryover>|(?:Stopped|Sent back) once by Carryover[^\n]*(?:\n[^\n]+)?/gs;

/** Gemini CLI escapes angle brackets. */
const unescaped = (request = ""): string => request.replaceAll("&lt;", "<").replaceAll("&gt;", ">");

/** Each thing that Carryover said in a request. */
export const notesIn = (request: string | undefined): string[] => unescaped(request).match(NOTE) ?? [];

export const withoutNotes = (request: string | undefined): string => unescaped(request).replace(NOTE, "");

export const told = (request: string | undefined): string => notesIn(request).join("\n");
