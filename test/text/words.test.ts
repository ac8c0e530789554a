import { expect, test } from "vitest";
import { ALIKE, likeness } from "../../src/text/likeness.ts";
import { matcherFor } from "../../src/text/match.ts";
import { containsWords } from "../../src/text/terms.ts";

// Each row: a statement, the same in other words, and one about something else.
test.each([
  ["Never mock the database", "don't mock databases!", "Never squash the commits"],
  ["Always run the tests", "run tests", "Always use the new file"],
  ["No uses la base de datos en las pruebas", "base de datos en pruebas, no", "No cambies la cola de los correos"],
  ["Не удаляй старые миграции", "старую миграцию не удаляй", "Не трогай файлы в корне"],
  ["不要修改数据库迁移文件", "数据库迁移文件不要修改", "提交之前先运行测试"],
  ["データベースをモックしないでください", "データベースはモックしない", "コミットをまとめないでください"],
  ["माइग्रेशन फ़ाइलें मत बदलो", "मत बदलो माइग्रेशन फ़ाइलें", "टेस्ट पहले चलाओ"],
])("%s is like its rewording and matches it, and not another statement", (text, same, other) => {
  expect(likeness(text, same)).toBeGreaterThanOrEqual(ALIKE.sameSubject);
  expect(likeness(text, other)).toBeLessThan(ALIKE.related);
  expect(matcherFor(same)(text)).toBeGreaterThan(0);
  expect(matcherFor(other)(text)).toBe(0);
});

test.each([
  ["OK. Don’t touch src/auth!", "don't touch src/auth", true],
  ["use pnpm here", "npm here", false],
  ["好的，以后不要修改迁移文件。", "不要修改迁移", true],
  ["anything", "…", false],
])("%j has the words %j: %s", (text, words, expected) => expect(containsWords(text, words)).toBe(expected));
