// Time and memory of a model-free dream over 700 real transcripts, and of a rerun.
import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BIN, cleanEnv, hasShared, SHARED, scratchFolder } from "../../test/support/scratch.ts";

const TRAJECTORIES = 700;
const TARGET = { seconds: 60, megabytes: 500 };

/** Repeats the public series under new session and call ids, so that no copy is taken for one that was read. */
function writeInputs(folder: string): number {
  const series = join(SHARED, "corpus/series");
  const files = readdirSync(series, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".jsonl"));
  mkdirSync(folder);
  let bytes = 0;
  for (let index = 0; index < TRAJECTORIES; index++) {
    const copy = Math.floor(index / files.length);
    const text = readFileSync(join(series, files[index % files.length]!), "utf8")
      .replace(/\b[\da-f](?=[\da-f]{7}-[\da-f]{4}-)/g, String(copy))
      .replace(/"(toolu|call|msg)_/g, `"$1_${copy}`)
      .replace(/"timestamp":"2026/g, `"timestamp":"${2026 - copy}`);
    writeFileSync(join(folder, `${index}.jsonl`), text);
    bytes += Buffer.byteLength(text);
  }
  return bytes;
}

function measure(name: string, home: string): boolean {
  const probe = join(home, "probe.cjs");
  writeFileSync(probe, 'process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())))');
  const dream = [BIN, "dream", "inputs", "--out", "memory", "--json"];
  const started = performance.now();
  // Started by a shell, since a child of this process would inherit its peak.
  const { stdout, stderr } = spawnSync(
    "sh",
    ["-c", '"$@"; true', "sh", process.execPath, "--require", probe, ...dream],
    {
      cwd: home,
      env: cleanEnv(home),
      encoding: "utf8",
    },
  );
  const wall = (performance.now() - started) / 1000;
  if (!stdout) throw new Error(stderr);
  const { trajectories } = JSON.parse(stdout);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr);
  const [cpu, megabytes] = [(userCPUTime + systemCPUTime) / 1e6, maxRSS / 1024];
  console.log(
    `${name}: ${trajectories} trajectories, ${cpu.toFixed(1)} s of CPU (${wall.toFixed(1)} s), ${megabytes.toFixed(0)} MB`,
  );
  return trajectories >= TRAJECTORIES && cpu < TARGET.seconds && megabytes < TARGET.megabytes;
}

if (hasShared("corpus/series")) {
  const home = scratchFolder();
  try {
    console.log(`Input: ${TRAJECTORIES} files, ${(writeInputs(join(home, "inputs")) / 1e6).toFixed(0)} MB`);
    if (["First dream", "Rerun"].map((name) => measure(name, home)).includes(false)) process.exitCode = 1;
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}
