import { appendFileSync, statSync, truncateSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { journalFile, sessionKey } from "../../src/journal/journal.ts";
import { readTroubles } from "../../src/journal/troubles.ts";
import { withStore } from "../../src/lifecycle/open.ts";
import { locateProject } from "../../src/project/project.ts";
import { doctor } from "../../src/setup/doctor/doctor.ts";
import { findSession } from "../../src/work/sessions.ts";
import type { Scratch } from "../support/scratch.ts";
import { briefOf, keep } from "../support/store.ts";
import { deleteIndex, Session, shop } from "../work/support.ts";

const at = new Date().toISOString();
const journalOf = (session: Session) => journalFile(locateProject(session.repo.root).localDir, sessionKey(session));
const troublesIn = (repo: Scratch) => readTroubles(locateProject(repo.root)).map(({ message }) => message);

/** A repository in which `npm run unit` is a known trap. */
function trapped(): Scratch {
  const repo = shop();
  new Session(repo).ran("npm run unit", 1, 'npm error Missing script: "unit"').ran("npm test").says();
  return repo;
}

describe("a session goes on", () => {
  const append = (line: unknown) => (file: string) => appendFileSync(file, `\n${JSON.stringify(line)}\n`);
  const cut = (keep: (size: number) => number) => (file: string) => truncateSync(file, keep(statSync(file).size));
  const vendored = Array.from({ length: 9_000 }, (_, index) => `vendor/${"deep/".repeat(25)}${index}.js`);

  test.each<[string, (file: string) => void, string | undefined]>([
    ["a line of over 1 MiB", append({ kind: "tree", at, changed: vendored }), undefined],
    ["2 MiB of zeros", (file) => appendFileSync(file, Buffer.alloc(2 ** 21)), "unreadable line"],
    ["a command with no fields", append({ kind: "command", at }), "unreadable line"],
    ["fields of other types", append({ kind: "edit", at, paths: [7] }), "unreadable line"],
    ["a time that is none", append({ kind: "end", at: "…" }), "unreadable line"],
    ["a header with no fields", append({ kind: "session", origin: "live" }), "unreadable line"],
    [
      "a step that cannot be digested",
      append({ kind: "told", at, moment: "guard", text: "", ids: [], announced: 7 }),
      "Skipped step",
    ],
    ["a cut within the last line", cut((size) => size - 9), "was lost"],
    ["a cut of half", cut((size) => Math.floor(size / 2)), "was lost"],
    ["a cut of everything", cut(() => 0), "was lost"],
  ])("after %s", async (_, damage, trouble) => {
    const repo = trapped();
    const session = new Session(repo).asked("Fix the cart totals").edits("src/cart.js").says();
    damage(journalOf(session));
    // The journal grows past its old end before anything reads it.
    session.ran("ls", 0, "file\n".repeat(1_000));
    expect(session.before("npm run unit").deny).toContain("npm test");
    expect(session.before("npm run unit").deny).toBeUndefined();
    session.ran("npm test", 1, "not ok 1 - totals").says();
    expect(await briefOf(repo)).toContain("Failing: `npm test`");
    const { findings } = await doctor(locateProject(repo.root));
    const told = findings.filter(({ message }) => message.startsWith("journal failed")).map(({ message }) => message);
    expect(told.length).toBe(trouble ? 1 : 0);
    if (trouble) expect(troublesIn(repo)).toContainEqual(expect.stringContaining(trouble));
  });

  test("after 9,000 files changed at once, of which the journal lists some", async () => {
    const session = new Session(shop());
    session.send({ kind: "tree", changed: vendored });
    session.ran("ls").says();
    expect(statSync(journalOf(session)).size).toBeLessThan(512 * 1024);
    const state = await withStore(session.repo.root, (store) => findSession(store, sessionKey(session)));
    expect(state?.progress).toMatchObject({ commands: 1, edited: expect.arrayContaining([expect.any(String)]) });
  });

  test("with its traps, after the index is deleted", () => {
    const repo = trapped();
    const session = new Session(repo);
    deleteIndex(repo);
    expect(session.before("npm run unit").deny).toContain("npm test");
  });
});

test.each([
  ["at a line's end", 0],
  ["within its line", 90],
])("a failure that is cut off %s does not bring the earlier pass back", async (_, kept) => {
  const repo = shop();
  new Session(repo).asked("Fix the cart totals").edits("src/cart.js").ran("npm test").says();
  const session = new Session(repo);
  const { size } = statSync(journalOf(session));
  session.ran("npm test", 1, "not ok 1 - totals");
  truncateSync(journalOf(session), size + kept);
  expect(await briefOf(repo)).toContain("a later step could not be recorded");
});

test.each([
  ['{ "guard": false }', '"guard" must be one of'],
  ['{ "budgets": { "brief": "lots" } }', '"budgets.brief" must be a whole number'],
  ['{ "libraries": [7] }', '"libraries" must be'],
  ["<<<<<<< HEAD", "is not valid"],
])("the config %s gives way to the default, and the brief says so", async (config, problem) => {
  const repo = trapped();
  await keep(repo, "Prices are kept in cents");
  repo.write({ ".carryover/config.json": config });
  const session = new Session(repo);
  expect(session.brief).toContain("Prices are kept in cents");
  expect(session.brief).toContain(problem);
  expect(session.before("npm run unit").deny).toContain("npm test");
  expect((await doctor(locateProject(repo.root))).findings).toContainEqual(
    expect.objectContaining({ status: "error", message: expect.stringContaining(problem) }),
  );
});
