import { namedBy } from "./blame.ts";
import { type Purpose, purposeOf } from "./checks.ts";
import { cutsEnd, isPassive, isSearch, isWidelyKnown, runsElsewhere, subcommandsOf } from "./programs.ts";
import type { SimpleCommand } from "./shell/command.ts";
import type { Problem, ProblemKind } from "./toolchains/problem.ts";
import { readOutput } from "./toolchains/read-output.ts";

/** The checks that report each kind of problem, the likeliest first. */
const REPORTED_BY: Partial<Record<ProblemKind, Purpose[]>> = {
  test: ["test"],
  type: ["typecheck", "build", "check", "lint", "test"],
  compile: ["build", "check", "typecheck", "lint", "test"],
  lint: ["lint", "check"],
  format: ["lint", "format", "check"],
};

/** A complaint may be followed by a line or two of advice, and its message may have been shortened. */
const [LAST_LINES, QUOTED] = [3, 40];

function isSpeaker({ program }: SimpleCommand, { message, toolchain }: Problem): boolean {
  return toolchain === program || message.startsWith(`${program}: `);
}

/** The command whose output opens with its own complaint, or with the refusal of one of its arguments. */
export function findComplainer<Command extends SimpleCommand>(
  [problem]: readonly Problem[],
  commands: readonly Command[],
  output: string,
): Command | undefined {
  if (!problem || !output.split("\n", 1)[0]?.includes(problem.message)) return undefined;
  const [word] = problem.kind === "usage" ? namedBy(problem) : [];
  // A search goes on past a folder that it may not read.
  const isFatal = !problem.mayBeNoise && problem.kind !== "permission";
  return (
    commands.find(({ args }) => args.some((given) => given === word)) ??
    commands.find((command) => isFatal && isSpeaker(command, problem))
  );
}

/**
 * Whether the last thing that the line's last program said is an error. Programs end with their complaint, and go on
 * after a mere log line. That shows only where nothing picks among its lines, cuts their end off or prints after it.
 */
export function endsInError(problems: readonly Problem[], commands: readonly SimpleCommand[], output: string): boolean {
  const index = commands.findLastIndex((command) => !isPassive(command));
  const later = commands.slice(index + 1);
  const last = commands[index];
  if (!last?.piped || last.conditional || runsElsewhere(last)) return false;
  if (later.some((filter) => filter.joint !== "|" || isSearch(filter) || cutsEnd(filter, output))) return false;
  const ending = output.trimEnd().split("\n").slice(-LAST_LINES).join("\n");
  return problems.some(({ kind, message }) => kind !== "lint" && ending.includes(message.slice(0, QUOTED)));
}

/** A wrapper may add a few lines of its own after what it ran. */
const SUMMARY_LINES = 8;

/**
 * The line's last program, if what it printed ends with a runner's count of failures or a script's bad exit. A wrapper,
 * or `|| true` in a script, exits with 0 all the same. A wrapper may also indent what it passes on.
 */
export function findFailedWrapper<Command extends SimpleCommand>(
  commands: readonly Command[],
  output: string,
): { wrapper: Command; problems: Problem[] } | undefined {
  const ending = output.slice(-1_000);
  if (!/[1-9]\d* (?:tests? )?fail|fail [1-9]|exit(?:ed with)? code [1-9]|FAILED/.test(ending)) return undefined;
  const index = commands.findLastIndex((command) => !isPassive(command));
  const wrapper = commands[index];
  if (!wrapper || runsElsewhere(wrapper) || (isWidelyKnown(wrapper) && !purposeOf(wrapper))) return undefined;
  if (commands.slice(index + 1).some(({ joint }) => joint !== "|")) return undefined;
  const lines = ending.split("\n").flatMap((line) => line.trim() || []);
  // The last verdict counts, since a test may print a failure that it provoked.
  for (let length = 1; length <= SUMMARY_LINES; length++) {
    const { passSummary, problems } = readOutput(lines.slice(-length).join("\n"));
    if (passSummary) return undefined;
    if (problems.some(({ kind, mayBeNoise }) => kind === "summary" && !mayBeNoise)) return { wrapper, problems };
  }
  return undefined;
}

/** The commands that the problems most likely came from. One, if that can be told. */
export function narrowSuspects<Command extends SimpleCommand>(suspects: Command[], problems: Problem[]): Command[] {
  const names = (command: Command, problem: Problem): boolean =>
    isSpeaker(command, problem) ||
    subcommandsOf(command).some((word) => [`"${word}"`, `[${word}]`].some((name) => problem.message.includes(name)));
  const purposes = (problems[0] && REPORTED_BY[problems[0].kind]) ?? [];
  const clues: ((command: Command) => boolean)[] = [
    (command) => problems.some((problem) => names(command, problem)),
    (command) => !isPassive(command),
    ...purposes.map((purpose) => (command: Command) => purposeOf(command) === purpose),
  ];
  return clues.reduce((left, clue) => (left.length > 1 && left.some(clue) ? left.filter(clue) : left), suspects);
}
