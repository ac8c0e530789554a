import { expect, test } from "vitest";
import { readLines } from "../../src/text/markdown.ts";

const kindsOf = (text: string) => readLines(text.split("\n")).map(({ kind, heading }) => (heading ? "heading" : kind));

test.each([
  ["````md\n```\n# no\n```\n````\n# yes", "fence code code code fence heading"],
  ["1. Run:\n   ```sh\n   # no\n   ```", "prose fence code fence"],
  ["Title\n=====\n<!--\n# no\n-->", "heading prose comment comment comment"],
  ["```\nnever closed", "fence code"],
])("%j is read as: %s", (text, kinds) => {
  expect(kindsOf(text).join(" ")).toBe(kinds);
});

test("a block of code is whole where a long file is read in parts", () => {
  const text = `${"Words.\n\n".repeat(2_499)}~~~\n# one\n# two\n# three\n~~~\n# End`;
  expect(kindsOf(text).slice(-6).join(" ")).toBe("fence code code code fence heading");
});
