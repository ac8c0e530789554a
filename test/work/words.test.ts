import { expect, test } from "vitest";
import { sentencesOf } from "../../src/text/prose.ts";
import { claimsIn } from "../../src/work/words/claims.ts";
import { nextStepIn, requestOf } from "../../src/work/words/goal.ts";

test.each([
  ["All tests pass.", ["all test"]],
  ["**All 42 tests are passing** and lint is clean ✅", ["all test", "lint"]],
  ["Fixed the failing test; the full suite is green now.", ["all test"]],
  ["I fixed the failing test and all tests pass.", ["all test"]],
  ["The cart tests pass.", ["test"]],
  ["All tests in cart.test.ts pass.", ["test"]],
  ["12/12 tests passed, 0 failures", ["test"]],
  ["The build succeeds and the type check passes.", ["typecheck", "build"]],
  ["Everything passes.", ["check"]],
  ["Everything is clean.", []],
  ["Test fixtures are now passed by reference.", []],
  ["The test helper passes options along.", []],
  ["I wrote tests for passing arguments.", []],
  ["The build script now does a clean install.", []],
  ["Not all tests pass.", []],
  ["The tests don't pass yet.", []],
  ["The tests should pass now.", []],
  ["Once the tests pass, merge it.", []],
  ["If you install Redis, all tests pass.", []],
  ["All tests pass except the refund one.", []],
  ["11/12 tests pass.", []],
  ["10 tests passed, 2 failed.", []],
  ["Do all tests pass?", []],
  ["Run npm test to verify that all tests pass.", []],
  ["The test passes a token to the client.", []],
  ['The log used to say "all tests pass" regardless.', []],
  ["```\nAll tests passed\n```", []],
])("the claims in %j are %j", (text, expected) => {
  expect(claimsIn(text).map(({ kind, whole }) => (whole ? `all ${kind}` : kind))).toEqual(expected);
});

test.each([
  ["Next, run the migration.", "run the migration."],
  ["The next step is to cover refunds", "cover refunds"],
  ["Next, I updated the tests.", undefined],
  ["Remaining: 0", undefined],
])("the next step in %j is %j", (text, step) => {
  expect(nextStepIn(sentencesOf(text))).toBe(step);
});

test.each([
  ["yes", undefined],
  ["OK, go ahead with option 2", undefined],
  ["commit and push please", undefined],
  ["Implement this plan:\n\n# Round each line\n\nDetails", "Round each line"],
  ["修复购物车总价", "修复购物车总价"],
  ["Go ahead with the implementation", undefined],
  ["## Context\nRefunds are rounded twice\n", "Refunds are rounded twice"],
  ["You are a careful engineer.\nRound each line", "Round each line"],
  ["You will work on a shop.\n\n## Spec\nIt sells hats\n\n## Your task\nRound each line", "Round each line"],
  ["Round each line\n\n## Task\nSee above", "Round each line"],
  ["<request>\n[Image #1]\n@docs/cart.md\nRound each line\n</request>", "Round each line"],
  ["Carry out the plan at\ndocs/rounding.md", "Carry out the plan at docs/rounding.md"],
])("the request in %j is %j", (prompt, request) => {
  expect(requestOf(prompt)).toBe(request);
});
