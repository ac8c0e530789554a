import { expect, test } from "vitest";
import { erasePhrases, phrasesOf } from "../../src/text/phrases.ts";

test.each([
  ["Staging lives on the heron box", "Yes: staging  lives on the `heron` box, I think", "Yes: […], I think"],
  ["Don't touch src/auth", "Fix it. Don’t touch src/auth.", "Fix it. […]."],
  ["Don't touch src/auth", "Don't touch src/auth/login.js", "Don't touch src/auth/login.js"],
  ["Run the tests", "Do not run the tests today", "Do not run the tests today"],
  ["Ask the heron team first. They own the ledger now.", "So they own the ledger now", "So […]"],
  ["Ask the heron team before any release", "Goal: ask the heron team bef… [user]", "Goal: […]… [user]"],
  ["Ask the heron team before any release", "Ask the heron team for lunch", "Ask the heron team for lunch"],
  ["Ask the heron team first", '{"text":"Hi\\nAsk the heron team first"}', '{"text":"Hi\\n[…]"}'],
  ["迁移前先备份", "请记住迁移前先备份好吗", "请记住[…]好吗"],
  ["ok", "ok", "ok"],
])("forgetting %j turns %j into %j", (forgotten, text, left) => {
  expect(erasePhrases(text, phrasesOf(forgotten, true))).toBe(left);
});
