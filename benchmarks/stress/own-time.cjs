// Preloaded into a hook. It reports how long the hook took, less the time that it stood in line for a core: that
// measures the machine's load, and not the hook. Waiting for a lock, for git or for the disk still counts.
const { existsSync, readFileSync, writeSync } = require("node:fs");

const SCHEDULER = "/proc/self/schedstat";

process.on("exit", () => {
  const queuedNs = existsSync(SCHEDULER) ? Number(readFileSync(SCHEDULER, "utf8").split(" ")[1]) : 0;
  writeSync(3, String(Math.max(1, process.uptime() * 1000 - queuedNs / 1e6)));
});
