import type { Outline, Section } from "./outline.ts";

/** A code span, or a word that a forge would turn into a link, a mention or a reference. */
const INERT = /`([^`]+)`|((?<![^\s`])[^\s`]*(?:@|#\d|:\/\/|www\.)[^\s`]*)/gi;

function escapePlain(text: string): string {
  return text.replace(/[\\*_[\]<>&|~#!$]/g, "\\$&").replaceAll("`", "&#96;");
}

/** Text that renders as itself, on one line. Only code spans keep their meaning, since nothing in one is read. */
export function asMarkdown(text: string): string {
  const line = text.replace(/[\s\p{Cc}]+/gu, " ").trim();
  let [result, end] = ["", 0];
  for (const { 0: whole, 1: span, 2: word, index } of line.matchAll(INERT)) {
    // Two spans that touched would be read as one.
    const between = escapePlain(line.slice(end, index)) || (end > 0 ? " " : "");
    result += `${between}\`${span ?? word}\``;
    end = index + whole.length;
  }
  return (result + escapePlain(line.slice(end))).replace(/^(\d+(?=[.)](?: |$))|(?=[-+]))/, "$1\\");
}

function blocksOf({ title, note, items = [], figures, diagram }: Section): (string | undefined)[] {
  const rows = figures?.map(([label, figure]) => `| ${label} | ${figure} |`);
  return [
    `### ${title}`,
    note && asMarkdown(note),
    items.map((item) => `- ${asMarkdown(item)}`).join("\n"),
    rows && ["| What | Count |", "|---|--:|", ...rows].join("\n"),
    diagram && ["```mermaid", diagram, "```"].join("\n"),
  ];
}

export function toMarkdown({ title, summary, sections }: Outline): string {
  return [`## ${title}`, asMarkdown(summary), ...sections.flatMap(blocksOf)].filter(Boolean).join("\n\n");
}
