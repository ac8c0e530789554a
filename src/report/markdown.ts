import type { Outline, Section } from "./outline.ts";

/** A code span, or a word that a forge would turn into a link, a mention or a reference. */
const INERT = /`([^`]+)`|((?<![^\s`])[^\s`]*(?:@|#\d|:\/\/|www\.)[^\s`]*)/gi;

function escapePlain(text: string): string {
  return text.replace(/[\\*_[\]<>&|~#!$]/g, "\\$&").replaceAll("`", "&#96;");
}

/** Text that renders as itself, on one line. Only code spans keep their meaning, since nothing in one is read. */
function escapeLine(text: string): string {
  const line = text.replace(/[\s\p{Cc}]+/gu, " ").trim();
  let [result, end] = ["", 0];
  for (const { 0: whole, 1: span, 2: word, index } of line.matchAll(INERT)) {
    // Two spans that touched would be read as one.
    const between = escapePlain(line.slice(end, index)) || (end > 0 ? " " : "");
    result += `${between}\`${span ?? word}\``;
    end = index + whole.length;
  }
  return result + escapePlain(line.slice(end));
}

/** A line that cannot open a list either. */
export function asMarkdown(text: string): string {
  return escapeLine(text).replace(/^(\d+(?=[.)](?: |$))|(?=[-+]))/, "$1\\");
}

/** A piece of a page. A table's first row is its heading. */
export type Block = { text: string } | { list: string[] } | { table: string[][] };

function blockToMarkdown(block: Block): string {
  if ("text" in block) return asMarkdown(block.text);
  if ("list" in block) return block.list.map((item) => `- ${asMarkdown(item)}`).join("\n");
  // A bar ends a cell even inside a code span.
  const cell = (text: string): string => escapeLine(text).replace(/(?<!\\)\|/g, "\\|");
  const [heading = [], ...rows] = block.table.map((cells) => cells.map(cell));
  return [heading, heading.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

export function blocksToMarkdown(blocks: readonly Block[]): string {
  return blocks.map(blockToMarkdown).filter(Boolean).join("\n\n");
}

function sectionToMarkdown({ title, note = "", items = [], figures, diagram }: Section): (string | undefined)[] {
  const tables = figures ? [{ table: [["What", "Count"], ...figures.map((row) => row.map(String))] }] : [];
  return [
    `### ${title}`,
    blocksToMarkdown([{ text: note }, { list: items }, ...tables]),
    diagram && ["```mermaid", diagram, "```"].join("\n"),
  ];
}

export function toMarkdown({ title, summary, sections }: Outline): string {
  return [`## ${title}`, asMarkdown(summary), ...sections.flatMap(sectionToMarkdown)].filter(Boolean).join("\n\n");
}
