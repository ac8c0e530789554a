import { expect, test } from "vitest";
import { recordSpend } from "../../src/learning/models/usage.ts";
import { rebuildIndex, withStore } from "../../src/lifecycle/open.ts";
import { report } from "../../src/report/report.ts";
import { task } from "../../src/work/task.ts";
import { learn, MISSING_SCRIPT, Session } from "../failures/session.ts";
import { eventsOf } from "../support/journals.ts";
import { LiveSession } from "../support/live-session.ts";
import { createRepo, type Scratch } from "../support/scratch.ts";
import { keep } from "../support/store.ts";
import { addSkill, playHistory } from "../viewer/history.ts";

function warned(repo: Scratch, command = "npm test"): Session {
  const session = new Session(repo);
  expect(session.before(command).deny).toBeDefined();
  return session;
}

async function sequels(repo: Scratch) {
  return (await withStore(repo.root, report)).warnings.map(({ sequel }) => sequel).reverse();
}

test("it counts what followed each warning, and keeps estimates apart", async () => {
  const repo = createRepo({ "package.json": "{}" });
  learn(repo, "npm test", MISSING_SCRIPT, "npm run test:unit");
  warned(repo).pass("git status").pass("npm run test:unit -- --watch=false");
  const stubborn = warned(repo);
  stubborn.fail("npm test", MISSING_SCRIPT);
  stubborn.pass("npm run test:unit");
  warned(repo).fail("npm test", MISSING_SCRIPT);
  warned(repo).pass("npm run lint").fail("npm run test:unit", "1 failed");
  const late = warned(repo);
  for (const command of ["ls", "ls", "ls", "ls", "ls", "npm run test:unit"]) late.pass(command);
  warned(repo).pass("npm test");
  recordSpend({ calls: 2, tokens: 900 });

  expect(await sequels(repo)).toEqual(["followed", "followed", "failed", "unknown", "unknown", "passed"]);
  const result = await withStore(repo.root, report);
  const told = eventsOf(repo, "generic", "told").map((event: any) => event.tokens);
  expect(result.observed).toMatchObject({ sessions: 7, repeats: 2, warnings: 6, followed: 2, passedAnyway: 1 });
  expect(result.warnings.map(({ ignored }) => ignored).reverse()).toEqual([false, true, true, false, false, true]);
  expect(repo.cli("report")).toContain("ignored, and it failed; then the working command passed");
  expect(result.observed).toMatchObject({ notes: told.length, modelCalls: 2 });
  expect(result.estimated).toMatchObject({
    tokensTold: told.reduce((sum, tokens) => sum + tokens),
    modelTokens: 900,
    failuresAvoided: 1,
  });

  await withStore(repo.root, rebuildIndex);
  expect((await withStore(repo.root, report)).observed).toEqual(result.observed);
});

test("the same command in the folder where it works follows the warning", async () => {
  const repo = createRepo({ "package.json": "{}", "web/package.json": '{ "scripts": { "test": "vitest" } }' });
  learn(repo, "npm test", MISSING_SCRIPT, "npm test", { cwd: "web" });
  warned(repo).pass("npm test", "", { cwd: "web" });
  warned(repo).pass("cd web && npm test");
  expect(await sequels(repo)).toEqual(["followed", "followed"]);
});

test("the command says what was learned and what is in progress, in three formats", async () => {
  const repo = createRepo({ "package.json": "{}" });
  playHistory(repo);
  const old = await keep(repo, "Deploy on Fridays", { kind: "decision" });
  await keep(repo, "Deploy on Tuesdays", { kind: "decision", supersedes: old.id });
  await addSkill(repo, "release", "Tag first.");
  await withStore(repo.root, (store) => task(store, { action: "start", goal: "Add coupons", next: "Write the test" }));

  const { learned, work } = repo.json("report");
  expect(learned).toMatchObject({
    records: [{ text: "Deploy on Tuesdays" }],
    failures: [{ text: expect.stringContaining("`npm run test:unit` works") }],
    skills: [{ name: "release" }],
  });
  expect(work.open).toContainEqual(expect.objectContaining({ goal: "Add coupons", next: "Write the test" }));
  expect(repo.cli("report")).toMatch(/1 of 1 followed, 0 ignored.*\nObserved\n.*\nEstimated\n/s);
  expect(repo.cli("report", "--markdown")).toMatch(/```mermaid\nflowchart LR\n.*work\d\["Add coupons"\]/s);
  expect(repo.run(["report", "--markdown", "--json"]).status).toBe(2);
});

test("it leads with how often the user repeated themselves, and says what came of each rule's stop", async () => {
  const repo = createRepo({ "lint.sh": "true\n" });
  const first = new LiveSession(repo);
  first.prompt("Never squash the vendor commits.");
  first.prompt("Never squash the vendor commits!");
  const second = new LiveSession(repo);
  second.start();
  second.prompt("Never squash the vendor commits.");
  await keep(repo, "Lint first.", { enforce: { passes: "sh lint.sh", before: "commit" } });
  await keep(repo, "Leave the schema alone.", { enforce: { edit: "schema.sql" } });
  expect(second.write("schema.sql", "a").deny).toBeDefined();
  second.write("schema.sql", "a");
  expect(second.run("git commit -m a").deny).toBeDefined();
  second.run("sh lint.sh", { really: true });
  second.run("git commit -m a");
  second.stop();

  const { observed, repetition, warnings } = repo.json("report");
  expect(observed).toMatchObject({ saidAgain: 1, saidAgainThoughTold: 1, warnings: 2, followed: 1, ignored: 1 });
  expect(repetition).toMatchObject({ weeks: [{ sessions: 2, saidAgain: 1 }], most: [{ times: 3 }] });
  expect(new Date(repetition.weeks[0].from).getUTCDay()).toBe(1);
  expect(warnings).toMatchObject([
    { command: "git commit -m a", sequel: "followed", ignored: false },
    { command: expect.stringContaining("schema.sql"), ignored: true },
  ]);
  expect(repo.cli("report").split("\n").slice(0, 3).join("\n")).toContain("you repeated yourself 1 time");
});

test("an empty project is told how to begin", () => {
  expect(createRepo().cli("report")).toContain("carryover import");
});

test("a word that the warning only mentions is no working command", async () => {
  const repo = createRepo({ "web/Cargo.toml": "" });
  const error = "error: could not find `Cargo.toml` in `/shop` or any parent directory";
  learn(repo, "cargo test", error, "cargo test --manifest-path web/Cargo.toml");
  warned(repo, "cargo test").pass("find . -name Cargo.toml");
  warned(repo, "cargo test").pass("timeout 60 cargo test --manifest-path web/Cargo.toml");
  expect(await sequels(repo)).toEqual(["unknown", "followed"]);
});

test("a retry in another pipeline avoids nothing, and a repair does not make the warning wrong", async () => {
  const repo = createRepo({ "package.json": "{}" });
  learn(repo, "npm test", MISSING_SCRIPT, "npm run test:unit");
  const piping = warned(repo);
  piping.pass("npm test 2>&1 | tail -5", MISSING_SCRIPT).pass("npm run test:unit");
  const repairing = warned(repo);
  repairing.fail("npm test", MISSING_SCRIPT);
  repairing.edit("package.json").pass("npm test");
  expect(await sequels(repo)).toEqual(["followed", "failed"]);
  const { observed, estimated } = await withStore(repo.root, report);
  expect([observed.passedAnyway, estimated.failuresAvoided]).toEqual([0, 0]);
});
