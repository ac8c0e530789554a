import { expect, test } from "vitest";
import { Agent } from "./support/agent.ts";
import { createRepo } from "./support/scratch.ts";

test("the next session hears what a killed one was doing", () => {
  const repo = createRepo({ "src/cart.js": "export const total = 1;\n", "cart.test.js": "" });
  const first = new Agent(repo);
  expect(first.start()).toBe("");
  first.prompt("Fix the cart totals");
  first.edit("src/cart.js", "export const total = 2;\n");
  first.shell("echo // covered >> cart.test.js");
  first.shell("node --test");

  const brief = new Agent(repo).start();
  expect(brief).toContain("Fix the cart totals");
  expect(brief).toMatch(/Edited: .*src\/cart\.js/);
  expect(brief).toMatch(/Edited: .*cart\.test\.js/);
  expect(brief).toContain("Verified: `node --test`");

  repo.commit();
  expect(repo.cli("resume")).toContain("Verified: `node --test`");
  repo.write({ "src/cart.js": "export const total = 3;\n" });
  expect(repo.cli("resume")).not.toContain("Verified:");
});
