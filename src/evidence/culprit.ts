import { type Purpose, purposeOf } from "./checks.ts";
import { isPassive, subcommandsOf } from "./programs.ts";
import type { SimpleCommand } from "./shell/command.ts";
import type { Problem, ProblemKind } from "./toolchains/problem.ts";

/** The checks that report each kind of problem, the likeliest first. */
const REPORTED_BY: Partial<Record<ProblemKind, Purpose[]>> = {
  test: ["test"],
  type: ["typecheck", "build", "check", "lint", "test"],
  compile: ["build", "check", "typecheck", "lint", "test"],
  lint: ["lint", "check"],
  format: ["lint", "format", "check"],
};

/** The commands that the problems most likely came from. One, if that can be told. */
export function narrowSuspects<Command extends SimpleCommand>(suspects: Command[], problems: Problem[]): Command[] {
  const names = (command: Command, { message, toolchain }: Problem): boolean =>
    toolchain === command.program ||
    message.startsWith(`${command.program}: `) ||
    subcommandsOf(command).some((word) => message.includes(`"${word}"`) || message.includes(`[${word}]`));
  const purposes = (problems[0] && REPORTED_BY[problems[0].kind]) ?? [];
  const clues: ((command: Command) => boolean)[] = [
    (command) => problems.some((problem) => names(command, problem)),
    (command) => !isPassive(command),
    ...purposes.map((purpose) => (command: Command) => purposeOf(command) === purpose),
  ];
  return clues.reduce((left, clue) => (left.length > 1 && left.some(clue) ? left.filter(clue) : left), suspects);
}
