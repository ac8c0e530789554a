import { spawn } from "node:child_process";
import { join } from "node:path";
import { runLine } from "../../test/support/relay.ts";
import { BIN, cleanEnv, type Scratch } from "../../test/support/scratch.ts";

const OWN_TIME = join(import.meta.dirname, "own-time.cjs");

/** A small seeded generator, so that a failing run can be repeated. */
export function seededRandom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

export interface WriteOptions {
  /** Kills the writer after this long. */
  killAfterMs?: number;
  /** Extra arguments for Node. */
  nodeArgs?: string[];
}

async function runTimedLine(repo: Scratch, line: string, input: string) {
  const started = performance.now();
  const ran = await runLine(repo, line, input);
  return { ...ran, ownMs: performance.now() - started };
}

/** Makes writes through the real doors, notes which were acknowledged, and checks that each of those survives. */
export class Ledger {
  readonly records: string[] = [];
  readonly events: string[] = [];
  readonly problems: string[] = [];
  kills = 0;
  slowestHookMs = 0;
  #serial = 0;

  nextMark(): string {
    return `mark${++this.#serial}x`;
  }

  #run(repo: Scratch, args: string[], input: string, { killAfterMs, nodeArgs = [] }: WriteOptions) {
    const child = spawn(process.execPath, [...nodeArgs, BIN, ...args], {
      cwd: repo.root,
      env: cleanEnv(repo.home),
      stdio: ["pipe", "ignore", "pipe", "pipe"],
    });
    const timer = killAfterMs === undefined ? undefined : setTimeout(() => child.kill("SIGKILL"), killAfterMs);
    let stderr = "";
    child.stderr?.on("data", (chunk) => {
      stderr += chunk;
    });
    let ownMs = 0;
    child.stdio[3]?.on("data", (chunk) => {
      ownMs = Number(String(chunk));
    });
    child.stdin?.on("error", () => {}).end(input);
    return new Promise<{ status: number | null; stderr: string; ownMs: number }>((resolve) => {
      child.on("close", (status) => {
        clearTimeout(timer);
        if (status === null) this.kills++;
        resolve({ status, stderr, ownMs });
      });
    });
  }

  /** Returns the error, if the command reported one. */
  async remember(repo: Scratch, options: WriteOptions = {}): Promise<string | undefined> {
    const mark = this.nextMark();
    const { status, stderr } = await this.#run(repo, ["remember", `Note ${mark}`], "", options);
    if (status === 0) this.records.push(mark);
    return status ? stderr : undefined;
  }

  /** Sends one of the events that carry text. With `acknowledges` off, exit 0 promises nothing. `line` is a host's hook line. */
  async hook(
    repo: Scratch,
    session: string,
    turn: number,
    options: WriteOptions & { acknowledges?: boolean; line?: string } = {},
  ): Promise<void> {
    const mark = this.nextMark();
    const bash = { tool_name: "Bash", tool_input: { command: `./${mark}` }, tool_use_id: mark };
    const payloads = [
      { hook_event_name: "SessionStart", source: "resume" },
      { hook_event_name: "UserPromptSubmit", prompt: `Look at ${mark}` },
      { hook_event_name: "PostToolUseFailure", ...bash, error: `Exit code 127\nsh: ./${mark}: not found` },
      { hook_event_name: "PostToolUse", ...bash, tool_response: { stdout: "ok" } },
      { hook_event_name: "Stop", last_assistant_message: `Finished ${mark}` },
    ];
    const input = JSON.stringify({ session_id: session, cwd: repo.root, ...payloads[turn % payloads.length] });
    const nodeArgs = ["--require", OWN_TIME, ...(options.nodeArgs ?? [])];
    const { status, stderr, ownMs } = options.line
      ? await runTimedLine(repo, options.line, input)
      : await this.#run(repo, ["hook", "claude-code"], input, { ...options, nodeArgs });
    this.slowestHookMs = Math.max(this.slowestHookMs, ownMs);
    if (status || stderr) this.problems.push(`A hook exited ${status}: ${stderr}`);
    if (status === 0 && input.includes(mark) && options.acknowledges !== false) this.events.push(mark);
  }

  verify(repo: Scratch): void {
    const marksIn = (value: unknown) => new Set(JSON.stringify(value).match(/mark\d+x/g));
    const records = marksIn(repo.json("recall", "--kind", "fact", "--all", "--limit", "1000000"));
    const events = marksIn(repo.json("log", "--search", "mark", "--to", "1000000"));
    const lost = [
      ...this.records.filter((mark) => !records.has(mark)),
      ...this.events.filter((mark) => !events.has(mark)),
    ];
    const { broken, troubles } = repo.json("status");
    if (lost.length > 0) this.problems.push(`Lost: ${lost.join(", ")}`, `Troubles noted: ${JSON.stringify(troubles)}`);
    if (!(this.slowestHookMs > 0)) this.problems.push("No hook reported its time.");
    if (this.records.length === 0 || this.events.length === 0)
      this.problems.push("No write of one kind was acknowledged.");
    for (const { file, problem } of broken) this.problems.push(`${file}: ${problem}`);
  }
}
