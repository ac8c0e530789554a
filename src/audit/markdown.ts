import { type Line, readLines, splitLines } from "../text/markdown.ts";

export interface MarkdownLine extends Pick<Line, "text" | "heading"> {
  /** From 1. */
  number: number;
  /** `ours` is the block that `init` writes. It costs tokens, but is not for the user to mend. */
  kind: "header" | "ours" | "comment" | "prose" | "fence" | "shell" | "code";
}

/** A heading and all that stands under it, as indexes into the lines. */
export interface Section {
  title: string;
  level: number;
  start: number;
  end: number;
}

export const INSTRUCTION_MARKERS = { begin: "<!-- carryover:begin -->", end: "<!-- carryover:end -->" };

const SHELL_FENCE = /^(?:|(?:ba|z)?sh|shell|console|terminal)$/i;

function headerLength(texts: readonly string[]): number {
  return texts[0] === "---" ? texts.indexOf("---", 1) + 1 : 0;
}

export function parseMarkdown(source: string): MarkdownLine[] {
  const texts = splitLines(source.replace(/^\ufeff/, "")).map((line) => line.trimEnd());
  const header = headerLength(texts);
  const ours = { from: texts.indexOf(INSTRUCTION_MARKERS.begin), to: texts.indexOf(INSTRUCTION_MARKERS.end) };
  return readLines(texts.map((text, index) => (index < header ? "" : text))).map(
    ({ kind, language = "", heading }, index) => {
      const line = { number: index + 1, text: texts[index] ?? "" };
      if (index < header) return { ...line, kind: "header" };
      if (ours.from >= 0 && index >= ours.from && index <= ours.to) return { ...line, kind: "ours" };
      return { ...line, kind: kind === "code" && SHELL_FENCE.test(language) ? "shell" : kind, heading };
    },
  );
}

/** The front matter's top-level values, as written. Hosts accept much that is not YAML, such as `globs: *.ts`. */
export function headerOf(lines: readonly MarkdownLine[]): Record<string, string> {
  const header = new Map<string, string>();
  let key = "";
  for (const { text } of lines.filter((line) => line.kind === "header").slice(1, -1)) {
    const [, name, value = text] = /^([\w-]+):(.*)/.exec(text) ?? [];
    key = name ?? key;
    header.set(key, `${header.get(key) ?? ""} ${value}`.trim());
  }
  return Object.fromEntries(header);
}

/** In the order of their headings, so each comes before its subsections. */
export function sectionsOf(lines: readonly MarkdownLine[]): Section[] {
  const sections: Section[] = [];
  const open: Section[] = [];
  for (const [start, { heading }] of lines.entries()) {
    if (!heading) continue;
    const { level, title } = heading;
    while ((open.at(-1)?.level ?? 0) >= level) (open.pop() as Section).end = start;
    const section = { title, level, start, end: lines.length };
    open.push(section);
    sections.push(section);
  }
  return sections;
}

/** The code on a line: its spans, or all of it in a shell block. */
export function codeIn({ kind, text }: MarkdownLine): string[] {
  if (kind === "shell") return [text.trim().replace(/^\$ /, "")];
  return kind === "prose" ? text.split("`").filter((part, index) => index % 2 === 1 && part) : [];
}

/** A line's words outside code. */
export function proseIn({ kind, text }: MarkdownLine): string {
  return kind === "prose" ? text.replace(/`[^`]*`/g, " ") : "";
}

/** The paths that a line imports with `@path`. */
export function importsIn(line: MarkdownLine): string[] {
  if (!line.text.includes("@")) return [];
  return (proseIn(line).match(/(?<!\S)@[\w~./-]{1,300}/g) ?? []).map((word) => word.slice(1).replace(/\.$/, ""));
}
