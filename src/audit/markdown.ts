export interface MarkdownLine {
  /** From 1. */
  number: number;
  /** Without its line ending. */
  text: string;
  /** `ours` is the block that `init` writes. It costs tokens, but is not for the user to mend. */
  kind: "header" | "ours" | "comment" | "prose" | "fence" | "shell" | "code";
  /** For a heading. */
  level?: number;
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

/** Lines with their endings, so that joining them gives the same bytes. */
export function splitLines(text: string): string[] {
  return text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];
}

function headerLength(texts: readonly string[]): number {
  return texts[0] === "---" ? texts.indexOf("---", 1) + 1 : 0;
}

export function parseMarkdown(source: string): MarkdownLine[] {
  const texts = splitLines(source.replace(/^\ufeff/, "")).map((line) => line.trimEnd());
  const header = headerLength(texts);
  const ours = { from: texts.indexOf(INSTRUCTION_MARKERS.begin), to: texts.indexOf(INSTRUCTION_MARKERS.end) };
  let open: { marker: string; kind: "shell" | "code" } | undefined;
  let inComment = false;
  return texts.map((text, index): MarkdownLine => {
    const number = index + 1;
    if (index < header) return { number, text, kind: "header" };
    if (ours.from >= 0 && index >= ours.from && index <= ours.to) return { number, text, kind: "ours" };
    if (inComment || (!open && text.trimStart().startsWith("<!--"))) {
      inComment = !text.includes("-->");
      return { number, text, kind: "comment" };
    }
    const [, marker, info = ""] = /^(`{3,}(?!`)|~{3,})([^`]*)$/.exec(text.trimStart().slice(0, 200)) ?? [];
    if (marker && (!open || (marker.startsWith(open.marker) && !info))) {
      open = open ? undefined : { marker, kind: SHELL_FENCE.test(info.trim()) ? "shell" : "code" };
      return { number, text, kind: "fence" };
    }
    return open
      ? { number, text, kind: open.kind }
      : { number, text, kind: "prose", level: /^#{1,6}(?=\s)/.exec(text)?.[0].length };
  });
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
  for (const [start, { level, text }] of lines.entries()) {
    if (!level) continue;
    while ((open.at(-1)?.level ?? 0) >= level) (open.pop() as Section).end = start;
    const section = { title: text.slice(level).trim(), level, start, end: lines.length };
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
