import { chmodSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { LiveSession } from "../support/live-session.ts";
import type { Scratch } from "../support/scratch.ts";
import { briefOf, found } from "../support/store.ts";
import { deleteIndex, shop } from "../work/support.ts";
import { decided, reviewed, said, suggested } from "./support.ts";

const WORK = [
  "Raise the cart limit",
  "Rename the login page",
  "Speed up the search",
  "Sort the orders",
  "Trim the logo",
];

/** In each session the agent does some work, and the user follows up. */
function history(repo: Scratch, followUps: string[]): LiveSession[] {
  return followUps.map((words, index) => {
    const session = new LiveSession(repo);
    session.prompt(WORK[index] ?? "");
    session.write("src/cart.js", `export const total = ${Math.random()};\n`);
    session.stop();
    session.prompt(words);
    return session;
  });
}

const CHANGELOG = ["please update the changelog too", "you forgot the changelog", "Can you add a changelog entry?"];

describe("a follow-up", () => {
  test.each([
    ["English", CHANGELOG],
    ["German", ["Bitte noch die Übersetzungen ergänzen", "Die Übersetzungen fehlen", "und die Übersetzungen auch"]],
  ])("in three sessions of %s is suggested with its quotes, and told once it is kept", async (_, words) => {
    const repo = shop();
    history(repo, words.slice(0, 2));
    expect(await suggested(repo)).toEqual([]);
    history(repo, words.slice(2));
    const [{ id, text } = { id: "", text: "" }] = await suggested(repo);
    expect(await suggested(repo)).toMatchObject([{ sessions: 3, quotes: words.map((text) => ({ text })) }]);
    expect(await found(repo, { all: true })).toEqual([]);

    expect((await reviewed(repo, { accept: id })).suggestions).toEqual([]);
    const next = new LiveSession(repo);
    next.prompt("Lower the total");
    expect(next.write("src/cart.js", "").context).toContain(`Before you finish: ${text}`);
    expect(repo.json("share").shared).toEqual([]);
  });

  test.each([
    ["replies", ["yes", "yes please", "ok, yes", "continue", "continue"]],
    ["requests that differ", ["make it red", "make the list shorter", "now make a backup"]],
    ["exceptions", ["skip the linter just this once", "skip the linter this time", "for now skip the linter"]],
    ["questions on one topic", ["what is a coupon?", "where is the coupon?", "why a coupon?"]],
  ])("is not made of %s", async (_, words) => {
    const repo = shop();
    history(repo, words);
    expect(await suggested(repo)).toEqual([]);
  });

  test("that was rejected does not return, however often it is asked for", async () => {
    const repo = shop();
    history(repo, CHANGELOG);
    await reviewed(repo, { reject: (await suggested(repo)).map(({ id }) => id) });
    history(repo, ["update the changelog", "update the changelog now", "changelog: update it"]);
    deleteIndex(repo);
    expect(await suggested(repo)).toEqual([]);
  });

  test("is not suggested when a record already rests on those words", async () => {
    const repo = shop();
    history(repo, CHANGELOG.slice(0, 2));
    const [session] = history(repo, ["thanks"]);
    await said(repo, CHANGELOG[2] ?? "", { text: "Keep the changelog up to date", sure: true }, session);
    expect(await suggested(repo)).toEqual([]);
  });

  test("that leaves the machine is only to be offered, even in the person's rewording", async () => {
    const repo = shop();
    history(repo, ["push it", "ok, push", "now push that"]);
    const [{ id, text } = { id: "", text: "" }] = await suggested(repo);
    expect(text).toMatch(/^Offer this when the work is done/);
    await decided(repo, id, { choice: "reword", text: "Push finished work" });
    const next = new LiveSession(repo);
    next.prompt("Lower the total");
    expect(next.write("src/cart.js", "").context).toMatch(/Push finished work.*offer that, and wait/);
  });
});

describe("a check", () => {
  const LINT =
    "/shop/src/cart.js\n  1:7  error  'total' is never used  no-unused-vars\n\n✖ 1 problem (1 error, 0 warnings)";
  const linted = (): Scratch => shop({ "package.json": '{"scripts": {"lint": "eslint .", "test": "node --test"}}' });

  test("that the user keeps reporting becomes a rule for finishing", async () => {
    const repo = linted();
    history(repo, ["npm run lint fails", `I get this:\n${LINT}`, "`npm run lint` ist wieder rot"]);
    const suggestions = await suggested(repo);
    expect(suggestions).toMatchObject([{ sessions: 3, enforce: { passes: "npm run lint", before: "finish" } }]);
    expect(suggestions[0]?.proof?.join("\n")).toContain("It would have stopped these 3 actions");
    expect(await briefOf(repo)).not.toContain("calling work done");

    await reviewed(repo, { accept: suggestions[0]?.id });
    const next = new LiveSession(repo);
    next.prompt("Lower the total");
    next.write("src/cart.js", "");
    expect(next.stop().sendBack).toContain("`npm run lint` has not passed");
  });

  test.each([
    ["a linter's report", LINT],
    ["its own words", "> shop@1.0.0 lint\n> eslint .\n\nNot like this."],
  ])("that a pre-commit hook keeps failing, with %s, becomes a rule for commits", async (_, output) => {
    const repo = linted();
    repo.write({ ".git/lint.txt": output, ".git/hooks/pre-commit": "#!/bin/sh\ncat .git/lint.txt\nexit 1\n" });
    chmodSync(repo.path(".git/hooks/pre-commit"), 0o755);
    for (const session of history(repo, ["fine", "thanks", "good"]))
      session.run("git commit -am Change", { really: true });
    expect(await suggested(repo)).toMatchObject([
      { why: "A commit hook failed on it in 3 sessions.", enforce: { passes: "npm run lint", before: "commit" } },
    ]);
  });
});

test("a commit that git itself refuses is no failing check", async () => {
  const repo = shop();
  repo.write({ ".git/hooks/pre-commit": "#!/bin/sh\necho '$ npm test'\n" });
  chmodSync(repo.path(".git/hooks/pre-commit"), 0o755);
  for (const session of history(repo, ["fine", "thanks", "good"]))
    session.run("git commit -m Change", { really: true });
  expect(await suggested(repo)).toEqual([]);
});

test("init ends by showing what the user keeps repeating", () => {
  const repo = shop();
  history(repo, CHANGELOG);
  const output = repo.cli("init", "--yes", "--host", "claude-code");
  expect(output).toMatch(/you keep having to say.*:\n {2}3 sessions {2}.*changelog.*\n.*carryover review\n$/);
});
