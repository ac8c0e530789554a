// Runs the delivery tier on every arm and peer, and rewrites its table in docs/benchmark.md. Build first.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { installPeers } from "../peers/install.ts";

const root = join(import.meta.dirname, "../..");
const peers = join(root, "benchmarks/peers");
const adapters = readdirSync(peers)
  .filter((name) => name.endsWith(".json"))
  .flatMap((name) => ["--adapter", join(peers, name)]);

const report = execFileSync(
  process.execPath,
  [join(root, "dist/carryover.cjs"), "bench", "run", "--markdown", ...adapters],
  {
    env: { PATH: installPeers() + delimiter + process.env.PATH, DO_NOT_TRACK: "1" },
    stdio: ["ignore", "pipe", "inherit"],
    encoding: "utf8",
  },
);
console.log(report);
if (report.includes("\nSkipped:")) throw new Error("Something was skipped, so the page was left as it is.");

const page = join(root, "docs/benchmark.md");
const section = /(?<=<!-- delivery -->\n)[\s\S]*(?=<!-- \/delivery -->)/;
writeFileSync(
  page,
  readFileSync(page, "utf8").replace(section, () => report),
);
