import { posix } from "node:path";
import { isInterpreter } from "../evidence/programs.ts";
import type { SimpleCommand } from "../evidence/shell/command.ts";
import { parseCommand } from "../evidence/shell/parse.ts";
import { toSlashes } from "../project/paths.ts";
import { codeIn, type MarkdownLine, proseIn } from "./markdown.ts";

/** A longer line is data, not an instruction. */
const LONGEST_LINE = 4_000;
const PATH = /^(?:\.\/)?[\p{L}\p{N}_.][\p{L}\p{N}_.@*/-]*$/u;
const FILE_NAME = /^\w[\w.-]*\.(?:md|mdx|sh|py|tsx?|go|rs|rb|java|toml|ya?ml)$/;

/** Words with which an instruction names something that is not meant to be used, or not meant to exist yet. */
const WARNING =
  /\b(?:never|not|no|don['’]?t|avoid|instead of|rather than|except|fails?|deprecated|removed|wrong)\b|❌/i;
const WARNING_AFTER =
  /^`?\s*(?:#\s*)?(?:❌|wrong|fails|does(?:n['’]t| not)|(?:is|was) (?:broken|gone|removed|deprecated))/i;
/** "Never commit without running X" asks for X. */
const REMINDER = /\b(?:forget|without|skip|unless|until)\b/i;

/** What a line says before some of its code, within the same sentence. */
export function leadUpTo({ text }: MarkdownLine, code: string): string {
  const before = text.slice(0, Math.max(0, text.indexOf(code)));
  return before.split(/[.;!] |, (?:use|run|prefer)\b/i).at(-1) ?? "";
}

export function warnsAgainst(line: MarkdownLine, code: string): boolean {
  const before = leadUpTo(line, code);
  const after = line.text.slice(line.text.indexOf(code) + code.length);
  return (WARNING.test(before) && !REMINDER.test(before)) || WARNING_AFTER.test(after);
}

/** Several rules ask the same of a line, and a huge file has thousands. */
function onceForLine<T>(work: (line: MarkdownLine) => T): (line: MarkdownLine) => T {
  const known = new WeakMap<MarkdownLine, T>();
  return (line) => {
    if (!known.has(line)) known.set(line, work(line));
    return known.get(line) as T;
  };
}

const parsedIn = onceForLine(() => new Map<string, SimpleCommand[]>());

/** The commands that a line tells the agent to run. Parsing is slow, so only the `wanted` code is read. */
export function commandsIn(line: MarkdownLine, wanted: (code: string) => boolean): SimpleCommand[] {
  if (line.text.length > LONGEST_LINE) return [];
  return codeIn(line)
    .filter((code) => /^[\w.]\S*\s/.test(code) && wanted(code) && !warnsAgainst(line, code))
    .flatMap((code) => {
      const parsed = parsedIn(line);
      if (!parsed.has(code)) parsed.set(code, parseCommand({ command: code.replace(/\s/g, " ") }));
      return parsed.get(code) ?? [];
    });
}

/** The file that a command runs: `scripts/release.py` for `python scripts/release.py --dry`. */
function scriptOf(command: SimpleCommand): string {
  // After a `cd`, it may be in a folder that an earlier step makes.
  if (command.folder !== ".") return "";
  const script = (isInterpreter(command) ? command.args[0] : command.words[0]) ?? "";
  // `python script.py` shows how to run any script.
  return script.includes("/") ? script : "";
}

export interface PathMention {
  written: string;
  /** Normalised, and for a pattern only the folder before its first `*`. */
  path: string;
  /** A link, an import and a script that is run can only be files. A name may be much else. */
  form: "file" | "name";
}

function mentionOf(written: string, form: PathMention["form"]): PathMention[] {
  const slashed = toSlashes(written);
  const isPath = PATH.test(slashed) && (slashed.includes("/") || FILE_NAME.test(slashed));
  if (!isPath || slashed.includes("...")) return [];
  const fixed = slashed.includes("*") ? slashed.replace(/[^/]*\*.*/, "") : slashed;
  const path = posix.normalize(fixed).replace(/\/$/, "");
  return path === "." ? [] : [{ written, path, form }];
}

/** What looks like a path in a line's links, commands, code and words. */
export const pathsIn = onceForLine((line): PathMention[] => {
  if (line.text.length > LONGEST_LINE) return [];
  const prose = proseIn(line);
  const links = prose.includes("](") ? [...prose.matchAll(/\]\(([^()\s#]{1,300})[^()\s]{0,100}\)/g)] : [];
  const words = prose.includes("/") ? prose.split(/[\s(),;]+/) : [];
  return [
    ...links.flatMap((link) => mentionOf(link[1] ?? "", "file")),
    ...commandsIn(line, (code) => /[./]/.test(code)).flatMap((command) => mentionOf(scriptOf(command), "file")),
    ...codeIn(line).flatMap((code) => mentionOf(code.replace(/(?::\d+(?:[-:]\d+)?|::\w.*|#L\d.*)$/, ""), "name")),
    ...words.flatMap((word) =>
      mentionOf(/^([\w.-]+\/[\w./-]*\.[a-z]{1,4})[.:]?$/.exec(word.slice(0, 300))?.[1] ?? "", "name"),
    ),
  ];
});
