import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { plainOrdersIn } from "../../src/statements/plain-orders.ts";
import { CHECKOUT } from "../support/scratch.ts";

const RAN = ["npm install", "go test ./..."];

test.each([
  ["Never mock the database", "standing"],
  ["Never stub the database", "standing"],
  ["- **Always** run the formatter before you finish", "standing"],
  ["Good. Please always write log messages in lower case.", "standing"],
  ["Dates go in UTC from now on", "standing"],
  ["Going forward, name branches after the ticket", "standing"],
  ["Add the route. Always throw an exception on bad input.", "standing"],
  ["/review always check the changelog", "standing"],
  ["IMPORTANT: never embed fonts", "standing"],
  ["Thanks, never force-push", "standing"],
  ["Rules:\n- Always bring the docs up to date", "standing"],
  ["One more thing: you must never leave temporary files around", "standing"],
  ["Always put today's date in changelog entries", "standing"],
  ["Remember this: prod is in Dublin", "remember"],
  ["Remember that in prod we log less", "remember"],
  ["Use snake_case, not camelCase", "choice"],
  ["Remember that staging sleeps at night", "remember"],
  ["Use tabs, not spaces", "choice"],
  ["Please don’t edit a.ts, b.ts or /repo/lib/c.ts", "protect"],
  ["Can you fix the cart? Don't touch src/auth for now.", "protect"],
  ["Fix the totals but don't commit yet", "hold-back"],
  ["Stop running the linter before committing", "stop"],
  ["You don't need to run the linter any more", "stop"],
  ["You can edit package.json now", "allow"],
  ["We went back to npm", "return"],
  ["I changed my mind. Indent with spaces.", "change"],
])("%j is an order of the form %s", (text, form) => {
  expect(plainOrdersIn(text, RAN).map((order) => order.form)).toEqual([form]);
});

test.each([
  ["use uv, not pip", "uv", "pip"],
  ["No! Use uv instead of pip in this repo.", "uv", "pip"],
  ["Don't use pip. Use uv.", "uv", "pip"],
  ["Use `uv add`, never `pip install`", "uv", "pip"],
  ["FYI we've switched from Jest to Vitest", "vitest", "jest"],
  ["This project uses pnpm, not npm", "pnpm", "npm"],
  ["We use pnpm in this repo, not npm. Add zod.", "pnpm", "npm"],
  ["Always use uv to install packages, never pip", "uv", "pip"],
  ["pls use uv pip install, not pip install", "uv", "pip"],
  ["Use ruff for linting, not flake8", "ruff", "flake8"],
  ["From now on always use make check, not cargo test.", "make check", "cargo test"],
  ["remember: use pnpm, not npm", "pnpm", "npm"],
  ["no, use yarn", "yarn", "npm"],
  ["Run `make test`, not `go test`", "make test", "go test"],
])("%j chooses %s over %s", (text, instead, command) => {
  expect(plainOrdersIn(text, RAN).flatMap(({ choices }) => choices)).toEqual([{ command, instead }]);
});

test.each([
  "Never mind, go on",
  "Never seen that error before",
  "Always fails on the second run",
  "always get a 500 on login",
  "Always failing on CI",
  "Always 404 after a refresh",
  "Never asked for that change",
  "never ran it before",
  "Never do that again",
  "Remember that bug we had yesterday. It's back.",
  "Add this to the README. Never commit secrets.",
  "Always use tabs in this file",
  "Always use tabs. Just kidding.",
  "The retry never runs",
  "The form should validate, and always ask before deleting",
  "Should we always use UTC?",
  "Never use the cache for this task",
  "Remember when the build broke",
  "We don't change src/auth/ very often",
  "If you don't touch src/auth/, it breaks",
  "Don't forget to edit src/auth/login.ts",
  'Add a banner that says "Hello. Never share your password."',
  'Add the banner "Hello. Never share your password."',
  "> Don't touch src/auth/",
  "```\nAlways use tabs here\n```",
  "Use `checkpointId` instead of `cpId`",
  "Use npm instead of pnpm for now",
  "If it fails, use yarn, not npm",
  "Use npm, not pnpm, in the Dockerfile",
  "Use yarn for mobile, not npm",
  "We migrated from jest to vitest but rolled it back",
  "We use npm",
  "You can edit package.json just this once",
  `${"Here is one more step of the plan. ".repeat(20)}Always use tabs here.`,
])("%j is no plain order", (text) => {
  expect(plainOrdersIn(text, RAN)).toEqual([]);
});

test("the manual's table has one example of each form", () => {
  const page = readFileSync(join(CHECKOUT, "docs/say-it-once.md"), "utf8");
  const examples = [...page.matchAll(/^\|[^|]+\| "(.+?)" \|/gm)].map(([, example = ""]) => example);
  expect(examples.flatMap((example) => plainOrdersIn(example)).map(({ form }) => form)).toEqual(
    "remember standing choice protect hold-back stop allow return change".split(" "),
  );
});
