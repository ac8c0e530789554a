import { afterAll, expect, test } from "vitest";
import type { Event } from "../../src/journal/event.ts";
import { startViewer } from "../../src/viewer/server.ts";
import { Session } from "../failures/session.ts";
import { createRepo } from "../support/scratch.ts";
import { briefOf, keep } from "../support/store.ts";
import { clientOf } from "./client.ts";
import { playHistory } from "./history.ts";

const repo = createRepo({ "package.json": "{}", "src/tax.ts": "1" });
const session = `generic-${playHistory(repo).id}`;
const old = await keep(repo, "Deploy on Fridays", { kind: "decision" });
const current = await keep(repo, "Deploy on Tuesdays", { kind: "decision", supersedes: old.id });
const stale = await keep(repo, "Tax is rounded down", { paths: ["src/tax.ts"] });
repo.write({ "src/tax.ts": "2" });
repo.commit("Decide on deploys");

const viewer = await startViewer({ cwd: repo.root });
const { get } = clientOf(viewer.url);
afterAll(() => viewer.close());

test("Now gives the exact brief, and a reason for each line in it or out of it", async () => {
  const now = await get("now");
  expect(now.text).toBe(await briefOf(repo));
  expect(now.kept.map((line: any) => line.text)).toEqual(now.text.split("\n").slice(1, -1));
  expect(now.kept.find((line: any) => line.text.startsWith("Avoid"))).toMatchObject({
    why: expect.stringContaining("Failed once"),
    link: { page: "failures" },
  });
  expect(now.withheld).toMatchObject([{ id: old.id, why: `Superseded: ${current.id} replaced it` }]);

  const tight = await get("now?budget=60");
  expect(tight.tokens).toBeLessThanOrEqual(60);
  expect(tight.kept.length + tight.dropped.length).toBe(now.kept.length);
  expect(tight.dropped[0].why).toMatch(/^No room for its \d+ tokens/);
});

test("sessions are listed newest first, and can be searched and filtered", async () => {
  const { sessions, branches } = await get("sessions");
  expect(sessions).toMatchObject([{ session, failures: 1, notes: 2 }, { failures: 1 }]);
  expect(branches).toEqual(["main"]);
  expect((await get("sessions?q=CART+totals")).matching).toBe(1);
  expect((await get("sessions?host=codex")).matching).toBe(0);
});

test("a session is replayed with its outcomes, its edits and what it was told", async () => {
  const { steps } = await get(`sessions/${session}`);
  expect(steps.flatMap((step: any) => step.outcome ?? [])).toEqual(["passed", "failed", "failed", "passed"]);
  expect((await get(`sessions/${session}?only=told`)).steps).toMatchObject([
    { event: { moment: "brief" } },
    { event: { denied: true, command: "npm test" }, links: [{ page: "failures" }] },
  ]);
  const marked = (await get(`sessions/${session}?only=failures`)).steps;
  expect(marked.slice(-3).map((step: any) => step.marks[0].what)).toEqual(["failed", "failed", "resolved"]);
});

test("a failure is told from its first sighting through a failed attempt to its fix", async () => {
  const { failures } = await get("failures?q=PROPERTY+qty");
  expect(failures).toMatchObject([{ subject: "npx tsc", status: "resolved", occurrences: 2 }]);
  const { first, history } = await get(`failures/${failures[0].id}`);
  expect(first).toEqual({ command: "npx tsc", output: expect.stringContaining("TS2339") });
  expect(history).toMatchObject([
    { what: "failed", session },
    { what: "failed", change: { fix: { paths: ["src/item.ts"] } } },
    { what: "resolved", change: { fix: { paths: expect.arrayContaining(["src/cart.ts"]) } } },
  ]);
  // Each attempt and fix has the step and the time of its own edit.
  const { steps } = await get(`sessions/${session}`);
  for (const { change } of history.slice(1)) {
    const { event } = steps.find(({ number }) => number === change.step);
    expect(event).toMatchObject({ kind: "edit", at: change.at });
    expect(change.fix.paths).toContain(event.paths[0]);
  }
  expect((await get(`failures?q=${encodeURIComponent('"test"')}`)).failures).toMatchObject([{ trap: "proven" }]);
  expect((await get("failures?only=open")).matching).toBe(0);
});

test("memory is searched and filtered, and a record shows its history", async () => {
  const ids = async (query: string) => (await get(`memory?${query}`)).records.map((record: any) => record.id);
  expect(await ids("state=superseded")).toEqual([old.id]);
  expect(await ids("state=stale")).toEqual([stale.id]);
  expect(await ids("q=deploy&state=current")).toEqual([current.id]);
  expect(await ids("kind=decision&basis=claimed")).toEqual([]);
  expect(await get("memory?limit=1")).toMatchObject({ records: [{ id: stale.id }], more: true });
  expect(await get(`memory/${old.id}`)).toMatchObject({
    versions: [{ id: current.id }, { id: old.id }],
    commits: [{ subject: "Decide on deploys" }],
  });
});

test("records that contradict each other are found by their state", async () => {
  const rivals = [await keep(repo, "Always use tabs"), await keep(repo, "Never use tabs")];
  const { records } = await get("memory?state=contradicted");
  expect(records.map((record: any) => record.id).sort()).toEqual(rivals.map(({ id }) => id).sort());
});

test("trends have a column for each session", async () => {
  const { periods, observed } = await get("trends");
  expect(periods).toMatchObject([
    { newFailures: 1, repeats: 0, briefTokens: 0 },
    { session, newFailures: 1 },
  ]);
  expect(periods[1].briefTokens).toBeGreaterThan(0);
  expect(observed).toMatchObject({ warnings: 1, followed: 1 });
});

test("a long session comes in pages, and a link to a step finds its page", async () => {
  const long = new Session(repo);
  const at = new Date().toISOString();
  long.send(Array.from({ length: 450 }, (_, index): Event => ({ kind: "message", at, text: `Step ${index + 1}` })));
  const { steps, earlier, later } = await get(`sessions/${long.id}?step=321`);
  expect([steps[0].number, steps.at(-1).number, earlier, later]).toEqual([201, 400, 200, 401]);
});
