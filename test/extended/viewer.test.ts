import type { Page } from "playwright-core";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { learn, MISSING_SCRIPT, Session } from "../failures/session.ts";
import { said } from "../review/support.ts";
import { LiveSession } from "../support/live-session.ts";
import { createRepo, type Scratch } from "../support/scratch.ts";
import { found, keep } from "../support/store.ts";
import { LOADED, launchChromium, visit } from "../viewer/browser.ts";
import { clientOf, runView } from "../viewer/client.ts";
import { addSkill, playHistory } from "../viewer/history.ts";

const LISTS = ["now", "sessions", "failures", "memory", "remarks", "skills", "trends", "review"];

const browser = await launchChromium();
afterAll(() => browser.close());

/** `faults` collects script errors, complaints of the browser, and requests to anything but the viewer. */
async function open(repo: Scratch) {
  const { url, stop } = await runView(repo);
  const page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    await stop();
  });
  return { page, url, stop, faults, go: (path: string) => visit(page, url, path) };
}

const shown = (page: Page) => page.locator("main").innerText();
const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();

test("a suggestion is reworded, and its record is then given a moment and a rule", async () => {
  const repo = createRepo();
  const { id } = await said(repo, "hm, lint first");
  const { page, go, faults } = await open(repo);
  await go("review");
  await press(page, "Reword");
  await page.getByLabel("Text").fill("Lint before a push");
  await press(page, "Save");
  await page.getByText("Nothing to review").waitFor();

  await go(`memory/${id}`);
  await press(page, "Change");
  await page.getByRole("checkbox", { name: "Before a push" }).check();
  await page.getByLabel("Kind of rule").selectOption("passes");
  await page.getByRole("textbox", { name: "Check" }).fill("make lint");
  await page.getByLabel("When it must have passed").selectOption("push");
  await press(page, "Save");
  await page.getByText("must pass before a push").waitFor();
  const enforce = { passes: "make lint", before: "push" };
  expect(await found(repo)).toMatchObject([{ text: "Lint before a push", when: ["push"], enforce }]);
  expect(faults).toEqual([]);
});

test("a double click acts once", async () => {
  const repo = createRepo();
  const { id } = await keep(repo, "Prices are in cents");
  const { page, url, go } = await open(repo);
  await go(`memory/${id}`);
  await page.getByRole("button", { name: "Pin", exact: true }).dblclick({ delay: 200 });
  await page.getByRole("button", { name: "Unpin" }).waitFor();
  const { post } = await clientOf(url);
  expect((await post("undo")).message).toContain("Undone: Pinned");
  await expect(post("undo")).rejects.toThrow("Nothing is left");
});

test("one search finds failures and steps, and Back returns to the same place", async () => {
  const repo = createRepo({ "package.json": "{}" });
  const session = playHistory(repo);
  for (let index = 0; index < 40; index++)
    session.pass(`cat notes-${index}.txt`, `first line\nthe zebra is number ${index}`);
  const { page, go, faults } = await open(repo);
  await go("sessions?q=npx+tsc");
  await page.getByRole("heading", { name: "Failures" }).waitFor();
  await page.getByRole("searchbox").fill("zebra");
  const row = page.getByRole("link", { name: "the zebra is number 35" });
  await row.scrollIntoViewIfNeeded();
  const position = await page.evaluate("scrollY");
  expect(position).toBeGreaterThan(500);
  await row.click();
  await page.locator("pre.command", { hasText: "notes-35" }).waitFor();
  await page.goBack();
  await page.waitForFunction((wanted) => document.querySelector("input[type=search]") && scrollY === wanted, position);
  await page.getByRole("searchbox").fill("giraffe");
  await page.getByText("Nothing matches").waitFor();
  expect(faults).toEqual([]);
});

test("markup in a record, command, error, prompt, branch or skill is displayed, and never run", async () => {
  const markup = "<img src=x onerror=window.ran=1><script>window.ran=1</script>";
  const repo = createRepo({ "package.json": "{}" });
  repo.git("checkout", "-q", "-b", "<script>ran=1</script>");
  const { id } = await keep(repo, `${markup} [link](javascript:window.ran=1)`);
  await addSkill(repo, "release", markup);
  learn(repo, `npm test -- '${markup}'`, `${MISSING_SCRIPT}\n${markup}`, "npm run test:unit");
  const session = new Session(repo);
  const at = new Date().toISOString();
  session.send([
    { kind: "start", at },
    { kind: "prompt", at, text: `Fix the page with ${markup}` },
  ]);
  session.brief();
  session.before(`npm test -- '${markup}'`);
  session.edit("page.html", `+${markup}`).fail(`node build.js '${markup}'`, `TypeError: ${markup}`);

  const { page, url, faults, go } = await open(repo);
  const { failures } = await clientOf(url).get("failures");
  expect(failures).toHaveLength(2);
  const items = [
    `memory/${id}`,
    "skills/release",
    `sessions/${session.id}`,
    ...failures.map((one: any) => `failures/${one.id}`),
  ];
  const lists = ["now", "now?as=text", "sessions", "failures", "memory", "trends"];
  for (const path of [...lists, ...items, `memory/${encodeURIComponent(markup)}`]) {
    await go(path);
    expect(await shown(page), path).toContain(markup);
    expect(await page.locator("body script, main img, a[href]:not([href^='#/'])").count(), path).toBe(0);
    expect(await page.evaluate("window.ran"), path).toBeUndefined();
  }
  // The last address names no record.
  expect(faults).toEqual([expect.stringContaining("404")]);
  await expect(page.evaluate("document.body.innerHTML = '<b>x</b>'")).rejects.toThrow("TrustedHTML");
});

test("every empty page says what to do, and a stopped viewer says so", async () => {
  const { page, stop, go, faults } = await open(createRepo());
  for (const path of LISTS) {
    await go(path);
    expect(await page.locator(".empty code").first().innerText(), path).toMatch(/^carryover /);
  }
  expect(faults).toEqual([]);
  await stop();
  await page.keyboard.press("1");
  await page.getByText("The viewer has stopped").waitFor();
});

test("a record is found, pinned, edited, forgotten and brought back by keyboard alone", async () => {
  const repo = createRepo();
  await keep(repo, "Prices are in cents");
  await keep(repo, "Deploy on Tuesdays");
  const { page, go, faults } = await open(repo);
  const keys = async (...names: string[]) => {
    for (const name of names) await page.keyboard.press(name);
  };
  const tabTo = async (name: string) => {
    await page.getByRole("button", { name, exact: true }).waitFor();
    for (let tabs = 0; (await page.evaluate("document.activeElement.textContent")) !== name; tabs++) {
      expect(tabs).toBeLessThan(30);
      await keys("Tab");
    }
  };
  await go("now");
  await keys("4");
  await page.getByLabel("Search memory").waitFor();
  await page.getByText("Tuesdays").waitFor();
  await keys("/");
  await page.keyboard.type("prices");
  await page.waitForURL(/#\/memory\?q=prices$/);
  await page.getByText("Tuesdays").waitFor({ state: "detached" });
  await page.locator(LOADED).getByText("Prices are in cents").waitFor();
  await keys("Escape", "j", "Enter");

  await tabTo("Pin");
  await keys("Enter");
  await page.getByRole("button", { name: "Unpin" }).waitFor();
  await tabTo("Edit");
  await keys("Enter");
  await page.locator("textarea:focus").waitFor();
  await keys("Control+a");
  await page.keyboard.type("Prices are in pence");
  await keys("Control+Enter");
  await page.locator("textarea").waitFor({ state: "detached" });
  await page.locator(LOADED).getByText("Prices are in pence").first().waitFor();
  await tabTo("Forget");
  await keys("Enter");
  await page.getByText("Tuesdays").waitFor();
  expect(await found(repo, { query: "prices" })).toEqual([]);

  await keys("u");
  await page.locator("main").getByText("Prices are in pence").waitFor();
  expect(await found(repo, { query: "prices" })).toMatchObject([{ text: "Prices are in pence", pinned: true }]);
  expect(faults.filter((fault) => !fault.includes("404"))).toEqual([]);
});

test("an unsaved edit outlasts a visit to another page, and the end of the command", async () => {
  const repo = createRepo();
  const { id } = await keep(repo, "Prices are in cents");
  const { page, go, stop } = await open(repo);
  await go(`memory/${id}`);
  await press(page, "Edit");
  await page.locator("textarea").fill("Prices are in pence");
  await page.getByRole("link", { name: "Trends" }).click();
  await page.getByText("Nothing to plot yet").waitFor();
  await page.goBack();
  expect(await page.locator("textarea").inputValue()).toBe("Prices are in pence");
  await stop();
  await press(page, "Save");
  await page.getByText("This may be out of date").waitFor();
  expect(await page.locator("textarea").inputValue()).toBe("Prices are in pence");
});

test("a search marks its words, and Trends does not plot repeats that never came", async () => {
  const repo = createRepo();
  new LiveSession(repo).prompt("Price the (C++) course");
  const { page, go } = await open(repo);
  await go(`sessions?q=${encodeURIComponent("(c++)")}`);
  expect(await page.locator("mark").first().innerText()).toBe("(C++)");
  await go("trends");
  await page.getByText("You have not repeated anything that was kept").waitFor();
});

test("a skill is approved and retired, and that is undone", async () => {
  const repo = createRepo();
  await addSkill(repo, "release", "Tag first.", ["needs a look"]);
  const { page, go } = await open(repo);
  const becomes = (status: string) => page.locator("header .badge", { hasText: status }).waitFor();
  await go("skills/release");
  expect(await shown(page)).toContain("Waits for your approval. It needs a look.");
  await press(page, "Approve");
  await becomes("active");
  await press(page, "Retire");
  await becomes("retired");
  await press(page, "Undo");
  await becomes("active");
  expect(repo.read(".agents/skills/release/SKILL.md")).toContain("Tag first.");
});

test("links lead from the brief to the very step, in both themes and in a narrow window", async () => {
  const repo = createRepo({ "package.json": "{}" });
  playHistory(repo);
  const { page, go, faults } = await open(repo);
  await go("now");
  await page.getByRole("link", { name: /^Avoid/ }).click();
  await page.locator("li", { hasText: "First seen" }).getByRole("link").click();
  await page.locator("[aria-current=step]:focus").waitFor();
  await page.reload();
  expect(await page.locator("[aria-current=step]:focus").innerText()).toContain("Missing script");
  await page.goBack();
  await page.getByText("First seen").waitFor();

  const background = () => page.evaluate("getComputedStyle(document.documentElement).backgroundColor");
  const light = await background();
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await background()).not.toBe(light);
  await press(page, "Theme: system");
  expect(await background()).toBe(light);

  await page.setViewportSize({ width: 360, height: 700 });
  for (const path of [...LISTS, "sessions/last"]) {
    await go(path);
    expect(await page.evaluate("document.documentElement.scrollWidth"), path).toBeLessThanOrEqual(360);
  }
  expect(faults).toEqual([]);
});
