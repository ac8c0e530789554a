import { readFileSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { execa } from "execa";
import { table } from "../../src/cli/output.ts";
import { BIN, cleanEnv, createRepo, type Scratch } from "../../test/support/scratch.ts";
import { AIDER_CACHE, aiderCommand } from "./aider.ts";
import { filesOf, TREE_NAMES, tenfoldTree, tree } from "./trees.ts";

const QUERY = "cache the parsed template when loading a file";
const CACHE = ".git/carryover";
const CLOCK_TICKS = 100;

interface Cost {
  wall: number;
  cpu: number;
  megabytes: number;
}

/** CPU seconds of every finished descendant of this process. */
function childrenCpu(): number {
  const fields = readFileSync("/proc/self/stat", "utf8").split(") ")[1]!.split(" ");
  return (Number(fields[13]) + Number(fields[14])) / CLOCK_TICKS;
}

/** The peak resident size so far of a process and each of its living descendants, added up. */
function peakMegabytes(pid: number | string): number {
  try {
    const own = Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0) / 1024;
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").split(" ").filter(Boolean);
    return children.reduce((sum, child) => sum + peakMegabytes(child), own);
  } catch {
    return 0;
  }
}

async function measure(repo: Scratch, [program, ...args]: string[]): Promise<Cost> {
  const before = childrenCpu();
  const child = execa(program!, args, { cwd: repo.root, env: cleanEnv(repo.home), extendEnv: false, input: QUERY });
  let megabytes = 0;
  const sampler = setInterval(() => {
    megabytes = Math.max(megabytes, peakMegabytes(child.pid!));
  }, 20);
  const { durationMs } = await child.finally(() => clearInterval(sampler));
  return { wall: durationMs / 1000, cpu: childrenCpu() - before, megabytes };
}

function summary(costs: Cost[]): Cost {
  const median = (key: keyof Cost) => costs.map((cost) => cost[key]).sort((a, b) => a - b)[costs.length >> 1]!;
  return { wall: median("wall"), cpu: median("cpu"), megabytes: Math.max(...costs.map((cost) => cost.megabytes)) };
}

function cell({ wall, cpu, megabytes }: Cost): string {
  return `${wall.toFixed(2)} s, ${cpu.toFixed(2)} s CPU, ${Math.round(megabytes)} MB`;
}

interface Subject {
  repo: Scratch;
  command: string[];
  cache: string;
}

/** The subjects take turns, so that a change in the machine's load falls on all of them. */
async function compare(subjects: Subject[], state: "cold" | "warm", runs: number): Promise<Cost[]> {
  const costs = subjects.map((): Cost[] => []);
  for (let run = 0; run < runs; run++) {
    for (const [index, { repo, command, cache }] of subjects.entries()) {
      if (state === "cold") rmSync(repo.path(cache), { recursive: true, force: true });
      costs[index]!.push(await measure(repo, command));
    }
  }
  return costs.map(summary);
}

function carryover(repo: Scratch, budget: number): Subject {
  return { repo, command: [process.execPath, BIN, "map", QUERY, "--budget", `${budget}`], cache: CACHE };
}

async function rowsFor(label: string, subjects: Subject[], runs: number): Promise<string[][]> {
  const rows: string[][] = [];
  for (const state of ["cold", "warm"] as const) {
    const [first, second] = await compare(subjects, state, state === "cold" ? runs : runs + 4);
    const ratio = (key: keyof Cost) => `${(second![key] / first![key]).toFixed(1)}x`;
    rows.push([
      label,
      state,
      cell(first!),
      ...(second ? [cell(second), ratio("wall"), ratio("cpu")] : ["-", "-", "-"]),
    ]);
  }
  return rows;
}

export async function reportSpeed(budget: number, runs: number, withAider: boolean): Promise<void> {
  const rows = [["Tree", "Cache", "Carryover", "Aider", "Wall ratio", "CPU ratio"]];
  for (const name of TREE_NAMES) {
    const repo = tree(name);
    const peer = withAider ? [{ repo, command: aiderCommand(repo, budget), cache: AIDER_CACHE }] : [];
    rows.push(...(await rowsFor(`${name}, ${filesOf(repo).length} files`, [carryover(repo, budget), ...peer], runs)));
  }
  console.log(`\nOne map from a new process\n${table(rows)}`);
}

export async function reportScale(budget: number, runs: number): Promise<void> {
  const rows = await rowsFor("django", [carryover(tree("django"), budget), carryover(tenfoldTree(), budget)], runs);
  console.log(
    `\nTen times the files\n${table([["Tree", "Cache", "Once", "Ten copies", "Wall ratio", "CPU ratio"], ...rows])}`,
  );
}

/** An audit of a 331 KB file in which every line names a different missing path and runs a script. */
export async function reportAudit(runs: number): Promise<void> {
  const rule = (index: number) =>
    `- Keep \`src/part${index}.ts\` tidy, run \`npm run check -- ${index}\` and say why in the commit message.\n`;
  const text = Array.from({ length: 5_000 }, (_, index) => (index % 15 ? rule(index) : `\n## Area ${index}\n\n`)).join(
    "",
  );
  const repo = createRepo({ "AGENTS.md": text.slice(0, 331 * 1024) });
  const [cost] = await compare([{ repo, command: [process.execPath, BIN, "audit"], cache: CACHE }], "cold", runs);
  const [first] = repo.json("audit").findings;
  console.log(`\nAudit of a 331 KB file: ${cell(cost!)}; first finding: ${first.file} ${first.rule}`);
  for (const folder of [dirname(repo.root), repo.home]) rmSync(folder, { recursive: true });
}
