import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { createRepo } from "../support/scratch.ts";
import { FAILED_TEST, learn, MISSING_SCRIPT, Session, TYPE_ERROR } from "./session.ts";

/** What a later session hears of `again`, after an earlier one ended `output` with an edit. */
function recallOf(command: string, output: string, diff: string | undefined, again = output): string {
  const repo = createRepo();
  const first = new Session(repo);
  first.fail(command, output);
  first.edit("src/cart.ts", diff).pass(command);
  return new Session(repo).fail(command, again);
}

test("a test's fix is told only when it fails in the same way", () => {
  const heard = (now: string) => recallOf("pytest", FAILED_TEST, "-a\n+b", FAILED_TEST.replace("3 == 4", now));
  expect(heard("5 == 4")).toContain("fixed by editing src/cart.ts");
  expect(heard("'EUR' in []")).toMatch(/in another way(?!.*fixed)/);
});

test("no edit is credited with ending a test's time-out", () => {
  const output = FAILED_TEST.replace("assert 3 == 4", "Failed: timed out after 2s");
  expect(recallOf("pytest", output, "-a\n+b")).toContain("no fix is known");
});

test("silencing a check is never given as its fix", () => {
  expect(recallOf("npx tsc", TYPE_ERROR, "+// @ts-ignore")).toContain("no fix is known");
  expect(recallOf("npx tsc", TYPE_ERROR, "-// @ts-ignore\n+item.quantity")).toContain("item.quantity");
});

test("a file is not named as the fix of an error whose place is unknown", () => {
  const error = "error: this `if` statement can be collapsed";
  const placed = `${error}\n --> src/cart.rs:3:5`;
  expect(recallOf("cargo check", placed, undefined)).toContain("fixed by editing");
  expect(recallOf("cargo check", placed, undefined, error)).toMatch(/Seen in 1 earlier session(?!.*fixed)/);
});

test("a step that dealt with one run's folder is not told for another's", () => {
  const repo = createRepo();
  const output = (name: string) => `collecting tmp/${name}/\n${FAILED_TEST}`;
  const first = new Session(repo);
  first.fail("pytest", output("clone-q6b9z3"));
  first.pass("rm -rf tmp/clone-q6b9z3").pass("pytest");
  expect(new Session(repo).fail("pytest", output("clone-q6b9z3"))).toContain("rm -rf tmp/clone-q6b9z3");
  expect(new Session(repo).fail("pytest", output("clone-IM6QEJ"))).toMatch(/Seen in(?!.*rm -rf)/);
});

test("the variable that got one command past an error is told for another, unless that has it", () => {
  const repo = createRepo();
  const output = "Error: open /cache/go-build: operation not permitted";
  learn(repo, "go build ./...", output, "GOCACHE=.cache go build ./...");
  expect(new Session(repo).fail("go vet ./...", output)).toContain("use `GOCACHE=.cache go vet ./...`");
  expect(new Session(repo).fail("GOCACHE=/cache go build ./...", output)).toMatch(/Seen in(?!.*GOCACHE)/);
});

test("a record that a person has reworded is told in their words, before a command and after it", () => {
  const repo = createRepo();
  learn(repo, "npm test", MISSING_SCRIPT, "node --test");
  const folder = ".carryover/memory/failures";
  const file = `${folder}/${readdirSync(repo.path(folder))[0]}`;
  repo.write({ [file]: repo.read(file).replace(/^`npm test` fails.*$/m, "Use `make check`, never npm") });
  const session = new Session(repo);
  session.brief();
  for (const heard of [session.before("npm test").deny, session.fail("npm test", MISSING_SCRIPT)]) {
    expect(heard).toContain("Use `make check`, never npm");
    expect(heard).not.toContain("node --test");
  }
});

test("a formatter is not passed off as the fix of a run's other errors", () => {
  const repo = createRepo();
  const unformatted =
    "[warn] src/cart.ts\n[warn] Code style issues found in the above file. Run Prettier with --write to fix.";
  const first = new Session(repo);
  first.fail("npm run lint", unformatted);
  first.pass("npm run format").pass("npm run lint");
  expect(new Session(repo).fail("npm run lint", unformatted)).toMatch(/`npm run format` \[observed/);
  expect(new Session(repo).fail("npm run lint", `${unformatted}\n${TYPE_ERROR}`)).toContain("other errors too");
});

test.each(["node --test", "node app.js", "npm test"])(
  "a script that generates what `%s` lacks is its fix",
  (command) => {
    const repo = createRepo();
    const output = "Error: Cannot find module './schema.js'\nRequire stack:\n- /shop/app.js";
    const first = new Session(repo);
    first.fail(command, output);
    first.pass("node generate.js").pass(command);
    expect(new Session(repo).fail(command, output)).toContain("fixed by running `node generate.js`");
  },
);
