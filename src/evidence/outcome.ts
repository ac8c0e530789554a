import type { CommandEvent } from "../journal/event.ts";
import { type Blame, findBlame } from "./blame.ts";
import { purposeOf } from "./checks.ts";
import { endsInError, findComplainer, findFailedWrapper, narrowSuspects } from "./culprit.ts";
import { cutsEnd, isBenignExit, isPassive, isSearch } from "./programs.ts";
import type { SimpleCommand } from "./shell/command.ts";
import { expectsFailure, parseCommand } from "./shell/parse.ts";
import { faultsCode, type Problem, type Reading } from "./toolchains/problem.ts";
import { readOutput } from "./toolchains/read-output.ts";

export type Outcome = "passed" | "failed" | "benign" | "unknown";

/** The status with which `timeout` ends a command. */
export const TIMED_OUT = 124;

export interface RanCommand extends SimpleCommand {
  outcome: Outcome;
}

/** What became of a command line, and of each command in it. */
export interface Run {
  outcome: Outcome;
  commands: RanCommand[];
  /** It failed although the host reported success. */
  hidden: boolean;
  /** What its output complains of. In a run that passed, that is noise. */
  problems: Problem[];
  /** The command that failed, or the likeliest one. */
  culprit?: RanCommand;
  blame?: Blame<RanCommand>;
}

const NOTHING_READ: Reading = { problems: [], conclusive: false };

/** Spares reading the output of `cat` and its like, unless they may have complained themselves. */
const COMPLAINT =
  /no such file|not found|no matches|option|argument|unknown|unrecogni|parse error|syntax error|^(?:fatal|jq|gh|curl|graphql): /;

const NOISE = /[Ee]rror|ERROR|[Ee]xception|[Ff]atal|FATAL/;

/** What pnpm says, and exits with 0, when its filter names no package. */
const SELECTED_NOTHING = "No projects matched the filters";

/** Ended by Ctrl-C, and by a reader such as `head` closing the pipe. */
const [INTERRUPTED, PIPE_CLOSED] = [130, 141];

/** Whether a later stage of its pipeline may have cut off or dropped the lines that tell of a failure. */
function mayHideFailure(commands: RanCommand[], index: number, output: string): boolean {
  const end = commands.findIndex((command, at) => at >= index && !command.piped);
  return commands
    .slice(index + 1, end + 1)
    .some(
      (filter) =>
        cutsEnd(filter, output) ||
        (isSearch(filter) && !/fail|error|result|tests|-v/.test(filter.args.join(" ").toLowerCase())),
    );
}

/** Gives a pass summary to the masked check that printed it. */
function creditSummary(commands: RanCommand[], summary: string, output: string): void {
  const actors = commands.filter((command) => !isPassive(command));
  const checks = actors.filter(purposeOf);
  const isOfTests = () =>
    /\b(?:tests?|pass(?:ed|ing)?|ok|examples?|fail)\b/.test(summary.toLowerCase()) && !summary.includes("checks");
  const fitting = checks.length > 1 ? checks.filter((check) => (purposeOf(check) === "test") === isOfTests()) : checks;
  const author = (checks.length > 0 ? fitting : actors).at(-1);
  if (!author || mayHideFailure(commands, commands.indexOf(author), output)) return;
  author.outcome = "passed";
  creditChain(commands, author);
}

/** A command that ran proves those that `&&` puts before it. */
function creditChain(commands: RanCommand[], reached: RanCommand): void {
  for (let index = commands.indexOf(reached); index > 0; index--) {
    const [before, joint] = [commands[index - 1], commands[index]?.joint];
    if (!before || before.conditional || joint === ";" || joint === "||") return;
    if (joint === "&&") before.outcome = "passed";
  }
}

function failedRun(
  event: CommandEvent,
  commands: RanCommand[],
  found: Pick<Run, "problems" | "blame">,
  known: RanCommand | undefined = found.blame?.command,
): Run {
  const hidden = event.status === "ok";
  const possible = commands.filter((command) =>
    hidden ? !command.provenByExit : command.maySetExit || !isPassive(command),
  );
  const suspects = known ? [known] : narrowSuspects(possible, found.problems);
  const culprit = suspects.at(-1);
  if (suspects[0]) creditChain(commands, suspects[0]);
  if (culprit) culprit.outcome = "failed";
  return { outcome: "failed", commands, hidden, culprit, ...found };
}

function judge(event: CommandEvent, root: string | undefined): Run {
  const { status, exitCode, output } = event;
  const succeeded = status === "ok" || exitCode === PIPE_CLOSED;
  const mayNotHaveRun = output.startsWith(SELECTED_NOTHING);
  const commands = parseCommand(event, root).map((command): RanCommand => {
    if (mayNotHaveRun) return { outcome: "unknown", ...command, conditional: true };
    return { outcome: status === "ok" && command.provenByExit ? "passed" : "unknown", ...command };
  });
  const run = (outcome: Outcome, problems: Problem[] = []): Run => ({ outcome, commands, hidden: false, problems });
  if (!["ok", "error", "unknown"].includes(status) || exitCode === INTERRUPTED) return run("unknown");

  const actors = commands.filter((command) => !isPassive(command));
  const masked = commands.filter((command) => command.outcome !== "passed");
  const mayComplain = (): boolean => COMPLAINT.test((output.slice(0, 400) + output.slice(-400)).toLowerCase());
  // A check that is known to have passed is read only for its noise.
  const isWorthReading =
    !succeeded ||
    actors.some((actor) => masked.includes(actor) || (purposeOf(actor) && NOISE.test(output))) ||
    (masked.length > 0 && mayComplain());
  const { problems, conclusive, passSummary } = isWorthReading ? readOutput(output) : NOTHING_READ;
  const unexpected = masked.filter((command) => !isPassive(command) || !expectsFailure(commands, command));
  const blame = findBlame(problems, unexpected, root);
  const isShown = conclusive || (status === "ok" && !passSummary && endsInError(problems, commands, output));
  const actorFailed = isShown && actors.some((actor) => masked.includes(actor));
  if (actorFailed || (blame && !passSummary)) return failedRun(event, commands, { problems, blame });
  const complainer = findComplainer(problems, unexpected, output);
  if (complainer) return failedRun(event, commands, { problems }, complainer);
  const wrapped = status === "error" ? undefined : findFailedWrapper(commands, output);
  if (wrapped) {
    const whole = readOutput(output);
    return failedRun(
      event,
      commands,
      { problems: whole.conclusive ? whole.problems : wrapped.problems },
      wrapped.wrapper,
    );
  }

  if (status === "error" && !succeeded) {
    const deciding = commands.filter((command) => command.maySetExit);
    const answer = deciding.findLast((command) => isBenignExit(command, exitCode));
    // In `build && grep x log`, a complaint that is not the search's own shows that the search never ran.
    const isDoubtful = problems.length > 0 && deciding.some((command) => command !== answer && !isPassive(command));
    const isUnreadable = problems.some(({ toolchain }) => toolchain === "shell") && output.length < 400;
    if (!answer || isDoubtful || isUnreadable) return failedRun(event, commands, { problems });
    answer.outcome = "benign";
    return run("benign");
  }
  if (passSummary) creditSummary(commands, passSummary, output);
  for (const command of status === "ok" ? masked : []) {
    // These complain whenever they fail, and did not.
    if (isPassive(command) && !command.muted && !command.conditional) command.outcome = "passed";
  }
  if (exitCode === PIPE_CLOSED) return run("benign");
  const isProven = (status === "ok" || actors.length > 0) && actors.every((actor) => actor.outcome === "passed");
  return run(isProven ? "passed" : "unknown", problems);
}

/** Whether the command started, and would have been heard had it refused its words. */
export function wasAccepted(command: RanCommand, { status }: CommandEvent, run: Run): boolean {
  const kind = run.problems[0]?.kind ?? "other";
  if (command === run.culprit) return !run.blame && (faultsCode(kind) || kind === "exception");
  if (command.outcome !== "unknown") return true;
  const isAudible = !command.muted && !command.conditional && !run.commands.some(isSearch);
  return isAudible && status === "ok" && run.outcome !== "failed";
}

const judged = new WeakMap<CommandEvent, { root?: string; run: Run }>();

/** Reads a command's result from its exit status, its shape and its output. Give the session's root to get folders relative to it. */
export function readRun(event: CommandEvent, root?: string): Run {
  const known = judged.get(event);
  if (known && (root === undefined || known.root === root)) return known.run;
  const run = judge(event, root);
  judged.set(event, { root, run });
  return run;
}

/** Whether a command line really worked. */
export function outcomeOf(event: CommandEvent): Outcome {
  return readRun(event).outcome;
}
