import { expect, test } from "vitest";
import type { Event } from "../../src/journal/event.ts";
import { observe } from "../../src/lifecycle/digest.ts";
import { withStore } from "../../src/lifecycle/open.ts";
import { createRepo, type Scratch } from "../support/scratch.ts";
import { auditOf, findingsOf } from "./audit-of.ts";

const PROJECT = {
  ".gitignore": "build/\n",
  "package.json": '{ "scripts": { "test": "vitest" } }',
  "web/package.json": '{ "scripts": { "dev": "vite" } }',
  Makefile: "release: test\n\techo\n",
  "src/utils/dates.ts": "",
};

test("names paths and scripts that are gone", async () => {
  const lines = [
    "Dates are in `src/utils/time.ts:12`.",
    "Read [the guide](docs/guide.md#start).",
    "Handlers live in src/api/routes.ts.",
    "Keep `src/legacy/**` as it is.",
    "@docs/style.md",
    "Run `./scripts/setup.sh --all`.",
    "Never commit without running `npm run lint`.",
    "Run `pnpm db:reset && make deploy`.",
  ];
  const repo = createRepo({ ...PROJECT, "CLAUDE.md": `${lines.join("\r\n")}\r\n\`\`\`sh\r\n$ yarn build\r\n\`\`\`` });
  expect(await findingsOf(repo)).toEqual([
    ...[1, 2, 3, 4, 5, 6].map((line) => `CLAUDE.md:${line} missing-path`),
    ...[7, 8, 8, 10].map((line) => `CLAUDE.md:${line} missing-script`),
  ]);
});

test("what only looks like a missing path or script is left alone", async () => {
  const lines = [
    "See `utils/dates.ts`, `dates.ts`, `src\\utils\\dates.ts` and `src/utils/dates`.",
    "Output goes to `build/app.js`; rebase on `origin/main`; send `application/json` to `/api/users`.",
    "We use `Node.js`, `@types/node`, `res.json` and `example.com/pkg/errors.go`, and/or https://example.com/a/b.html.",
    "Name a test `src/<name>.test.ts`, for example `src/cart.test.ts`.",
    "Never run `npm run deploy`. Run `npm test`, `pnpm --filter web dev`, `pnpm install`, `pnpm vitest` or `make release`.",
    "Branches are `feature/*` and `release/`. The API is under `api/v1/`, takes `image/*` and runs on Vue/Nuxt.js.",
    "Import from `lodash/fp.js` and `src/utils/dates.js`. Use `sys/types.h`.",
    "Each package has a `README.md`. Save notes to `notes/today.md`. Read `TODO.md` if it exists.",
    "Run `yarn run tsc`, `bun run vitest`, `npm run env`, `make -f other.mk zip` or `cd out && ./configure && make all`.",
    "Run `pnpm --filter web exec vitest run`, `yarn workspace web vitest run` or `npm exec -w web -- vitest run a`.",
    "Run `npx create-vite`, `npx -y jest`, `cd ../other && npm run docs` or `python script.py`.",
    "Tests sit beside their code: `user-service.ts` and `user-service.test.ts`, or `components/Button.tsx`.",
    "Run `npm run test:<name>` or `npm run --loglevel silent test`. Branches: `src/short-description`.",
    "Put a test in `src/utils/feature.test.ts`. Record decisions as `docs/adr/0001-title.md`.",
    "Use kebab-case (`src/utils/user-service.ts`). Bad: `src/utils/Utils.ts`. See `src/ComponentName.tsx`.",
    "Examples:",
    "- `src/cart/total.test.ts`",
    "<!--",
    "Once `src/old.ts` and `npm run old`.",
    "-->",
    "```",
    "make sure it builds",
    "```",
    "```ts",
    "import a from 'src/nowhere.ts'",
    "```",
  ];
  expect(await findingsOf(createRepo({ ...PROJECT, "AGENTS.md": lines.join("\n") }))).toEqual([]);
});

test("what the project once had is named, though it could be an example or be fetched", async () => {
  const manifest = (tools: string[]) =>
    JSON.stringify({ devDependencies: Object.fromEntries(tools.map((tool) => [tool, "^1.0.0"])) });
  const lines = [
    "Run `npx jest`.",
    "Run `pnpm --filter web exec knip`.",
    "See `billing.ts`.",
    "Run `npx vitest run`, `npx eslint .`, `npx jest@29` or `npx degit x`.",
  ];
  const repo = createRepo({
    "package.json": manifest(["jest", "knip", "eslint"]),
    "src/billing.ts": "",
    "AGENTS.md": lines.join("\n"),
  });
  expect(await findingsOf(repo)).toEqual(["AGENTS.md:4 missing-script"]);
  // Another package still brings eslint.
  repo.write({ "package.json": manifest(["vitest"]), "package-lock.json": '{"packages":{"node_modules/eslint":{}}}' });
  repo.git("rm", "-q", "src/billing.ts");
  const expected = ["AGENTS.md:3 missing-path", "AGENTS.md:1 missing-script", "AGENTS.md:2 missing-script"];
  expect(await findingsOf(repo)).toEqual(expected);
  repo.git("commit", "-qam", "Move to vitest");
  expect(await findingsOf(repo)).toEqual(expected);
});

test("a repeated passage is one finding, and only where one host loads both copies", async () => {
  const passage = ["Write the failing test before you write the fix.", "Keep every commit small enough to review."];
  const repo = createRepo({
    "CLAUDE.md": `# Rules\n\n${passage.join("\n")}\n`,
    ".claude/rules/copy.md": `# Rules\n\n- **${passage[0]}**\n\n- ${passage[1]!.toUpperCase()}\n`,
    ".cursorrules": passage.join("\n"),
  });
  expect((await auditOf(repo)).findings).toEqual([
    {
      file: ".claude/rules/copy.md",
      line: 3,
      rule: "repeated-text",
      message: expect.stringContaining("2 lines from CLAUDE.md:3"),
    },
  ]);
});

/** Two sessions in which a command fails and another works. */
function hitTrap(repo: Scratch, failing: string, output: string, working: string): Promise<void> {
  return withStore(repo.root, (store) => {
    for (const id of ["one", "two"]) {
      const at = new Date().toISOString();
      const events: Event[] = [
        { kind: "command", at, command: failing, status: "error", exitCode: 2, output },
        { kind: "command", at, command: working, status: "ok", exitCode: 0, output: "3 passed" },
      ];
      observe(store, { host: "codex", id, origin: "live", root: repo.root, platform: process.platform }, events);
    }
  });
}

test("an order to prefix every command is contradicted by the sessions in which that failed", async () => {
  const order =
    "# Tools\n\n`squeeze` saves tokens.\n\nAlways prefix commands with `squeeze`.\n\n`squeeze git status`\n";
  const repo = createRepo({ "AGENTS.md": order });
  expect(await findingsOf(repo)).toEqual([]);
  await hitTrap(repo, "squeeze pytest -q", "error: unrecognized subcommand 'pytest'", "pytest -q");
  const { findings } = await auditOf(repo);
  expect(findings).toMatchObject([{ file: "AGENTS.md", line: 5, rule: "contradicted" }]);
  expect(findings[0]!.message).toMatch(/2 sessions: `squeeze pytest` fails.*`pytest -q` works/);

  repo.write({ "AGENTS.md": `${order}\nThe exception: never run \`squeeze pytest\`.\n` });
  expect(await findingsOf(repo)).toEqual([]);
});

test("a command that is given is contradicted; one that is warned against, or works, is not", async () => {
  const repo = createRepo({ "AGENTS.md": "Do not use `pytest --cov`.\nRun `pytest -x`.\nRun `pytest --cov -x`.\n" });
  await hitTrap(repo, "pytest --cov", "pytest: error: unrecognized arguments: --cov", "pytest");
  expect(await findingsOf(repo)).toEqual(["AGENTS.md:3 contradicted"]);
});

test("what init writes is counted, and is no finding", async () => {
  const repo = createRepo({ "CLAUDE.md": "# Shop\n\nPrices are integer cents.\n" }, { initialised: false });
  repo.cli("init", "--host", "claude-code", "--host", "codex", "--yes", "--no-import");
  expect(await findingsOf(repo)).toEqual([]);
  expect(repo.cli("audit")).toMatch(/^Codex, .*Cursor.* of 200k\n {2}AGENTS\.md +\d+ +[1-9]\d+/m);
  repo.write({ "AGENTS.md": `Ship on Mondays.\n\n${repo.read("AGENTS.md")}` });
  expect(await findingsOf(repo)).toEqual(["CLAUDE.md:1 hidden-file"]);
});
