// Times each list in real Chromium, from opening its address until its rows are there. Usage: npm run bench:viewer
import { rmSync } from "node:fs";
import { loadavg } from "node:os";
import { scratchFolder } from "../../test/support/scratch.ts";
import { launchChromium, visit } from "../../test/viewer/browser.ts";
import { clientOf, runView } from "../../test/viewer/client.ts";
import { createFixture } from "../speed/fixture.ts";

const TARGET_MS = 1_000;
const ROUNDS = 7;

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
const { repo } = createFixture({ records: 10_000, files: 1_000 });
const viewer = await runView(repo);
const browser = await launchChromium();
try {
  const page = await browser.newPage();
  const { observed } = await clientOf(viewer.url).get("trends");
  console.log(
    `${repo.json("status").records.total} records, ${observed.sessions} sessions, ${observed.failures} failures`,
  );
  console.log(`${"".padEnd(26)}  median slowest  (ms; target ${TARGET_MS})`);
  for (const [path, content] of Object.entries(LISTS)) {
    const times: number[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      await visit(page, viewer.url, path);
      // The page's own clock starts with its navigation, and this waits for the frame that paints the rows.
      times.push(await page.evaluate<number>("new Promise(requestAnimationFrame).then(() => performance.now())"));
      if ((await page.locator(content).count()) === 0) throw new Error(`${path} shows no ${content}`);
    }
    times.sort((a, b) => a - b);
    const [median, slowest] = [times[ROUNDS >> 1]!, times.at(-1)!];
    const cells = [median, slowest].map((ms) => ms.toFixed(0).padStart(8)).join("");
    console.log(`${path.padEnd(26)}${cells}${median > TARGET_MS ? "  missed" : ""}`);
  }
  console.log(`Load average: ${loadavg()[0]?.toFixed(1)}`);
} finally {
  await browser.close();
  await viewer.stop();
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}
