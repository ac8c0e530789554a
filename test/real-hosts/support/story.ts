import { expect } from "vitest";
import type { Step } from "./session.ts";

export const TASK = "Make the cart total multiply price by quantity";

export const PASSING_TEST = `require("node:test")("total", () => require("node:assert").equal(require("./src/cart.js")(2, 3), 6));\n`;

/** An agent meets a command that fails, finds the one that works, and edits two files, one through the shell. */
export const FIRST_SESSION: Step[] = [
  { shell: "npm test" },
  { shell: "npm run test:unit" },
  { write: "cart.test.js", content: PASSING_TEST },
  { shell: "echo 'module.exports = (price, quantity) => price * quantity;' > src/cart.js" },
  { shell: "npm run test:unit" },
];

export function expectHandoff(brief: string, from: string): void {
  expect(brief).toContain(TASK);
  expect(brief).toContain(from);
  expect(brief).toMatch(/Edited: .*cart\.test\.js/);
  expect(brief).toMatch(/Edited: .*src\/cart\.js/);
  expect(brief).toMatch(/Verified: `npm run test:unit`/);
  expect(brief).toMatch(/Avoid: `npm test`.*`npm run test:unit`/);
}
