import {
  type Invocation,
  isInterpreter,
  isSystemTool,
  isWidelyKnown,
  SCRIPT_RUNNERS,
  subcommandsOf,
} from "../evidence/programs.ts";
import { isFlag, plainProgram, type SimpleCommand } from "../evidence/shell/command.ts";

const XARGS_VALUED_FLAGS = ["-n", "-I", "-P", "-L", "-d", "-s"];

/** They take another tool's name without running it. */
const NO_LAUNCHERS = ["uv", "man", "tldr", "help"];

/** They also start a project's own tools by name, as in `yarn jest`. */
const TOOL_RUNNERS = ["yarn", "pnpm", "bun"];

export function invocationOf([first = "", ...args]: readonly string[]): Invocation {
  return { program: plainProgram(first), args };
}

function isProjectTool(program: string): boolean {
  const tool = { program, args: [] };
  return SCRIPT_RUNNERS.has(program) || (isWidelyKnown(tool) && !isSystemTool(tool));
}

/** There are too many launchers to list. One shows itself by being given a known tool, first or after `--`. */
function launchedAt(command: SimpleCommand): number {
  const { program, args } = command;
  if (isWidelyKnown(command) || isProjectTool(program) || isInterpreter(command) || NO_LAUNCHERS.includes(program))
    return -1;
  return [0, args.indexOf("--") + 1].find((index) => isProjectTool(args[index] ?? "") && index + 1 < args.length) ?? -1;
}

/** The command that `xargs`, `find -exec`, a package manager, an interpreter or an unknown launcher is given to run. */
function handedOn(command: SimpleCommand): string[] {
  const { program, args } = command;
  let start = launchedAt(command);
  if (program === "xargs") {
    start = args.findIndex((word, index) => !isFlag(word) && !XARGS_VALUED_FLAGS.includes(args[index - 1] ?? ""));
  } else if (program === "find") {
    start = args.findIndex((_, index) => args[index - 1] === "-exec" || args[index - 1] === "-execdir");
  } else if (TOOL_RUNNERS.includes(program)) {
    const [tool = ""] = subcommandsOf(command);
    // `pnpm rm` and `yarn npm` are the package manager's own.
    if (!isSystemTool({ program: tool, args }) && !SCRIPT_RUNNERS.has(tool)) start = args.indexOf(tool);
  } else if (isInterpreter(command) && /^[^-].*\.\w+$/.test(args[0] ?? "")) {
    start = 0;
  } else if (program === "docker-compose") {
    return ["docker", "compose", ...args];
  }
  return start < 0 ? [] : args.slice(start);
}

/** Every program that a command starts: `sudo npx jest` starts `sudo npx jest`, `npx jest` and `jest`. */
export function invocationsOf(command: SimpleCommand): Invocation[] {
  const { words, wrappers, program, args } = command;
  let position = -1;
  const launchers = wrappers.map((wrapper) => {
    position = words.findIndex((word, index) => index > position && plainProgram(word) === wrapper.split(" ")[0]);
    return words.slice(position);
  });
  return [...launchers, [program, ...args], handedOn(command)].filter((list) => list.length > 0).map(invocationOf);
}
