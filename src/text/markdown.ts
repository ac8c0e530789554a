// The one reader of Markdown's structure. Hooks do not load it.
import type { Nodes } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { toString as textOf } from "mdast-util-to-string";

export interface Line {
  /** Without its line ending. */
  text: string;
  kind: "prose" | "comment" | "fence" | "code";
  /** Of fenced code; empty where the fence names none. */
  language?: string;
  /** On the first line of a heading, which has two if it is underlined. */
  heading?: { level: number; title: string; lines: number };
  /** A paragraph, list item or other block at the top level starts here. */
  startsBlock?: boolean;
}

/** Only blocks are read. Inline markup would double the time, and a run of unclosed links takes seconds. */
const INLINE =
  "attention autolink characterEscape characterReference codeText htmlText labelEnd labelStartImage labelStartLink";

/** The parser's time grows with the square of a list's length, and its depth with a line's nesting. */
const MAX_PARSED = { lines: 5_000, lineCharacters: 400 };

/** Lines with their endings, so that joining them gives the same bytes. */
export function splitLines(text: string): string[] {
  return text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];
}

function mark(lines: Line[], node: Nodes, isTopLevel: boolean): void {
  const own = lines.slice((node.position?.start.line ?? 1) - 1, node.position?.end.line);
  const [first] = own;
  if (!first) return;
  if (isTopLevel) first.startsBlock = true;
  if (node.type === "heading" && isTopLevel)
    first.heading = { level: node.depth, title: textOf(node), lines: own.length };
  if (node.type === "html" && node.value.trimStart().startsWith("<!--")) for (const line of own) line.kind = "comment";
  // People indent prose too freely for indentation alone to mean code.
  if (node.type === "code" && /```|~~~/.test(first.text)) {
    const codeLines = node.value ? node.value.split("\n").length : 0;
    for (const [index, line] of own.entries()) {
      Object.assign(line, { kind: index > 0 && index <= codeLines ? "code" : "fence", language: node.lang ?? "" });
    }
  }
  const hasTopLevelChildren = node.type === "root" || (node.type === "list" && isTopLevel);
  if ("children" in node) for (const child of node.children) mark(lines, child, hasTopLevelChildren);
}

/** Says what each line is. */
export function readLines(texts: readonly string[]): Line[] {
  const lines = texts.map((text): Line => ({ text, kind: "prose" }));
  for (let start = 0; start < lines.length; ) {
    const part = lines.slice(start, start + MAX_PARSED.lines);
    // A long line's end may close a comment.
    const source = part.map(
      ({ text }) =>
        text.slice(0, MAX_PARSED.lineCharacters) + (text.includes("-->", MAX_PARSED.lineCharacters - 2) ? "-->" : ""),
    );
    mark(part, fromMarkdown(source.join("\n"), { extensions: [{ disable: { null: INLINE.split(" ") } }] }), false);
    // The last block may go on, so the next part starts with it.
    const lastBlock = part.length < MAX_PARSED.lines ? 0 : part.findLastIndex((line) => line.startsBlock);
    start += lastBlock > 0 ? lastBlock : part.length;
  }
  return lines;
}
