import { existsSync } from "node:fs";
import { posix } from "node:path";
import type { AuditFinding } from "../finding.ts";
import { type InstructionFile, importTarget } from "../loads.ts";
import { importsIn, type MarkdownLine } from "../markdown.ts";
import { leadUpTo, type PathMention, pathsIn, warnsAgainst } from "../mentions.ts";
import type { Tree } from "../tree.ts";

const HYPOTHETICAL =
  /\b(?:e\.g|i\.e|examples?|such as|like|if|creates?|created|add an?|new|generates?|generated|writes?|outputs?|named?|naming|saves?|each|every|optional)\b/i;
const OPTIONAL = /\b(?:if|when|where)\b.{0,20}\b(?:present|exists?|any|available)\b/i;
const PLACEHOLDER = /(?:^|[^a-z])(?:foo|bar|xxx*|your|my|path\/to|name|NNN+|YYYY)(?![a-z])|case\./i;

/** The line says where new files go, or how they are spelt. */
const PRESCRIBES = /\b(?:put|place|belongs?|go(?:es)? (?:in|into|under|to)|\w*[- _]?case|bad|good)\b|\bas \W*$/i;

/** What projects usually call their folders. */
const USUAL_FOLDER = /^(?:src|lib|docs?|scripts|tests?|config)\//;

/** Under such a heading, or after such a line, names show a pattern. */
const INTRODUCES_EXAMPLES = /\b(?:examples?|naming|e\.g|such as|templates?)\b/i;

/**
 * A name alone proves little: `user-service.ts` may show a style, and `feature/*` is a branch. It is a claim about this
 * repository if git once had it, if it is linked or run, or if it starts in a folder that is here.
 */
function isSurelyPath(tree: Tree, { written, path, form }: PathMention, isExample: boolean): boolean {
  const [first = ""] = path.split("/");
  if (first === "..") return false;
  if (/[./]/.test(path) && tree.onceHad(path)) return true;
  // `docs/fix-typo` may as well be a branch, and `src/ComponentName.tsx` stands for any name.
  if (isExample || (form === "name" && /\/[^./*]+$|[a-z]Name\b/.test(written))) return false;
  if (path.includes("/") && tree.has(first)) return true;
  // In a repository of many packages, `src/index.ts` may speak of any of them.
  if (USUAL_FOLDER.test(path) && /\.[a-z]{1,4}$/.test(path)) return !tree.hasEnding(first);
  if (form !== "file" || /.\.\w+\/|\.(?:com|org|net|io|dev)$/.test(path)) return false;
  return /\.[a-z]{1,4}$/.test(path) || written.startsWith("./");
}

/** The lines that a heading, or a line that ends in a colon, introduces as examples. */
function exampleLines({ lines }: InstructionFile): Set<MarkdownLine> {
  const examples = new Set<MarkdownLine>();
  let [byHeading, byLeadIn] = [false, false];
  for (const line of lines) {
    const { kind, heading, text } = line;
    if (heading) [byHeading, byLeadIn] = [INTRODUCES_EXAMPLES.test(heading.title), false];
    else if (kind === "prose" && /^[^\s|*+\d-]|^\*\*/.test(text))
      byLeadIn = /:\**$/.test(text) && INTRODUCES_EXAMPLES.test(text);
    if (byHeading || byLeadIn) examples.add(line);
  }
  return examples;
}

function exists(tree: Tree, file: InstructionFile, path: string): boolean {
  const folder = posix.dirname(file.path);
  return (
    tree.has(path) ||
    (folder !== "." && tree.has(posix.join(folder, path))) ||
    // A symbol may follow its package, as in `internal/store.Open`, and TypeScript is imported as `.js`.
    tree.hasEnding(path.replace(/\.[A-Z][\w.]*$/, "")) ||
    (/\.[cm]?jsx?$/.test(path) && tree.hasEnding(path.replace(/js(?=x?$)/, "ts")))
  );
}

function isMissing(
  tree: Tree,
  file: InstructionFile,
  line: MarkdownLine,
  mention: PathMention,
  isExample: boolean,
): boolean {
  const { written, path } = mention;
  if (PLACEHOLDER.test(path) || exists(tree, file, path)) return false;
  const lead = leadUpTo(line, written);
  if (!isSurelyPath(tree, mention, isExample || (mention.form === "name" && PRESCRIBES.test(lead)))) return false;
  return !HYPOTHETICAL.test(lead) && !OPTIONAL.test(line.text) && !warnsAgainst(line, written);
}

function missingImports(file: InstructionFile, line: MarkdownLine): PathMention[] {
  return importsIn(line)
    .filter((name) => /^[^~/].*\.(?:md|mdx|txt)$/.test(name) && !existsSync(importTarget(file, name)))
    .map((name) => ({ written: `@${name}`, path: posix.join(posix.dirname(file.path), name), form: "file" as const }))
    .filter(({ path }) => !path.startsWith("../"));
}

/** Paths that the project's instructions name and that are not there, each once for a file. */
export function findMissingPaths(tree: Tree, files: readonly InstructionFile[]): AuditFinding[] {
  const missing = files.flatMap((file) => {
    const examples = exampleLines(file);
    const seen = new Set<string>();
    const isNew = ({ path }: PathMention): boolean => !seen.has(path) && !!seen.add(path);
    return file.lines.flatMap((line) =>
      [
        ...missingImports(file, line),
        ...pathsIn(line).filter((mention) => isMissing(tree, file, line, mention, examples.has(line))),
      ]
        .filter(isNew)
        .map(({ path, written }) => ({ path, written, file: file.path, line: line.number })),
    );
  });
  const ignored = tree.ignored(missing.map(({ path }) => path));
  return missing
    .filter(({ path }) => !ignored.has(path))
    .map(({ file, line, written }) => {
      return {
        file,
        line,
        rule: "missing-path",
        message: `\`${written}\` does not exist. Correct the path or drop it.`,
      };
    });
}
