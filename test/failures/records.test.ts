import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { observe } from "../../src/lifecycle/digest.ts";
import { indexFileOf, withStore } from "../../src/lifecycle/open.ts";
import { setArchived } from "../../src/memory/archive.ts";
import { forget, share } from "../../src/memory/curate.ts";
import { removeDatabase } from "../../src/memory/database.ts";
import { locateProject } from "../../src/project/project.ts";
import { createRepo, Scratch, scratchFolder } from "../support/scratch.ts";
import { briefOf, found, keep } from "../support/store.ts";
import { commandEvent, learn, MISSING_SCRIPT, Session, TYPE_ERROR } from "./session.ts";

const FOLDER = ".carryover/memory/failures";
const isClean = (repo: Scratch) => repo.git("status", "--porcelain") === "";
const loseIndex = (repo: Scratch) => removeDatabase(indexFileOf(locateProject(repo.root)));

function repoWithTrap(repo = createRepo()): Scratch {
  learn(repo, "npm test", MISSING_SCRIPT, "node --test");
  return repo;
}

function cloneOf(repo: Scratch): Scratch {
  const clone = new Scratch(scratchFolder());
  clone.git("clone", "-q", repo.root, ".");
  return clone;
}

async function trapId(repo: Scratch): Promise<string> {
  return (await found(repo, { kind: "failure" }))[0]?.id ?? "";
}

test("a trap about tooling becomes one project record, which a new index does not write again", async () => {
  const repo = repoWithTrap(repoWithTrap());
  expect(readdirSync(repo.path(FOLDER))).toHaveLength(1);
  expect(await found(repo)).toMatchObject([{ scope: "project", occurrences: 2, fix: "`node --test` works" }]);

  rmSync(repo.path(FOLDER), { recursive: true });
  loseIndex(repo);
  expect(await briefOf(repo)).toContain("`node --test` works [observed, 2 sessions]");
  expect(isClean(repo)).toBe(true);
});

test("defects, one-offs and this machine's quirks leave the tree alone", () => {
  const repo = createRepo();
  for (const _ of [1, 2]) learn(repo, "cat -A a.ts", "cat: illegal option -- A", "cat -vet a.ts");
  learn(repo, "pytest --timeout=3", "pytest: error: unrecognized arguments: --timeout=3", "pytest");
  const session = new Session(repo);
  session.fail("npx tsc", TYPE_ERROR);
  session.edit("src/cart.ts").pass("npx tsc");
  expect(isClean(repo)).toBe(true);
});

test("nothing is written to the tree before init, or by an import until it is shared", async () => {
  expect(isClean(repoWithTrap(createRepo({}, { initialised: false })))).toBe(true);

  const repo = createRepo();
  const session = { host: "generic", id: "old", origin: "imported", root: "/elsewhere/shop", platform: "aix" } as const;
  const events = [commandEvent("npm test", 1, MISSING_SCRIPT), commandEvent("node --test", 0)];
  await withStore(repo.root, (store) => observe(store, session, events));
  expect(await briefOf(repo)).toContain("Avoid: `npm test`");
  expect(isClean(repo)).toBe(true);
  await withStore(repo.root, (store) => share(store));
  expect(readdirSync(repo.path(FOLDER))).toHaveLength(1);
});

test("a teammate's trap only advises, twins fold, and a pass in this clone silences it", () => {
  const origin = createRepo();
  const [ours, theirs] = [repoWithTrap(cloneOf(origin)), repoWithTrap(cloneOf(origin))];
  ours.commit();
  theirs.commit();
  ours.git("pull", "-q", "--no-rebase", "--no-edit", theirs.root, "main");
  const third = cloneOf(ours);
  expect(readdirSync(third.path(FOLDER))).toHaveLength(2);

  const session = new Session(third);
  expect(session.brief().match(/Avoid: .*/g)).toEqual([expect.stringContaining("[observed, team]")]);
  expect(session.before("npm test")).toEqual({ context: expect.stringContaining("`node --test` works") });
  session.pass("npm test");
  expect(new Session(third).brief()).not.toContain("Avoid");
});

test("a teammate's fix is recalled when its failure first happens here", () => {
  const origin = repoWithTrap();
  origin.commit();
  const session = new Session(cloneOf(origin));
  session.brief();
  expect(session.fail("npm test", MISSING_SCRIPT)).toContain("`node --test` works");
});

test.each([
  ["forgotten", (repo: Scratch, id: string) => withStore(repo.root, (store) => forget(store, id))],
  ["archived", (repo: Scratch, id: string) => withStore(repo.root, (store) => setArchived(store, id, true))],
  ["superseded", (repo: Scratch, id: string) => keep(repo, "Either runner will do", { supersedes: id })],
])("a trap that was %s stays silent, also with a new index", async (_, silence) => {
  const repo = repoWithTrap();
  await silence(repo, await trapId(repo));
  for (const rebuilt of [false, true]) {
    if (rebuilt) loseIndex(repo);
    expect(await briefOf(repo)).not.toContain("Avoid");
    expect(new Session(repo).before("npm test")).toEqual({});
    expect(new Session(repo).fail("npm test", MISSING_SCRIPT)).toBe("");
    expect(await found(repo, { kind: "failure" })).toEqual([]);
  }
});

test("the brief shows a record as a person reworded it, and one that a person wrote", async () => {
  const repo = repoWithTrap();
  const file = `${FOLDER}/${readdirSync(repo.path(FOLDER))[0]}`;
  writeFileSync(repo.path(file), repo.read(file).replace(/`npm test` fails.*/, "We have no test script on purpose."));
  repo.write({ [`${FOLDER}/deploy.md`]: "---\nkind: failure\n---\nDeploying on a full disk corrupts the cache.\n" });
  const brief = await briefOf(repo);
  expect(brief).toContain("Avoid: We have no test script on purpose.");
  expect(brief).toContain("Avoid: Deploying on a full disk");
});
