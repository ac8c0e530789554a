import fc from "fast-check";
import { expect, test } from "vitest";
import { asMarkdown } from "../../src/report/markdown.ts";
import { workDiagram } from "../../src/report/mermaid.ts";

const PIECES = [
  "<img src=x>",
  "`",
  "```",
  "\\",
  "\n",
  " ",
  '"',
  "]",
  "[a](b)",
  "|",
  "*",
  "@a",
  "#1",
  "%%{",
  "-->",
  "a",
];
const hostile = fc.array(fc.constantFrom(...PIECES), { minLength: 1 }).map((pieces) => pieces.join(""));

test.each([
  ["<b>x</b> & [a](b) ![c](d)", "\\<b\\>x\\</b\\> \\& \\[a\\](b) \\!\\[c\\](d)"],
  ["run `a <b> | c` *now*", "run `a <b> | c` \\*now\\*"],
  ["ask @team about #12 at https://example.com", "ask `@team` about `#12` at `https://example.com`"],
  ["one\n\n# two ` three", "one \\# two &#96; three"],
  ["1. first", "1\\. first"],
  ["- first", "\\- first"],
  ["1.", "1\\."],
])("Markdown keeps %j as text", (text, expected) => expect(asMarkdown(text)).toBe(expected));

test("outside code spans, no text leaves a character that Markdown would read", () => {
  fc.assert(
    fc.property(hostile, (text) => {
      const markdown = asMarkdown(text);
      expect(markdown).not.toMatch(/``|\n/);
      expect(markdown.replace(/\\.|`[^`]+`|&#96;/g, "")).not.toMatch(/[<>[\]*|`@#\\]/);
    }),
    { seed: 1, numRuns: 1_000 },
  );
});

test("no text changes the shape of the diagram", () => {
  const shapeOf = (text: string): string => {
    const open = [{ goal: text, status: "active" as const, branch: text, agents: [text], edited: [text], next: text }];
    const diagram = workDiagram({ branch: text, open, checks: [{ command: text, state: "verified" }] });
    return diagram.replace(/"(?:[a-z\d ,…]|#\d+;)*"/g, "LABEL");
  };
  fc.assert(
    fc.property(hostile, (text) => void expect(shapeOf(text)).toBe(shapeOf("plain"))),
    { seed: 1 },
  );
});
