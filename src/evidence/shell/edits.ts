import { editsInPlace, headOf, operandsOf } from "../programs.ts";
import { isFlag, type SimpleCommand } from "./command.ts";
import { isOutside, resolvePath } from "./parse.ts";

export interface Edit {
  /** Relative to the root. */
  path: string;
  /** The lines that it adds and those that it removes, as far as they are known. */
  added?: string;
  removed?: string;
  /** It deletes or moves the path, and so everything under it. */
  takesFolder?: boolean;
}

const REMOVERS = ["rm", "mv", "rmdir", "unlink", "git rm", "git mv", "remove-item", "move-item"];
const WRITERS = ["tee", "touch", "truncate", "set-content", "add-content", "out-file"];
const COPIERS = ["cp", "ln", "install", "rsync", "copy-item"];
const PRINTERS = ["echo", "printf", "write-output"];

/** The text that a command puts out, where the line itself shows it. */
function printedBy(commands: readonly SimpleCommand[], index: number): string | undefined {
  const command = commands[index];
  if (!command) return undefined;
  if (PRINTERS.includes(command.program.toLowerCase())) return command.args.join(" ");
  if (command.program !== "cat" && command.program !== "tee") return undefined;
  return command.input ?? (command.joint === "|" ? printedBy(commands, index - 1) : undefined);
}

/** `sed -i` and `perl -pi`: the files, and what their script puts in and takes out. */
function inPlaceEdits({ args }: SimpleCommand): Edit[] {
  const followsScriptFlag = (_: string, index: number): boolean => /^-[a-z]{0,3}e$/.test(args[index - 1] ?? "");
  const operands = args.filter((word, index) => word !== "" && !isFlag(word) && !followsScriptFlag(word, index));
  const flagged = args.filter(followsScriptFlag);
  const scripts = flagged.length > 0 ? flagged : operands.splice(0, 1);
  const parts = scripts.map((script) => {
    const [, , removed, added] = /^[\d,$]*s(\W)((?:\\.|(?!\1)[^\\])*)\1((?:\\.|(?!\1)[^\\])*)\1/.exec(script) ?? [];
    const inserted = /^(?:[\d$]+|\/[^/]*\/) ?[aic][\\ ]?([\s\S]*)/.exec(script)?.[1];
    return { removed, added: added ?? inserted };
  });
  const joined = (side: "added" | "removed"): string =>
    parts.map((part) => part[side]?.replace(/\\(\W)/g, "$1")).join("\n");
  return operands.map((path) => ({ path, added: joined("added"), removed: joined("removed") }));
}

/** The files and lines of a patch that a command is given as a here-document. */
function patchEdits(patch: string): Edit[] {
  const [, ...sections] = patch.split(/^(?:\*\*\* (?:Add|Update|Delete) File: |\+\+\+ (?:b\/)?)/m);
  return sections.map((section) => {
    const [path = "", ...lines] = section.split("\n");
    return { path: path.trim(), ...sidesOf(lines.join("\n")) };
  });
}

/** Splits changed lines, each starting with `+` or `-`, into the two sides. */
export function sidesOf(diff: string): Pick<Edit, "added" | "removed"> {
  const side = (sign: string): string =>
    diff
      .split("\n")
      .flatMap((line) => (line.startsWith(sign) ? line.slice(1) : []))
      .join("\n");
  return { added: side("+"), removed: side("-") };
}

function ownEdits(command: SimpleCommand, printed: string | undefined): Edit[] {
  const head = headOf(command).toLowerCase();
  const name = command.program === "git" ? head : command.program.toLowerCase();
  const paths = operandsOf(command).slice(command.program === "git" ? 1 : 0);
  if (editsInPlace(command)) return inPlaceEdits(command);
  if (["apply_patch", "patch", "git apply"].includes(name)) return patchEdits(command.input ?? "");
  if (command.args.includes("--cached") || command.args.includes("--dry-run")) return [];
  if (REMOVERS.includes(name)) {
    // What is moved into a folder leaves the rest of that folder as it is.
    return paths.map((path, index) => ({ path, takesFolder: !/mv|move/.test(name) || index < paths.length - 1 }));
  }
  if (WRITERS.includes(name)) return paths.map((path) => ({ path, added: printed }));
  return COPIERS.includes(name) ? paths.slice(-1).map((path) => ({ path })) : [];
}

/** The edits inside the project that a line is plainly about to make. What a script or a build writes is not seen. */
export function shellEdits(commands: readonly SimpleCommand[], root: string | undefined): Edit[] {
  return commands.flatMap((command, index) => {
    const printed = printedBy(commands, index);
    return [...command.writes.map((path) => ({ path, added: printed })), ...ownEdits(command, printed)]
      .map((edit) => ({ ...edit, path: resolvePath(command.folder, edit.path, root) }))
      .filter(({ path }) => !isOutside(path));
  });
}
