import { statSync } from "node:fs";
import { join, posix } from "node:path";
import { MAX_RECORD_BYTES } from "../memory/record-format.ts";
import { TREE_FOLDER } from "../project/project.ts";
import { keywords } from "../text/terms.ts";
import type { InstructionFile } from "./loads.ts";
import { importsIn, type MarkdownLine, type Section, sectionsOf } from "./markdown.ts";
import { pathsIn } from "./mentions.ts";
import { isTooLong } from "./rules/size.ts";
import type { Tree } from "./tree.ts";

/** A section that need not be loaded at every start. */
export interface Movable extends Section {
  /** With its heading. */
  text: string;
  /** The folder that it is about. Without one, it is reference material. */
  folder?: string;
}

/** In characters. A smaller section costs less than the extra file is worth. */
const WORTH_MOVING = { fromLongFile: 250, fromShortFile: 600, reference: 1_500 };

/** An agent needs these before it touches any file. */
const GENERAL_TITLE =
  /\b(?:commands?|set-?up|install\w*|overview|structure|layout|workflow|git|commits?|security|important|critical|testing)\b/i;

export function givesOrders(text: string): boolean {
  return /\b(?:must|never|always|do not|don['’]t)\b/i.test(text);
}

/** The deepest folder that holds every path in the section, if the section is plainly about it. */
function folderOf(tree: Tree, title: string, lines: readonly MarkdownLine[]): string | undefined {
  const paths = [...new Set(lines.flatMap(pathsIn).map(({ path }) => path))].filter((path) => !path.startsWith("../"));
  const folders = paths
    .filter((path) => tree.has(path))
    .map((path) => (statSync(join(tree.project.root, path)).isDirectory() ? path : posix.dirname(path)).split("/"));
  const [first = []] = folders;
  const differs = first.findIndex((segment, depth) => folders.some((folder) => folder[depth] !== segment));
  const common = differs < 0 ? first : first.slice(0, differs);
  const folder = common.join("/");
  const isInTitle = keywords(title).some((word) => keywords(common.at(-1) ?? "").includes(word));
  const isPlain = isInTitle || (folders.length > 1 && common.length > 1);
  return isPlain && !folder.startsWith(".") ? folder : undefined;
}

/** Imports would stop loading, a comment may mark another tool's block, and a pointer is what a move left behind. */
function mustStay(line: MarkdownLine): boolean {
  return importsIn(line).length > 0 || line.text.includes("<!--") || line.text.includes(`${TREE_FOLDER}/memory/`);
}

/** The lines between two comments such as `<!-- BEGIN x -->` and `<!-- END x -->`, which a tool will write again. */
function managedLines({ lines }: InstructionFile): Set<MarkdownLine> {
  const comments = lines.filter(({ kind, text }) => kind === "comment" && text.includes("<!--"));
  return new Set(
    comments.flatMap(({ number, text }, index) =>
      /<!--\s*\/|(?<![a-z])end(?![a-z])/i.test(text) ? lines.slice(comments[index - 1]?.number ?? number, number) : [],
    ),
  );
}

/** The outermost sections that can move: those about one folder, and long reference material in a file too long. */
export function movableSections(tree: Tree, file: InstructionFile): Movable[] {
  const movable: Movable[] = [];
  const sections = sectionsOf(file.lines);
  const least = isTooLong(file) ? WORTH_MOVING.fromLongFile : WORTH_MOVING.fromShortFile;
  const managed = managedLines(file);
  for (const [index, section] of sections.entries()) {
    const { title, start, end } = section;
    const isWholeFile = index === 0 && section.level === 1 && end === file.lines.length;
    if (isWholeFile || start < (movable.at(-1)?.end ?? 0) || GENERAL_TITLE.test(title)) continue;
    const lines = file.lines.slice(start, end);
    const text = lines
      .map((line) => line.text)
      .join("\n")
      .trim();
    if (text.length < least || Buffer.byteLength(text) > MAX_RECORD_BYTES / 2) continue;
    if (lines.some((line) => managed.has(line) || mustStay(line))) continue;
    const folder = folderOf(tree, title, lines);
    const isLeaf = (sections[index + 1]?.start ?? end) >= end;
    const isReference = isLeaf && isTooLong(file) && text.length >= WORTH_MOVING.reference && !givesOrders(text);
    if (folder || isReference) movable.push({ ...section, text, folder });
  }
  return movable;
}
