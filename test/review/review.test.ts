import { describe, expect, test } from "vitest";
import { withStore } from "../../src/lifecycle/open.ts";
import { forget } from "../../src/memory/curate.ts";
import { LiveSession } from "../support/live-session.ts";
import { createRepo } from "../support/scratch.ts";
import { briefOf, found, keep } from "../support/store.ts";
import { CAN_OPEN_TERMINAL, onTerminal } from "../support/terminal.ts";
import { cloneOf, deleteIndex, shop } from "../work/support.ts";
import { decided, reviewed, said, suggested } from "./support.ts";

const CENTS = "Prices are kept in whole cents";
const DATES = "Dates are shown in the shopper's time zone";

describe("a suggestion", () => {
  test("is listed with its quotes, and is told only once it is accepted", async () => {
    const repo = shop();
    const { id } = await said(repo, "hm, whole cents here", { text: CENTS });
    expect(repo.json("review").suggestions).toMatchObject([
      { id, text: CENTS, quotes: [{ text: "hm, whole cents here" }], sessions: 1 },
    ]);
    expect(await briefOf(repo)).not.toContain(CENTS);

    expect(repo.json("review", "--accept", id.slice(0, 4))).toMatchObject({ suggestions: [], decided: [{ id }] });
    expect(await briefOf(repo)).toContain(CENTS);
    expect(repo.git("status", "--porcelain")).toBe("");
  });

  test("that is rejected never returns, unless the user says it for certain", async () => {
    const repo = shop();
    const { id } = await said(repo, CENTS);
    await reviewed(repo, { reject: id });
    deleteIndex(repo);

    expect(await said(repo, "keep prices in whole cents")).toEqual({ result: "refused", id: "rejected" });
    expect(await said(repo, "integers for money", { operation: "again", target: id })).toMatchObject({
      id: "rejected",
    });
    expect(await suggested(repo)).toEqual([]);
    await said(repo, CENTS, { sure: true });
    expect(await briefOf(repo)).toContain(CENTS);
  });

  test("can be reworded, shared without its quote, or kept for all projects", async () => {
    const repo = shop();
    const ids: string[] = [];
    for (const text of [CENTS, DATES, "Answers are brief"]) ids.push((await said(repo, `psst ${text}`, { text })).id);
    const [cents = "", dates = "", brief = ""] = ids;
    await expect(decided(repo, cents, { choice: "reword", text: " " })).rejects.toThrow("needs some text");
    await decided(repo, cents, { choice: "reword", text: "Money is an integer" });
    await decided(repo, dates, { choice: "share" });
    await decided(repo, brief, { choice: "global" });

    expect(await briefOf(repo)).toContain("Money is an integer");
    repo.commit();
    expect(repo.git("log", "-p")).toContain(DATES);
    expect(repo.git("log", "-p")).not.toMatch(/psst|Money|Answers/);
    const other = createRepo();
    expect(await found(other)).toMatchObject([{ id: brief, scope: "global", state: "current" }]);
    // The tests of a file share one home.
    await withStore(other.root, (store) => forget(store, brief));
  });

  test("names the record that it would replace, which holds until then", async () => {
    const repo = shop();
    const old = await keep(repo, "Prices are kept as floats");
    const { id } = await said(repo, CENTS, { operation: "revise", target: old.id, needsReview: true, sure: true });
    expect((await suggested(repo))[0]?.effect).toContain('It replaces "Prices are kept as floats"');
    expect(await found(repo)).toMatchObject([{ id: old.id }]);
    await reviewed(repo, { accept: id });
    expect(await found(repo)).toMatchObject([{ id }]);
  });

  test("is not made of an order for one piece of work", async () => {
    const repo = shop();
    new LiveSession(repo).prompt("Fix the cart total, but don't touch src/auth");
    expect(await found(repo, { all: true })).toMatchObject([{ state: "suggested" }]);
    expect(await suggested(repo)).toEqual([]);
  });

  test("stays as it is when any id is wrong", async () => {
    const repo = shop();
    const { id } = await said(repo, CENTS);
    await expect(reviewed(repo, { accept: [id, "0000000000"] })).rejects.toThrow('No suggestion has the id "0000');
    await expect(reviewed(repo, { accept: id, reject: id })).rejects.toThrow("both accepted and rejected");
    expect(await suggested(repo)).toHaveLength(1);
  });
});

describe("a rule", () => {
  async function fromTeammate() {
    const theirs = shop();
    const { id } = await keep(theirs, "Stamps are made by the release job", { enforce: { command: "touch stamp" } });
    theirs.commit();
    const repo = cloneOf(theirs);
    new LiveSession(repo).run("touch stamp");
    return { repo, id };
  }

  test("of a teammate's shows its proof, and stops actions once it is accepted", async () => {
    const { repo, id } = await fromTeammate();
    expect((await suggested(repo))[0]?.proof?.join("\n")).toContain("It would have stopped this action, out of 1.");
    expect((await reviewed(repo, { accept: id })).suggestions).toEqual([]);
    expect(new LiveSession(repo).run("touch stamp").deny).toContain("release job");
  });

  test("that is rejected stays as advice, with its file, and can still be accepted", async () => {
    const { repo, id } = await fromTeammate();
    expect((await reviewed(repo, { reject: id })).suggestions).toEqual([]);
    expect(repo.git("status", "--porcelain")).toBe("");
    expect(new LiveSession(repo).run("touch stamp").deny).toBeUndefined();
    await reviewed(repo, { accept: id });
    expect(new LiveSession(repo).run("touch stamp").deny).toBeDefined();
  });

  test("that keeps being overridden comes up, and stops again once it is kept", async () => {
    const repo = shop();
    const { id } = await keep(repo, "Stamps are made by the release job", { enforce: { command: "touch stamp" } });
    for (const session of [1, 2, 3].map(() => new LiveSession(repo))) {
      session.run("touch stamp");
      session.run("touch stamp");
    }
    expect(await suggested(repo)).toMatchObject([{ id, why: "A rule that has dropped to advice." }]);
    await reviewed(repo, { accept: id });
    expect(new LiveSession(repo).run("touch stamp").deny).toBeDefined();
  });
});

describe("what the user had to repeat although it was told", () => {
  async function repeated(text: string, when: ["start"] | ["commit"]) {
    const repo = shop();
    const { id } = await said(repo, text, { sure: true, when });
    expect(await suggested(repo)).toEqual([]);
    const session = new LiveSession(repo);
    session.start();
    session.prompt("Raise the total and commit");
    await said(repo, "I told you so before", { operation: "again", target: id, text }, session);
    return { repo, id };
  }

  test("becomes the rule that its words name", async () => {
    const { repo, id } = await repeated("Run `npm test` first", ["commit"]);
    expect((await suggested(repo))[0]?.effect).toBe("It becomes a rule: `npm test` must pass before a commit.");
    expect((await reviewed(repo, { accept: id })).suggestions).toEqual([]);
    expect(await found(repo)).toMatchObject([{ id, enforce: { passes: "npm test", before: "commit" } }]);
  });

  test("takes a rule from the person, and keeps its quotes", async () => {
    const { repo, id } = await repeated("Leave the login code alone", ["start"]);
    await expect(decided(repo, id, { choice: "enforce", enforce: "{edit}" })).rejects.toThrow("must be an object");
    await decided(repo, id, { choice: "enforce", enforce: '{"edit": "src/auth"}' });
    expect(new LiveSession(repo).write("src/auth/login.js", "").deny).toContain("login code");
    expect(repo.json("show", id).quotes).toHaveLength(2);
  });

  test("is told once more before finishing when no rule fits", async () => {
    const { repo, id } = await repeated(CENTS, ["start"]);
    expect((await reviewed(repo, { accept: id })).suggestions).toEqual([]);
    expect(await found(repo)).toMatchObject([{ id, when: ["start", "finish"] }]);
  });
});

test.runIf(CAN_OPEN_TERMINAL)("on a terminal, one key decides each suggestion", async () => {
  const repo = shop();
  for (const text of ["Answers are brief", DATES, CENTS]) await said(repo, text);
  const { status } = await onTerminal(repo, "review", [
    [/1 of 3.*quit/s, "k"],
    [/2 of 3.*quit/s, "w"],
    [/In your words.*zone/s, ", always\r"],
    [/3 of 3.*quit/s, "r"],
  ]);
  expect(status).toBe(0);
  expect((await found(repo)).map(({ text }) => text)).toEqual([CENTS, `${DATES}, always`]);
  expect(await suggested(repo)).toEqual([]);
});
