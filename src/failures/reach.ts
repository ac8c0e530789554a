import { purposeOf } from "../evidence/checks.ts";
import { ESCALATED, isWithinReach, looksElsewhere } from "../evidence/episodes/workaround.ts";
import { SCRIPT_RUNNERS, targetsOf } from "../evidence/programs.ts";
import { isFlag } from "../evidence/shell/command.ts";
import { isOutside } from "../evidence/shell/parse.ts";
import { faultsCode } from "../evidence/toolchains/problem.ts";
import { isLoggedOut, selectorsOf, selectsPackage } from "../evidence/whole-command.ts";
import type { Session } from "../journal/event.ts";
import type { Failure } from "./failure.ts";
import { isAboutMachine, isForbiddenProgram } from "./traps.ts";

// Which of the commands that have a trap's trigger it would really catch.

/** Whether a command has a mark of the working form, such as its flag or variable. */
export function isExemptFrom({ unless }: Failure, marks: readonly string[]): boolean {
  return unless.some((mark) => marks.includes(mark));
}

/** Whether a command that has the trigger is one that the working form has not ruled out. */
export function walksInto(failure: Failure, command: Failure["command"], marks: readonly string[]): boolean {
  const escapes =
    marks.includes(ESCALATED) && (failure.problem.kind === "permission" || failure.problem.kind === "network");
  // On Windows, one session may use two shells, each with its own programs.
  const isOtherShell = command.shell !== failure.command.shell && isAboutMachine(failure);
  if (
    escapes ||
    isOtherShell ||
    isExemptFrom(failure, marks) ||
    isOtherTool(failure, command) ||
    isAboutOtherTarget(failure, command)
  )
    return false;
  return (
    isWithinReach(failure.reach ?? {}, command) && !(failure.streak?.workedAround && isAboutOtherWork(failure, command))
  );
}

/** The file that a command names as its program, unless a bare name would find the same one. */
function copyOf({ words: [first = ""] }: Failure["command"]): string | undefined {
  return first.includes("/") && !/^(?:\/usr)?\/bin\//.test(first) ? first : undefined;
}

function packageOf({ args }: Failure["command"]): string | undefined {
  return args.find((_, index) => args[index - 1] === "-p" || args[index - 1] === "--package");
}

/** Whether the same words reach another program than the one that refused them. */
function isOtherTool({ trigger, problem, command: failed }: Failure, command: Failure["command"]): boolean {
  const hasMoved = failed.folder !== command.folder;
  if (trigger.role === "program") {
    // A launcher looks among the packages of its folder, but an interpreter has its tools everywhere.
    const isInstalledTool = failed.wrappers.includes("python -m") && (purposeOf(failed) || !trigger.word.includes("."));
    return hasMoved && trigger.key.includes(" ") && !isInstalledTool;
  }
  if (trigger.role !== "flag" && trigger.role !== "subcommand") return false;
  if (copyOf(command) !== copyOf(failed) || (looksElsewhere(command) && !looksElsewhere(failed))) return true;
  // Each package has its own scripts.
  if (SCRIPT_RUNNERS.has(failed.program)) return hasMoved || `${selectorsOf(failed)}` !== `${selectorsOf(command)}`;
  if (problem.message.includes(" in package ")) return hasMoved || packageOf(failed) !== packageOf(command);
  // Git knows fewer flags outside a repository.
  if (failed.program === "git") return hasMoved && isOutside(failed.folder);
  // Each Go package defines the flags of its own tests.
  const isOfTests = purposeOf(failed) === "test" && problem.message.startsWith("flag provided but not defined");
  return isOfTests && (hasMoved || `${targetsOf(failed)}` !== `${targetsOf(command)}`);
}

/** An error that names a file, host or package of its command says nothing of another. */
function isAboutOtherTarget(
  { trigger, problem, command: failed, unless }: Failure,
  { args }: Failure["command"],
): boolean {
  if (!trigger.key.startsWith("command:") || faultsCode(problem.kind)) return false;
  const isLocal = (words: string[]): boolean => words.some((word) => /localhost|127\.0\.0\.1/.test(word));
  if (problem.kind === "network" && isLocal(args) !== isLocal(failed.args)) return true;
  // A sandbox with no network refuses every host and package alike.
  if (unless.includes(ESCALATED) && problem.kind !== "permission") return false;
  const said = problem.message.split(/[\s'"`:,]+/);
  const named = targetsOf(failed).filter((word) => said.includes(word));
  return named.length > 0 && !named.some((word) => args.includes(word));
}

/** An error that blames no word, and is not of the surroundings, says nothing of another package or another use of git. */
function isAboutOtherWork({ trigger, problem, command }: Failure, { args }: Failure["command"]): boolean {
  if (trigger.role !== "command" || /^(?:network|auth|permission)$/.test(problem.kind)) return false;
  const fresh = args.filter((word) => !command.args.includes(word));
  if (problem.message.includes("arguments are required") && !problem.message.includes(" -")) return fresh.length > 0;
  return command.program === "git" ? fresh.length > 0 : fresh.some((word) => word === "-p" || selectsPackage(word));
}

/** Each host has its own sandbox. */
export function isOfOtherSandbox(failure: Failure, session: Session): boolean {
  const { fix, host } = failure;
  return host !== session.host && ((fix?.kind === "command" && fix.escalated === true) || isForbiddenProgram(failure));
}

/** With no word to blame and no working form, only the very same command is known to fail, unless its server refuses. */
export function reaches({ trigger, streak, problem, command }: Failure, { args }: Failure["command"]): boolean {
  if (trigger.role !== "command" || streak?.workedAround || problem.kind === "network" || isLoggedOut(problem))
    return true;
  const compared = (words: string[]): string =>
    (problem.code === "deprecated" ? words.filter(isFlag) : words).join(" ");
  return compared(args) === compared(command.args);
}
