import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { leanLine, withoutVariableValues } from "../../src/evidence/lean-command.ts";
import { createRepo, type Scratch } from "../support/scratch.ts";
import { learn, MISSING_SCRIPT } from "./session.ts";

/** The names and the text of everything that `git add -A` would publish. */
function published(repo: Scratch): string {
  return readdirSync(repo.root, { recursive: true, withFileTypes: true })
    .map((entry) => ({ entry, file: join(entry.parentPath, entry.name) }))
    .filter(({ entry, file }) => entry.isFile() && !file.startsWith(repo.path(".git/")))
    .map(({ file }) => `${file}\n${readFileSync(file, "utf8")}`)
    .join("\n");
}

// No rule of redaction knows "bluefin" or the names beside it.
test.each([
  ["ACME=bluefin npm test", MISSING_SCRIPT, "ACME=bluefin npm run unit", "`ACME=… npm run unit` works"],
  ["npm test", MISSING_SCRIPT, "env acme='bluefin tuna' npm run unit", "`env acme=… npm run unit` works"],
  ["npm test -- --tenant bluefin", MISSING_SCRIPT, "npm run unit -- --tenant bluefin", "`npm run unit …` works"],
  ["npm test", MISSING_SCRIPT, "npm run unit -- --tenant=bluefin", "`npm run unit …` works"],
  ["ACME=bluefin npm test", "Error: no schema named bluefin", "ACME=bluefin DB=bluefin2 npm test", "DB=…"],
  ["npm test", "Error: DB is not set", "export DB=bluefin && npm test", "`export DB=… && npm test` works"],
])("the tree learns from %j and nothing more", (failing, output, working, lesson) => {
  const repo = createRepo();
  for (const _ of [1, 2]) learn(repo, failing, output, working);
  expect(published(repo)).toContain(lesson);
  expect(published(repo)).not.toMatch(/bluefin|tenant/);
});

test("a variable's value reaches neither a handoff nor a skill", () => {
  const repo = createRepo({ "package.json": '{ "scripts": { "unit": "true" } }' });
  for (const _ of [1, 2]) learn(repo, "ACME=bluefin npm test", MISSING_SCRIPT, "ACME=bluefin npm run unit");
  repo.cli("run", "--", "env", "ACME=bluefin", "npm", "run", "unit");
  repo.cli("finalize", "--summary", "Tests pass", "--next", "Release");
  repo.cli("learn");
  expect(published(repo)).toMatch(/SKILL\.md/);
  expect(published(repo)).toMatch(/passed:\n.*ACME=…/);
  expect(published(repo)).not.toContain("bluefin");
});

test.each([
  ["pnpm --filter web run test:e2e --grep checkout", "pnpm --filter web run test:e2e …"],
  ["python manage.py test shop.tests", "python manage.py test …"],
  [
    "source .venv/bin/activate && uv run --extra dev pytest -k a",
    "source .venv/bin/activate && uv run --extra dev pytest …",
  ],
  ["psql postgres://db.internal/shop && make check DB=shop", "psql … && make check …"],
])("%s is published as %s", (line, lean) => {
  expect(leanLine(line)).toBe(lean);
});

test.each([
  ['Run `A_B="x y" db=z make`, with C=1.', "Run `A_B=… db=… make`, with C=…."],
  ["`http_proxy=10.0.0.1 npm ci`", "`http_proxy=… npm ci`"],
  ["$env:DB = 'shop'; npm test", "$env:DB = …; npm test"],
  ["`PATH=$PWD/bin:$PATH go test --count=1`, `f(limit=5)`", "`PATH=$PWD/bin:$PATH go test --count=1`, `f(limit=5)`"],
])("in %j only the values of variables are left out", (text, lean) => {
  expect(withoutVariableValues(text)).toBe(lean);
});
