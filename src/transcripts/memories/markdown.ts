import { lstatSync } from "node:fs";
import { join } from "node:path";
import { listFolder } from "../../project/files.ts";
import { readLines } from "../../text/markdown.ts";

export interface Section {
  /** The headings above it, outermost first. */
  headings: string[];
  text: string;
}

/** A record is recalled whole, so a long section is split between paragraphs or list items. */
const PIECE_CHARACTERS = 1500;

/** Splits Markdown at its headings. Sections with nothing under them are left out. */
export function sectionsOf(markdown: string): Section[] {
  const sections: Section[] = [{ headings: [], text: "" }];
  const headings: string[] = [];
  let headingEnd = 0;
  for (const [index, { text, heading, startsBlock }] of readLines(markdown.split(/\r\n?|\n/)).entries()) {
    const section = sections.at(-1) as Section;
    if (heading) {
      headings.length = heading.level - 1;
      headings.push(heading.title);
      headingEnd = index + heading.lines;
      sections.push({ headings: headings.filter(Boolean), text: "" });
    } else if (startsBlock && section.text.length > PIECE_CHARACTERS) {
      sections.push({ headings: section.headings, text: `${text}\n` });
    } else if (index >= headingEnd) section.text += `${text}\n`;
  }
  return sections
    .map((section) => ({ ...section, text: section.text.trim() }))
    .filter(({ text }) => /[\p{L}\p{N}]/u.test(text));
}

/** A section as one statement, under the heading that says what it is about. */
export function statementOf({ headings, text }: Section): string {
  const heading = headings.at(-1)?.replace(/:$/, "");
  return heading ? `${heading}:\n${text}` : text;
}

/** The Markdown files in a folder, and in its subfolders down to `depth`. A link could lead out of it, so none is followed. */
export function markdownFiles(folder: string, depth = 2): string[] {
  return listFolder(folder)
    .sort()
    .flatMap((name) => {
      const path = join(folder, name);
      const stats = lstatSync(path);
      if (stats.isDirectory()) return depth > 0 ? markdownFiles(path, depth - 1) : [];
      return stats.isFile() && /\.md$/i.test(name) ? path : [];
    });
}
