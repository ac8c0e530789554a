import { ESCALATED, isWithinReach } from "../../evidence/episodes/workaround.ts";
import { isFlag } from "../../evidence/shell/command.ts";
import { selectsPackage } from "../../evidence/whole-command.ts";
import type { Session } from "../../journal/event.ts";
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
  if (escapes || isOtherShell || isExemptFrom(failure, marks)) return false;
  return (
    isWithinReach(failure.reach ?? {}, command) && !(failure.streak?.workedAround && isAboutOtherWork(failure, command))
  );
}

/** An error that blames no word, and is not of the surroundings, says nothing of another package or another use of git. */
function isAboutOtherWork({ trigger, problem, command }: Failure, { args }: Failure["command"]): boolean {
  if (trigger.role !== "command" || /^(?:network|auth|permission)$/.test(problem.kind)) return false;
  const fresh = args.filter((word) => !command.args.includes(word));
  return command.program === "git" ? fresh.length > 0 : fresh.some((word) => word === "-p" || selectsPackage(word));
}

/** Each host has its own sandbox. */
export function isOfOtherSandbox(failure: Failure, session: Session): boolean {
  const { fix, host } = failure;
  return host !== session.host && ((fix?.kind === "command" && fix.escalated === true) || isForbiddenProgram(failure));
}

/** With no word to blame and no working form, only the very same command is known to fail, unless its server refuses. */
export function reaches({ trigger, streak, problem, command }: Failure, { args }: Failure["command"]): boolean {
  if (trigger.role !== "command" || streak?.workedAround || /^(?:network|auth)$/.test(problem.kind)) return true;
  const compared = (words: string[]): string =>
    (problem.code === "deprecated" ? words.filter(isFlag) : words).join(" ");
  return compared(args) === compared(command.args);
}
