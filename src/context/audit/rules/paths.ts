import { existsSync } from "node:fs";
import { posix } from "node:path";
import type { AuditFinding } from "../finding.ts";
import { type InstructionFile, importTarget } from "../loads.ts";
import { importsIn, type MarkdownLine } from "../markdown.ts";
import { leadUpTo, type PathMention, pathsIn, warnsAgainst } from "../mentions.ts";
import type { Tree } from "../tree.ts";

const HYPOTHETICAL =
  /\b(?:e\.g|i\.e|examples?|such as|like|if|creates?|created|add an?|new|generates?|generated|writes?|outputs?|named?|naming)\b/i;
const PLACEHOLDER = /(?:^|[^a-z])(?:foo|bar|xxx*|your|my|path\/to|name|NNN+|YYYY)(?![a-z])|case\./i;

/** A slash alone proves little: `and/or`, `origin/main`, `text/html` and `example.com/pkg` are not files. */
function isSurelyPath(tree: Tree, { written, path }: PathMention): boolean {
  const [first = ""] = path.split("/");
  if (first === "..") return false;
  if (path.includes("/") && tree.has(first)) return true;
  return !/.\.\w+\/|\.(?:com|org|net|io|dev)$/.test(path) && /^\.\/|\/$|\/\*|\.[a-z]{1,4}$/.test(written);
}

function isMissing(tree: Tree, file: InstructionFile, line: MarkdownLine, mention: PathMention): boolean {
  const { written, path } = mention;
  if (tree.has(path) || tree.has(posix.join(posix.dirname(file.path), path))) return false;
  // A symbol may follow its package: `internal/store.Open`.
  if (tree.hasEnding(path.replace(/\.[A-Z][\w.]*$/, ""))) return false;
  const isMeant = !HYPOTHETICAL.test(leadUpTo(line, written)) && !warnsAgainst(line, written);
  return isMeant && !PLACEHOLDER.test(path) && isSurelyPath(tree, mention);
}

function missingImports(file: InstructionFile, line: MarkdownLine): PathMention[] {
  return importsIn(line)
    .filter((name) => /^[^~/].*\.(?:md|mdx|txt)$/.test(name) && !existsSync(importTarget(file, name)))
    .map((name) => ({ written: `@${name}`, path: posix.join(posix.dirname(file.path), name) }))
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
        .map((mention) => ({ ...mention, file: file.path, line: line.number })),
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
