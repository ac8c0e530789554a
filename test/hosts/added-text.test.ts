import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { addedText } from "../../src/hosts/added-text.ts";
import { scratchFolder } from "../support/scratch.ts";

const folder = scratchFolder();
writeFileSync(join(folder, "a.ts"), "// @ts-ignore\r\nold();\r\n");
const long = "x();\n".repeat(20_000);
const patch =
  "*** Begin Patch\n*** Update File: a.ts\n@@\n-old\n+one\n*** Add File: b.ts\n+two\n*** Delete File: c.ts\n";

test.each([
  ["a replacement, without its context", { old_string: "a\nb", new_string: "a\nc\nb" }, { "a.ts": "c" }],
  ["a second copy of a line", { old_string: "a", new_string: "a\na" }, { "a.ts": "a" }],
  ["several replacements", { edits: [{ new_string: "a" }, { new_string: "b" }] }, { "a.ts": "a\nb" }],
  ["a file written anew, without what it held", { content: "// @ts-ignore\nfresh();\n" }, { "a.ts": "fresh();" }],
  ["the end of a long new file", { content: `${long}last` }, { "new.ts": `${long}last` }],
  ["a patch, file by file", { command: patch }, { "a.ts": "one", "b.ts": "two", "c.ts": "" }],
  ["a patch as free text", patch, { "b.ts": "two" }],
])("an edit adds: %s", (_name, input, added) => {
  expect(addedText(input, Object.keys(added), folder)).toEqual(added);
});
