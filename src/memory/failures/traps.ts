import { purposeOf } from "../../evidence/checks.ts";
import { faultsCode } from "../../evidence/episodes/sighting.ts";
import { isSystemTool } from "../../evidence/programs.ts";
import { UNKNOWN_FOLDER } from "../../evidence/shell/command.ts";
import { isAbsolutePath } from "../../project/paths.ts";
import type { Failure, Story } from "./failure.ts";

// Which failures will catch the next agent too, and how sure of that we are.

/** Launchers that a project brings with it. */
const PROJECT_LAUNCHER =
  /(?:^|&& )(?:uv run|poetry run|pdm run|pipenv run|bundle exec|npx|bunx|pnpm exec|\.\/|\.?venv\/|source \.?venv)/;

function isOutside(path: string): boolean {
  return isAbsolutePath(path) || /^(?:~|\.\.)/.test(path) || path === UNKNOWN_FOLDER;
}

/** As far as we know, its trigger would bring it on again now, whatever the code. */
export function isTrap({ streak, trigger, problem, command }: Failure): boolean {
  if (!streak) return false;
  // Files outside the project come and go unseen.
  if (trigger.role === "path" && isOutside(trigger.needs ?? "")) return false;
  if (trigger.role !== "command") return true;
  // What git refuses depends on the moment.
  return (
    streak.workedAround &&
    problem.kind !== "repository" &&
    command.folder !== UNKNOWN_FOLDER &&
    command.program !== "git"
  );
}

/** Sure enough to stop a command: a working form was seen, or it keeps failing and has never worked in between. */
export function isProven(failure: Failure): boolean {
  const { streak, trigger, problem, retiredAt } = failure;
  if (!streak || !isTrap(failure)) return false;
  if (trigger.role === "command") {
    // With no word to blame, one rescue may be luck: the network came back, or the test is flaky.
    const isDoubtful =
      retiredAt !== undefined || faultsCode(problem.kind) || /^(?:summary|timeout|resource)$/.test(problem.kind);
    return !isDoubtful || streak.sessions > 1;
  }
  // Nothing that an agent installs or creates gives a tool a new flag.
  const isFixed = /^(?:flag|value|subcommand)$/.test(trigger.role) || trigger.key.startsWith("glob:in ");
  return streak.workedAround || (isFixed ? streak.occurrences : streak.sessions) > 1;
}

/** It comes from this machine's tools, shell, network or sandbox, and says nothing of a teammate's. */
export function isAboutMachine({ trigger, problem, command, fix }: Story): boolean {
  const remedy = fix?.kind === "command" ? fix.command : fix?.kind === "setup" ? fix.steps.join(" && ") : "";
  if (fix?.kind === "command" && (fix.escalated || isOutside(fix.folder ?? ""))) return true;
  if (isOutside(command.folder) || /(?:^|[ =])["']?(?:\/|~|\$|[A-Z]:\\)/.test(remedy)) return true;
  if (/^(?:network|auth|permission|resource|timeout|shell|repository)$/.test(problem.kind)) return true;
  if (trigger.role === "program" || trigger.role === "module") return !PROJECT_LAUNCHER.test(remedy);
  return isSystemTool(command) && trigger.role !== "path";
}

/** It is about how this project is built and checked, which every session needs to know. */
export function concernsTooling({ trigger, command, fix }: Failure): boolean {
  if (fix?.kind !== "command") return false;
  return (
    trigger.role === "script" ||
    (/^(?:program|subcommand|command)$/.test(trigger.role) && purposeOf(command) !== undefined)
  );
}

/** A set-up step that more than one session had to find, such as a check's fixer. */
export function needsSetUp({ fix, sessions, problem, trigger }: Failure): boolean {
  return fix?.kind === "setup" && sessions > 1 && problem.kind !== "summary" && trigger.role === "command";
}

/** A test that has failed in several sessions and has not passed since. */
export function isKnownBad({ status, sessions, problem, fix }: Failure): boolean {
  return status === "open" && sessions > 1 && !fix && problem.failingTests.length > 0;
}

/** The rank of a trap that has been met only once and is not about tooling. */
export const ONE_OFF = 1;

/** How likely it is to bite the next session: 0 keeps it out of the brief. */
export function briefRank(failure: Failure): number {
  const recurrence = Math.min(failure.sessions, 100) * 2;
  if (isProven(failure)) {
    if (concernsTooling(failure)) return recurrence + 3;
    if (failure.sessions > 1) return recurrence;
    return failure.fix && failure.trigger.role !== "path" ? ONE_OFF : 0;
  }
  if (needsSetUp(failure)) return recurrence - 1;
  return isKnownBad(failure) || (failure.flaky && failure.occurrences > 1) ? 2 : 0;
}

/** Whether the whole team should have it as a record. */
export function isWorthSharing(failure: Failure): boolean {
  // Files move too often for a record to speak of where they are not.
  if (isAboutMachine(failure) || failure.trigger.role === "path") return false;
  const hasWorkingForm = isProven(failure) && failure.fix?.kind === "command";
  return (hasWorkingForm && (concernsTooling(failure) || failure.sessions > 1)) || needsSetUp(failure);
}
