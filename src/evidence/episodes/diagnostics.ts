import type { CommandEvent } from "../../journal/event.ts";
import { checkName, extentOf } from "../checks.ts";
import type { Run } from "../outcome.ts";
import { isFlag, type SimpleCommand } from "../shell/command.ts";
import { isSameError } from "../signature.ts";
import { faultsCode } from "../toolchains/problem.ts";
import { MOST_PROBLEMS } from "../toolchains/read-output.ts";
import { commandTrigger } from "../whole-command.ts";
import { isAimedAt } from "./edits.ts";
import { idOf, type Sighting } from "./sighting.ts";

// Each failing test and each complaint of a compiler or linter is a failure of its own, with its own end.

/** How many of one run's errors are followed. */
const MOST_FOLLOWED = 6;

/** What a host, a tool or the journal puts where it leaves output out. */
const LEFT_OUT = /\[…\]|truncated|too many errors|diagnostics not shown/i;

/** One sighting for each fault in the code, the run's first error first. Those in the files just edited are preferred. */
export function diagnosticsOf(sighting: Sighting, edited: readonly string[]): Sighting[] {
  const first: Sighting = { ...sighting, errors: {} };
  const byId = new Map([[first.id, first]]);
  const trigger = commandTrigger(sighting.command);
  for (const [signature, problem] of Object.entries(sighting.errors)) {
    const id = faultsCode(problem.kind) && problem !== sighting.problem ? idOf(trigger, problem, false) : first.id;
    const own = byId.get(id) ?? { ...sighting, id, trigger, problem, errors: {}, beside: true };
    if (Object.keys(own.errors).length < MOST_FOLLOWED) own.errors[signature] = problem;
    byId.set(id, own);
  }
  const isInEdited = ({ problem }: Sighting): number => Number(edited.some((path) => isAimedAt(problem, path)));
  const others = [...byId.values()].slice(1).sort((a, b) => isInEdited(b) - isInEdited(a));
  return [first, ...others].slice(0, MOST_FOLLOWED);
}

/** Whether a failed run's output lists every error that its tool found. */
export function listsAllErrors({ output }: CommandEvent, { commands, problems }: Run): boolean {
  const lines = output.trimEnd().split("\n").length;
  const dropsLines = ({ joint, program, args }: SimpleCommand): boolean =>
    joint === "|" &&
    program !== "tee" &&
    (!/^(?:head|tail)$/.test(program) || lines >= Number(/\d+/.exec(args.join(" ")) ?? 10));
  return problems.length < MOST_PROBLEMS && !commands.some(dropsLines) && !LEFT_OUT.test(output);
}

/** Whether two commands run one check on the same code in the same surroundings, as far as their words show. */
export function isSameRun(a: SimpleCommand, b: SimpleCommand): boolean {
  return a.folder === b.folder && a.text === b.text;
}

/**
 * Whether an error has left a check that still fails. An error of its kind that stood beside it must still be there,
 * which shows that the check got as far. A new error in its file may be the same mistake in other words.
 */
export function hasLeft({ problem }: Sighting, neighbours: readonly string[], { errors }: Sighting): boolean {
  const now = Object.entries(errors);
  const isRecast = ([signature, error]: (typeof now)[number]): boolean =>
    problem.kind !== "test" && !neighbours.includes(signature) && error.file === problem.file;
  return (
    faultsCode(problem.kind) &&
    now.some(([signature, { kind }]) => kind === problem.kind && neighbours.includes(signature)) &&
    !now.some((entry) => isSameError(entry[1], problem) || isRecast(entry))
  );
}

/** Whether a run of the same runner picked out the test that failed, by its name or its file. */
export function singlesOut(run: SimpleCommand, { command, problem }: Sighting): boolean {
  const [test] = problem.failingTests;
  if (!test || checkName(run) !== checkName(command) || `${run.env}` !== `${command.env}`) return false;
  const [picked, failed] = [extentOf(run), extentOf(command)];
  const targets = picked.targets.filter((word) => !isFlag(word) && !failed.targets.includes(word));
  const selects = (word: string): boolean =>
    [problem.file, `${problem.file}::${test}`].includes(word) || (word.length > 3 && test.includes(word));
  return (
    `${picked.options}` === `${failed.options}` &&
    targets.length > 0 &&
    (targets.includes(test) || targets.every(selects))
  );
}
