// Runs the delivery tier on every arm and peer. Build first.
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { installPeers } from "../peers/install.ts";

const root = join(import.meta.dirname, "../..");
const peers = join(root, "benchmarks/peers");
const adapters = readdirSync(peers)
  .filter((name) => name.endsWith(".json"))
  .flatMap((name) => ["--adapter", join(peers, name)]);

execFileSync(process.execPath, [join(root, "dist/carryover.cjs"), "bench", "run", "--markdown", ...adapters], {
  env: { PATH: installPeers() + delimiter + process.env.PATH, DO_NOT_TRACK: "1" },
  stdio: "inherit",
});
