import { lstatSync } from "node:fs";
import { join } from "node:path";
import { listFolder } from "../../project/files.ts";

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
  let inCode = false;
  for (const line of markdown.split("\n")) {
    const section = sections.at(-1) as Section;
    const [, marks, heading] = (!inCode && /^ {0,3}(#{1,6})[ \t]+(\S.*)/.exec(line)) || [];
    if (marks && heading) {
      headings.length = marks.length - 1;
      headings.push(heading.trim());
      sections.push({ headings: headings.filter(Boolean), text: "" });
    } else if (!inCode && section.text.length > PIECE_CHARACTERS && /^(?:\s*$|[-*] |\d+\. )/.test(line)) {
      sections.push({ headings: section.headings, text: `${line}\n` });
    } else {
      section.text += `${line}\n`;
    }
    if (/^\s*(?:```|~~~)/.test(line)) inCode = !inCode;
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
