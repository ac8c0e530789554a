import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { listFolder } from "../../src/project/files.ts";
import { pause } from "../../src/project/pause.ts";
import { BIN, cleanEnv, type Scratch } from "../../test/support/scratch.ts";

export interface Call {
  repo: Scratch;
  args: string[];
  input?: string;
  /** A host's hook line, to run in a shell in place of `args`. */
  line?: string;
}

export interface Case {
  name: string;
  /** As a multiple of `node -e 0`. */
  target?: number;
  /** Does whatever must come first, untimed, and returns the call to time. */
  prepare(): Call;
  /** What it must print, so that a call that did nothing is never timed as a fast one. */
  prints: RegExp;
}

export interface Measured {
  ratio: number;
  slowestMs: number;
  /** Of a process of its own. */
  peakMb?: number;
}

const WARM_UP_ROUNDS = 2;

function timed(
  args: string[],
  { repo, input }: Omit<Call, "args">,
  program = process.execPath,
): { ms: number; stdout: string } {
  const started = performance.now();
  const options = { cwd: repo.root, env: cleanEnv(repo.home), input, encoding: "utf8", maxBuffer: 1 << 28 } as const;
  const { status, stdout, stderr } = spawnSync(program, args, options);
  const ms = performance.now() - started;
  if (status !== 0) throw new Error(`${args.join(" ")} exited ${status}: ${stderr}`);
  return { ms, stdout };
}

/** A hook may leave work to a background process, which must not compete with the next measurement. */
export function waitForWorkers(repo: Scratch): void {
  pause(150);
  while (listFolder(repo.path(".git/carryover/locks")).some((name) => /^(?:catch-up$|checkpoint-)/.test(name)))
    pause(20);
}

function peakMegabytes(call: Call): number | undefined {
  if (call.line) return undefined;
  const [probe, result] = [join(call.repo.home, "probe.cjs"), join(call.repo.home, "peak")];
  const write = `require("fs").writeFileSync(${JSON.stringify(result)}, String(process.resourceUsage().maxRSS))`;
  writeFileSync(probe, `process.on("exit", () => ${write})`);
  // Started by a shell, since a child of this large process would inherit its peak.
  const options = { cwd: call.repo.root, env: cleanEnv(call.repo.home), input: call.input, maxBuffer: 1 << 28 };
  spawnSync("sh", ["-c", '"$@"; true', "sh", process.execPath, "--require", probe, BIN, ...call.args], options);
  return Number(readFileSync(result, "utf8")) / 1024;
}

export const emptyNodeMs = (repo: Scratch): number => timed(["-e", "0"], { repo }).ms;

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1]!;

/** Times the case and `node -e 0` in turn, so that both meet the same machine. */
export function measure({ name, prepare, prints }: Case, rounds: number): Measured {
  const [own, baseline]: [number[], number[]] = [[], []];
  for (let round = -WARM_UP_ROUNDS; round < rounds; round++) {
    const call = prepare();
    waitForWorkers(call.repo);
    const empty = timed(["-e", "0"], call);
    const { ms, stdout } = call.line ? timed(["-c", call.line], call, "sh") : timed([BIN, ...call.args], call);
    if (!prints.test(stdout)) throw new Error(`"${name}" printed ${JSON.stringify(stdout)}, not ${prints}`);
    if (round < 0) continue;
    own.push(ms);
    baseline.push(empty.ms);
  }
  return { ratio: median(own) / median(baseline), slowestMs: Math.max(...own), peakMb: peakMegabytes(prepare()) };
}
