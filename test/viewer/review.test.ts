import { expect, onTestFinished, test } from "vitest";
import { said } from "../review/support.ts";
import { LiveSession } from "../support/live-session.ts";
import type { Scratch } from "../support/scratch.ts";
import { found, keep } from "../support/store.ts";
import { shop } from "../work/support.ts";
import { clientOf, runView } from "./client.ts";

async function open(repo: Scratch) {
  const { url, stop } = await runView(repo);
  onTestFinished(async () => void (await stop()));
  return clientOf(url);
}

test("each decision on a suggestion can be undone", async () => {
  const repo = shop();
  const { id } = await said(repo, "Prices are kept in whole cents");
  const { get, post } = await open(repo);
  const before = await get("review");
  for (const action of ["keep", "share", "global", "reject", "edit"]) {
    await post(`review/${id}`, { action, text: "Money is an integer" });
    expect((await get("review")).suggestions).toEqual([]);
    await post("undo");
    expect(await get("review")).toEqual(before);
  }
  expect(repo.git("status", "--porcelain")).toBe("");
});

test("a person sets a record's moments and rule, and sees its quotes and proof", async () => {
  const repo = shop();
  const { id } = await said(repo, "hands off the stamp", { text: "Stamps are made by the release job", sure: true });
  new LiveSession(repo).run("touch stamp");
  const { get, post } = await open(repo);
  const terms = (enforce?: object) => post(`memory/${id}`, { action: "terms", when: ["subject"], enforce });
  await expect(terms({ command: "a && b" })).rejects.toThrow('400 "enforce" takes one command');
  await terms({ command: "touch stamp", instead: "" });

  const { when, quotes, rule } = await get(`memory/${id}`);
  expect([when, quotes[0].text, rule.stops]).toEqual([["subject"], "hands off the stamp", true]);
  expect(rule.summary).toContain("You said this once. It would have stopped this action, out of 1.");
  await terms();
  expect(new LiveSession(repo).run("touch stamp").deny).toBeUndefined();
});

test("a rule that follows from the text is dropped only with that text", async () => {
  const repo = shop();
  const { id } = await keep(repo, "Use `pnpm`, not `npm`");
  const { post } = await open(repo);
  await expect(post(`memory/${id}`, { action: "terms", when: [] })).rejects.toThrow("reword the text");
  expect(await found(repo)).toMatchObject([{ enforce: { command: "npm" } }]);
});
