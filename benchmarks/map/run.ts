// npm run bench:map -- [accuracy] [speed] [scale] [audit] [--no-aider] [--tuning] [--runs N] [--budget TOKENS]
// Needs Linux, Go, Python and the package registries. See docs/repo-map.md for the method.
import { cpus, loadavg } from "node:os";
import { parseArgs } from "node:util";
import { CHECKOUT } from "../../test/support/scratch.ts";
import { reportAccuracy } from "./accuracy.ts";
import { installAider } from "./aider.ts";
import { reportAudit, reportScale, reportSpeed } from "./speed.ts";
import { sh } from "./trees.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    "no-aider": { type: "boolean" },
    tuning: { type: "boolean" },
    runs: { type: "string", default: "3" },
    budget: { type: "string", default: "1000" },
  },
});
const wanted = (part: string): boolean => positionals.length === 0 || positionals.includes(part);
const [budget, runs] = [Number(values.budget), Number(values.runs)];
const withAider = !values["no-aider"];

sh(CHECKOUT, process.execPath, "scripts/build.mjs");
if (withAider) installAider();
console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0]?.model}, load ${loadavg()[0]?.toFixed(1)}`);
if (wanted("accuracy")) await reportAccuracy(values.tuning ? "tuning" : "held-out", budget, withAider);
if (wanted("speed")) await reportSpeed(budget, runs, withAider);
if (wanted("scale")) await reportScale(budget, runs);
if (wanted("audit")) await reportAudit(runs);
