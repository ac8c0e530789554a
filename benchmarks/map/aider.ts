import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { fingerprint } from "../../src/project/text.ts";
import { cleanEnv, type Scratch } from "../../test/support/scratch.ts";
import { sh, WORK } from "./trees.ts";

const RELEASE = "aider-chat==0.86.2";
const SCRIPT = join(import.meta.dirname, "aider_map.py");
const PYTHON = join(WORK, "aider/bin/python");

export const AIDER_CACHE = ".aider.tags.cache.v4";

export function installAider(): void {
  if (existsSync(join(WORK, "aider/bin/aider"))) return;
  mkdirSync(WORK, { recursive: true });
  sh(WORK, "python3", "-m", "venv", "aider");
  sh(WORK, PYTHON, "-m", "pip", "install", "-q", RELEASE);
}

/** It reads one query a line. */
export function aiderCommand(repo: Scratch, budget: number): string[] {
  return [PYTHON, SCRIPT, repo.root, String(budget)];
}

/** Aider's map for each query. They take minutes, so they are kept until the queries or the set-up change. */
export async function aiderMaps(repo: Scratch, budget: number, queries: string[]) {
  const key = fingerprint([RELEASE, readFileSync(SCRIPT, "utf8"), repo.root, budget, ...queries].join("\n"));
  const file = join(WORK, `aider-${key}.jsonl`);
  if (!existsSync(file)) {
    const [program, ...args] = aiderCommand(repo, budget);
    const options = { input: queries.join("\n"), env: cleanEnv(repo.home), extendEnv: false };
    writeFileSync(file, (await execa(program!, args, options)).stdout);
  }
  const lines = readFileSync(file, "utf8").split("\n");
  return lines.map((line): { files: string[]; tokens: number } => JSON.parse(line));
}
