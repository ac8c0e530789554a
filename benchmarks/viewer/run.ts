// Times each list in real Chromium, from opening its address until its rows are there. Usage: npm run bench:viewer
import { rmSync } from "node:fs";
import { availableParallelism, loadavg } from "node:os";
import type { Page } from "playwright-core";
import { startViewer } from "../../src/viewer/server.ts";
import { cleanEnv, scratchFolder } from "../../test/support/scratch.ts";
import { LOADED, launchChromium } from "../../test/viewer/browser.ts";
import { clientOf } from "../../test/viewer/client.ts";
import { createFixture } from "../speed/fixture.ts";

const TARGET_MS = 1_000;
const RECORDS = 10_000;
const ROUNDS = 5;

/** Each address, and what it must show, so that an empty page is never timed as a fast one. */
const LISTS = {
  now: ".row",
  sessions: ".row",
  "sessions/last": ".steps li",
  failures: ".row",
  "failures?q=cannot+find": ".row",
  memory: ".row",
  "memory?q=cache": ".row",
  "memory?kind=failure": ".row",
  // No record is stale, so every candidate has to be ruled out.
  "memory?state=stale": ".empty",
  trends: ".column",
};

const folder = scratchFolder();
process.env.CARRYOVER_TEST_FOLDER = folder;
const { repo } = createFixture({ records: RECORDS, files: 1_000 });
// The server runs in this process, so that its CPU time can be read. It must see only the scratch home.
for (const name of Object.keys(process.env)) if (/^XDG_|APPDATA$/.test(name)) delete process.env[name];
Object.assign(process.env, cleanEnv(repo.home));
const viewer = await startViewer({ cwd: repo.root });
const browser = await launchChromium();
const devtools = await browser.newBrowserCDPSession();

/** Milliseconds of CPU used so far, by process: this one, and each of the browser's. */
async function cpuTimes(): Promise<Map<number, number>> {
  const { processInfo } = await devtools.send("SystemInfo.getProcessInfo");
  const { user, system } = process.cpuUsage();
  const times = new Map(processInfo.map(({ id, cpuTime }) => [id, cpuTime * 1_000]));
  return times.set(process.pid, (user + system) / 1_000);
}

async function timeVisit(page: Page, address: string, ready: string) {
  await page.goto("about:blank");
  const before = await cpuTimes();
  await page.goto(viewer.url + address);
  await page.waitForSelector(ready);
  // The page's own clock starts with its navigation, and this waits for the frame that paints the rows.
  const wall = await page.evaluate<number>("new Promise(requestAnimationFrame).then(() => performance.now())");
  const used = new Map([...(await cpuTimes())].map(([id, ms]) => [id, ms - (before.get(id) ?? 0)]));
  return { wall, server: used.get(process.pid) ?? 0, cpu: [...used.values()].reduce((sum, ms) => sum + ms) };
}

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1]!;
const row = (name: string, cells: string[]): string =>
  name.padEnd(26) + cells.map((cell) => cell.padStart(12)).join("");

async function measure(page: Page, name: string, address: string, ready: string): Promise<void> {
  const visits: Awaited<ReturnType<typeof timeVisit>>[] = [];
  for (let round = 0; round < ROUNDS; round++) visits.push(await timeVisit(page, address, ready));
  const medians = (["wall", "cpu", "server"] as const).map((key) => median(visits.map((one) => one[key])));
  const cells = medians.map((ms) => ms.toFixed(0));
  console.log(row(name, cells) + (medians[0]! > TARGET_MS ? "  missed" : ""));
}

try {
  const page = await browser.newPage();
  const { observed } = await clientOf(viewer.url).get("trends");
  console.log(`${RECORDS} records, ${observed.sessions} sessions, ${observed.failures} failures`);
  console.log(row(`Median ms; target ${TARGET_MS}`, ["elapsed", "all CPU", "server CPU"]));
  await measure(page, "baseline: a bare icon", "icon.svg", "svg");
  for (const [path, content] of Object.entries(LISTS)) await measure(page, path, `#/${path}`, `${LOADED} ${content}`);
  console.log(`Load average ${loadavg()[0]?.toFixed(1)} on ${availableParallelism()} cores`);
} finally {
  await browser.close();
  await viewer.close();
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}
