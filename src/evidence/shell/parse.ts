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
  /** Present when the beginning was seen. Without it, `cwd` may be the folder that the line ended in. */
  beganAt?: string;
  /** Absent while the line has not run. */
  output?: string;
}

/** What is read of one line. They bound the time that any command can cost. */
const MOST = { characters: 8_000, commands: 60, words: 200, nestedShells: 3, remembered: 2_000 };

const SETS_UP_SHELL =
  /^(?:export|(?:declare|typeset) -x|unset|source|\\?\.|eval|setopt|\w+ (?:use|activate))\s|^\$env:/;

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
  const isStart = startsInCwd(line);
  const key = [root, line.cwd ?? ".", line.shell, isStart, line.command.slice(0, MOST.characters)].join("\0");
  return [...parsed.get(key, () => readLine(line, isStart, root))];
}

/** A line that has not run, or whose `cd` was refused, has not left the folder that it starts in. */
function startsInCwd({ beganAt, output }: CommandLine): boolean {
  return beganAt !== undefined || output === undefined || /\bcd:/.test(output.slice(0, 100));
}

function readLine(line: CommandLine, isStart: boolean, root?: string): SimpleCommand[] {
  const { cwd = "." } = line;
  const pieces = piecesOf(line, WHOLE_LINE, 0);
  if (isStart || cwd === ".") return follow(pieces, cwd, root).commands;
  // Some hosts report the folder that a line ended in. If the line's own moves lead there, they are taken off.
  const { commands, end } = follow(pieces, ".", root);
  if (end === cwd) return commands;
  return follow(pieces, cwd.endsWith(`/${end}`) ? cwd.slice(0, -end.length - 1) : cwd, root).commands;
}

/** Whether the shell may end here with status 0, or be made to end with it, whatever the later commands would do. */
function mayEndWell({ program, args, joint, words }: SimpleCommand): boolean {
  if (program === "trap") return /\bexit\b/.test(args[0] ?? "");
  if (program !== "exit" && program !== "return") return words[0] === "exec" && words.length > 1;
  return args[0] === undefined ? joint !== "||" : !/^[1-9]\d?$/.test(args[0]);
}

/** Follows the shell's state through a line that starts in a folder. */
function follow(pieces: Piece[], start: string, root?: string): { commands: SimpleCommand[]; end: string } {
  const commands: SimpleCommand[] = [];
  const outer: (typeof shell)[] = [];
  let shell = {
    folder: start,
    pushed: [] as string[],
    exported: [] as string[],
    preamble: [] as string[],
    mayHaveEnded: false,
  };
  for (const piece of pieces) {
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
      const command: SimpleCommand = {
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
        conditional: conditional || shell.mayHaveEnded,
        provenByExit: provenByExit && !shell.mayHaveEnded,
        maySetExit,
      };
      commands.push(command);
      shell.mayHaveEnded ||= mayEndWell(command);
      if (SETS_UP_SHELL.test(piece.text)) shell.preamble = [...preamble, piece.text];
      if (program === "export") shell.exported = [...exported, ...args.filter((word) => word.includes("="))];
      if (program === "popd") {
        shell.folder = shell.pushed.at(-1) ?? UNKNOWN_FOLDER;
        shell.pushed = shell.pushed.slice(0, -1);
      }
      if (!changesFolder(command)) continue;
      if (program === "pushd") shell.pushed = [...shell.pushed, folder];
      shell.folder = resolvePath(folder, args.find((word) => !isFlag(word)) ?? "~", root);
    }
  }
  return { commands, end: shell.folder };
}

/** Whether the line provides for this command's failure with `||`. */
export function expectsFailure(commands: readonly SimpleCommand[], command: SimpleCommand): boolean {
  return commands.slice(commands.indexOf(command) + 1).find(({ joint }) => joint !== "|")?.joint === "||";
}
