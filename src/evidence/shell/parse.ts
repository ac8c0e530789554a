import { posix } from "node:path";
import { isAbsolutePath, relativeTo, toSlashes } from "../../project/paths.ts";
import { Recent } from "../recent.ts";
import { type Piece, parseBash } from "./bash.ts";
import { isFlag, type Position, programName, type SimpleCommand, UNKNOWN_FOLDER } from "./command.ts";
import { parsePowerShell } from "./powershell.ts";
import { unwrap } from "./wrappers.ts";

export interface CommandLine {
  command: string;
  /** Relative to the root. */
  cwd?: string;
  shell?: "powershell";
}

/** What is read of one line. They bound the time that any command can cost. */
const MOST = { characters: 8_000, commands: 60, words: 200, nestedShells: 3, remembered: 2_000 };

const SETS_UP_SHELL = /^(?:export|unset|source|\\?\.|eval|setopt|\w+ (?:use|activate))\s|^\$env:/;

const FOLDER_CHANGERS = ["cd", "pushd", "chdir", "set-location", "push-location"];

const WHOLE_LINE: Position = { joint: ";", piped: false, conditional: false, provenByExit: true, maySetExit: true };

export function changesFolder({ program }: Pick<SimpleCommand, "program">): boolean {
  return FOLDER_CHANGERS.includes(program.toLowerCase());
}

/** A path as seen from a folder, in the form that `SimpleCommand.folder` has. */
export function resolvePath(folder: string, path: string, root?: string): string {
  if (/[$`]/.test(path) || path === "-") return UNKNOWN_FOLDER;
  if (isAbsolutePath(path) || path.startsWith("~")) {
    return (root && !path.startsWith("~") && relativeTo(root, path)) || toSlashes(path);
  }
  return folder === UNKNOWN_FOLDER ? folder : posix.join(folder, toSlashes(path)).replace(/(?<=.)\/$/, "");
}

/** Whether a resolved path is not known to be in the project. */
export function isOutside(path: string): boolean {
  return isAbsolutePath(path) || /^(?:~|\.\.)/.test(path) || path === UNKNOWN_FOLDER;
}

/** The script of `bash -lc "…"` or `pwsh -Command "…"`. */
function nestedScript([first = "", ...args]: string[]): CommandLine | undefined {
  const name = programName(first).toLowerCase();
  if (name === "pwsh" || name === "powershell") {
    const flag = args.findIndex((word) => /^-c(?:ommand)?$/i.test(word));
    return flag < 0 ? undefined : { command: args.slice(flag + 1).join(" "), shell: "powershell" };
  }
  const flag = /^(?:ba|z|da)?sh$/.test(name) ? args.findIndex((word) => /^-[a-z]{0,4}c$/.test(word)) : -1;
  return flag < 0 ? undefined : { command: args[flag + 1] ?? "" };
}

function piecesOf({ command, shell }: CommandLine, position: Position, depth: number): Piece[] {
  const text = command.slice(0, MOST.characters);
  const pieces: Piece[] = shell ? parsePowerShell(text, position) : parseBash(text, position);
  return pieces.flatMap((piece): Piece[] => {
    if (typeof piece === "string" || depth >= MOST.nestedShells) return [piece];
    const script =
      piece.text.toLowerCase().includes("sh") && nestedScript(unwrap(piece.words.slice(0, MOST.words)).rest);
    return script ? ["(", ...piecesOf(script, piece.position, depth + 1), ")"] : [piece];
  });
}

/** Agents run the same lines again and again, and several readers ask about each. */
const parsed = new Recent<readonly SimpleCommand[]>(MOST.remembered);

/** The simple commands of a line, in order. With the root, absolute folders inside the project become relative. */
export function parseCommand(line: CommandLine, root?: string): SimpleCommand[] {
  const key = [root, line.cwd ?? ".", line.shell, line.command.slice(0, MOST.characters)].join("\0");
  return [...parsed.get(key, () => commandsOf(line, root))];
}

function commandsOf(line: CommandLine, root?: string): SimpleCommand[] {
  const commands: SimpleCommand[] = [];
  const outer: (typeof shell)[] = [];
  let shell = { folder: line.cwd ?? ".", exported: [] as string[], preamble: [] as string[] };
  for (const piece of piecesOf(line, WHOLE_LINE, 0)) {
    if (piece === "(") outer.push({ ...shell });
    else if (piece === ")") shell = outer.pop() ?? shell;
    else if (commands.length < MOST.commands) {
      const words = piece.words.slice(0, MOST.words);
      const { rest, wrappers, env } = unwrap(words);
      const [program, args] = [programName(rest[0] ?? ""), rest.slice(1)];
      const { folder, exported, preamble } = shell;
      const { text, globs, input, writes, muted, position } = piece;
      const { joint, piped, conditional, provenByExit, maySetExit } = position;
      // Spreading would give the commands many shapes, which slows everything that reads them.
      commands.push({
        text,
        words,
        program,
        args,
        wrappers,
        env: exported.concat(piece.env, env),
        preamble,
        folder,
        globs,
        input,
        writes,
        muted,
        shell: piece.shell,
        joint,
        piped,
        conditional,
        provenByExit,
        maySetExit,
      });
      if (SETS_UP_SHELL.test(piece.text)) shell.preamble = [...preamble, piece.text];
      if (program === "export") shell.exported = [...exported, ...args.filter((word) => word.includes("="))];
      if (!changesFolder({ program })) continue;
      const target = args.find((word) => !isFlag(word)) ?? "~";
      // Some hosts report the folder that a command ended in.
      const arrived = commands.length === 1 && `/${folder}`.endsWith(`/${resolvePath(".", target, root)}`);
      if (!arrived) shell.folder = resolvePath(folder, target, root);
    }
  }
  return commands;
}

/** Whether the line provides for this command's failure with `||`. */
export function expectsFailure(commands: readonly SimpleCommand[], command: SimpleCommand): boolean {
  return commands.slice(commands.indexOf(command) + 1).find(({ joint }) => joint !== "|")?.joint === "||";
}
