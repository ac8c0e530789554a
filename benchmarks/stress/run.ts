// Checks that no acknowledged write is ever lost. Usage: npm run stress [-- --short] [-- --seed N] [-- --only TEXT]
import { parseArgs } from "node:util";
import { discard, scratchFolder } from "../../test/support/scratch.ts";
import { Ledger, seededRandom } from "./ledger.ts";
import {
  concurrentWriters,
  cutJournal,
  damagedIndex,
  fullDisk,
  jumpingClock,
  killedServer,
  oversizedLine,
  randomKills,
} from "./scenarios.ts";

const SCENARIOS = {
  "32 writers": concurrentWriters,
  "random kills": randomKills,
  "killed server": killedServer,
  "damaged index": damagedIndex,
  "oversized line": oversizedLine,
  "cut journal": cutJournal,
  "jumping clock": jumpingClock,
  "full disk": fullDisk,
};

/** The timeout that `init` gives our hooks. */
const HOOK_DEADLINE_MS = 10_000;

const { values: flags } = parseArgs({
  options: {
    short: { type: "boolean", default: false },
    seed: { type: "string", default: "1" },
    only: { type: "string", default: "" },
  },
});
const folder = scratchFolder();
process.env.CARRYOVER_TEST_FOLDER = folder;

try {
  for (const [name, scenario] of Object.entries(SCENARIOS)) {
    if (!name.includes(flags.only)) continue;
    const ledger = new Ledger();
    const repo = await scenario({ ledger, random: seededRandom(Number(flags.seed)), short: flags.short });
    if (typeof repo === "string") {
      console.log(`${name}: skipped, as ${repo}`);
      continue;
    }
    ledger.verify(repo);
    if (ledger.slowestHookMs > HOOK_DEADLINE_MS) ledger.problems.push("A hook ran past its deadline.");
    const counts = `${ledger.records.length} records and ${ledger.events.length} events acknowledged, ${ledger.kills} kills`;
    const verdict = ledger.problems.length > 0 ? `FAILED\n  ${ledger.problems.join("\n  ")}` : "none lost";
    console.log(`${name}: ${counts}, slowest hook ${Math.round(ledger.slowestHookMs)} ms: ${verdict}`);
    if (ledger.problems.length > 0) process.exitCode = 1;
  }
} finally {
  discard(folder);
}
