import { expect, test } from "vitest";
import type { Scratch } from "../support/scratch.ts";
import { briefOf, found } from "../support/store.ts";
import { change, deleteIndex, finalized, guarded, Session, shop } from "./support.ts";

const ROUTE = "Route (soft): start at src/cart.js; stay in src/cart.js; validate with `npm test`";

function fixCart(repo: Scratch, goal = "Fix the cart totals"): Scratch {
  new Session(repo).asked(goal).edits("src/cart.js").ran("npm test").git("commit", "-qam", "Fix").says();
  return repo;
}

test("with too little evidence there is no contract", async () => {
  const repo = shop();
  expect(await briefOf(repo, "Speed up the monthly report")).toBe("");
  fixCart(repo);
  for (const task of ["Translate the checkout page", "continue"]) {
    expect(await briefOf(repo, task)).not.toContain("Route");
  }
  expect(new Session(repo).hear("Restyle the cart badge")).toBe("");
});

test("finalize names each departure from the route that resume gave, and still writes the handoff", async () => {
  const repo = fixCart(shop());
  expect(await briefOf(repo, "Cart totals are wrong with discounts")).toContain(ROUTE);
  change(repo, "src/auth/login.js");
  await briefOf(repo, "Cart totals are wrong with discounts");
  deleteIndex(repo);
  expect(await finalized(repo, { summary: "Discounts apply first" })).toEqual({
    file: expect.stringContaining("handoffs"),
    gaps: [
      "validation not observed: `npm test`",
      "edits outside the scope: src/auth/login.js",
      "first action skipped: src/cart.js",
    ],
  });
  expect(await briefOf(repo)).toContain("edits outside the scope: src/auth/login.js");
  expect((await finalized(repo, { summary: "Translated the checkout page" })).gaps.join()).not.toMatch(/scope|first/);
});

test("only `resume TASK` gives a route, and work that follows it has no gaps", async () => {
  const repo = fixCart(shop());
  const session = new Session(repo);
  expect(session.hear("Cart totals are wrong with discounts")).not.toContain("Route");
  expect(await briefOf(repo, "Cart totals are wrong with discounts")).toContain(ROUTE);
  session.reads("src/cart.js");
  session.edits("test/cart.test.js");
  expect(session.hear("The cart totals need a negative case too")).toBe("");
  expect((await guarded(repo)).reasons).toEqual(["validation not observed: `npm test`"]);
  session.ran("npm test");
  expect((await finalized(repo, { summary: "Covered discounts" })).gaps).toEqual([]);
});

test("a route leaves out what the user ruled out, and files that are gone", async () => {
  const repo = shop();
  new Session(repo)
    .asked("Fix the cart totals")
    .edits("src/old.js", "src/cart.js", "src/auth/login.js")
    .ran("npm test")
    .says();
  repo.commit();
  repo.git("rm", "-q", "src/old.js");
  expect(await briefOf(repo, "Fix the cart totals again, but don't touch src/auth/")).toContain(ROUTE);
});

test("what worked twice for a kind of task in one area becomes a recipe", async () => {
  const repo = fixCart(shop());
  expect(await found(repo, { kind: "recipe" })).toEqual([]);
  fixCart(repo, "Fix the secret-project discount bug");
  deleteIndex(repo);
  const text = "Fixing a bug in src: editing src/cart.js, then `npm test`, worked in 2 sessions";
  expect(await found(repo, { kind: "recipe" })).toMatchObject([{ text, basis: "observed" }]);
  expect(new Session(repo).reads("src/cart.js")).toContain(text);
  expect(repo.git("status", "--porcelain")).toBe("");
});
