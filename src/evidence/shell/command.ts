/** One program with its arguments, as it stands in a command line. */
export interface SimpleCommand {
  /** As typed, with variables and wrappers but without redirections: `CI=1 npx vitest run "a b"`. */
  text: string;
  /** The words after the variables, unquoted, wrappers included. */
  words: string[];
  /** What really runs, without wrappers, folder or `.exe`: `vitest`. */
  program: string;
  args: string[];
  /** What launches the program, outermost first: `timeout`, `uv run`, `python -m`. */
  wrappers: string[];
  /** Variables set for it, as `NAME=value`, those exported earlier in the line included. */
  env: string[];
  /** The earlier commands of the line that set up its shell: `source .venv/bin/activate`, `export CI=1`. */
  preamble: string[];
  /** Where it runs, after any `cd`: relative to the root, absolute outside it, and `?` when only the shell knows. */
  folder: string;
  /** The words that hold an unquoted pattern. */
  globs: string[];
  /** The text of its here-document. */
  input?: string;
  /** The files that its output is redirected to. */
  writes: string[];
  /** Its error output is thrown away or sent to a file. */
  muted: boolean;
  shell?: "powershell";
  /** What joins it to the command before. */
  joint: ";" | "&&" | "||" | "|";
  /** Its output goes to the next command. */
  piped: boolean;
  /** It may not have run, or not have ended: a branch, a loop, a substitution or a background job. */
  conditional: boolean;
  /** Exit status 0 of the whole line proves that it succeeded. */
  provenByExit: boolean;
  /** The line's exit status may be its own. */
  maySetExit: boolean;
}

/** How a command stands in its line, which its parser knows. */
export type Position = Pick<SimpleCommand, "joint" | "piped" | "conditional" | "provenByExit" | "maySetExit">;

/** A command as one shell's parser finds it, before wrappers and folders are worked out. */
export interface ParsedCommand
  extends Pick<SimpleCommand, "text" | "words" | "env" | "globs" | "input" | "writes" | "muted" | "shell"> {
  position: Position;
}

export const UNKNOWN_FOLDER = "?";

const WINDOWS_EXTENSIONS = [".exe", ".cmd", ".bat"];

export function isFlag(word: string): boolean {
  return word.length > 1 && word.startsWith("-");
}

/** `--depth=1` is the flag `--depth`. */
export function flagName(word: string): string {
  const end = word.indexOf("=");
  return end < 0 ? word : word.slice(0, end);
}

export function isPython(program: string): boolean {
  return program.startsWith("py") && /^py(?:thon[\d.]*)?$/.test(program);
}

/** A program's name without its folder or Windows extension. */
export function programName(word: string): string {
  const name = word.slice(Math.max(word.lastIndexOf("/"), word.lastIndexOf("\\")) + 1);
  return WINDOWS_EXTENSIONS.includes(name.slice(-4).toLowerCase()) ? name.slice(0, -4) : name;
}

/** One name for a program, whatever its folder or version suffix. */
export function plainProgram(word: string): string {
  const name = programName(word).toLowerCase();
  return isPython(name) ? "python" : name.replace(/^pip[\d.]+$/, "pip");
}
