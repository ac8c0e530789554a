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

/** What projects usually call their folders. */
const USUAL_FOLDER = /^(?:src|lib|apps?|packages|docs?|scripts|tools|tests?|config|cmd|internal|pkg|crates)\//;
/** These are written like paths too. */
const OTHER_NAMES = /\b(?:branch(?:es)?|import(?:s|ed|ing)?|includes?|require|headers?|routes?|endpoints?|urls?)\b/i;

/** A slash alone proves little: `and/or`, `feature/*`, `Vue/Nuxt.js` and `example.com/pkg.go` are not files. */
function isSurelyPath(tree: Tree, line: MarkdownLine, { written, path, form }: PathMention): boolean {
  const [first = ""] = path.split("/");
  if (first === "..") return false;
  if (path.includes("/") && tree.has(first)) return true;
  if (/.\.\w+\/|\.(?:com|org|net|io|dev)$/.test(path)) return false;
  const isFile = /\.[a-z]{1,4}$/.test(path);
  if (form === "file") return isFile || written.startsWith("./");
  if (USUAL_FOLDER.test(`${path}/`)) return isFile || /\/$|\*/.test(written);
  const isDependency = /\.h(?:pp)?$/.test(path) || tree.has(`node_modules/${first}`);
  return form === "code" && isFile && !isDependency && !OTHER_NAMES.test(leadUpTo(line, written));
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

function isMissing(tree: Tree, file: InstructionFile, line: MarkdownLine, mention: PathMention): boolean {
  const { written, path } = mention;
  if (PLACEHOLDER.test(path) || !isSurelyPath(tree, line, mention) || exists(tree, file, path)) return false;
  return !HYPOTHETICAL.test(leadUpTo(line, written)) && !OPTIONAL.test(line.text) && !warnsAgainst(line, written);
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
    const seen = new Set<string>();
    const isNew = ({ path }: PathMention): boolean => !seen.has(path) && !!seen.add(path);
    return file.lines.flatMap((line) =>
      [...missingImports(file, line), ...pathsIn(line).filter((mention) => isMissing(tree, file, line, mention))]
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
