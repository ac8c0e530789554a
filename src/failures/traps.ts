import { installs, purposeOf } from "../evidence/checks.ts";
import { ESCALATED, looksElsewhere } from "../evidence/episodes/workaround.ts";
import {
  headOf,
  isInterpreter,
  isProbe,
  isSystemTool,
  isWidelyKnown,
  launchOf,
  NETWORK_CLIENTS,
  operandsOf,
  SCRIPT_RUNNERS,
} from "../evidence/programs.ts";
import { UNKNOWN_FOLDER } from "../evidence/shell/command.ts";
import { isOutside, parseCommand } from "../evidence/shell/parse.ts";
import { kindOf } from "../evidence/toolchains/kinds.ts";
import { faultsCode } from "../evidence/toolchains/problem.ts";
import type { Failure, Story } from "./failure.ts";

// Which failures will catch the next agent too, and how sure of that we are.

/** Launchers that a project brings with it. */
const PROJECT_LAUNCHER =
  /(?:^|&& )(?:uv run|poetry run|pdm run|pipenv run|bundle exec|npx|bunx|pnpm exec|\.\/|\.?venv\/|source \.?venv)/;

/** Errors of the surroundings, which no edit to the code ends. */
const SURROUNDINGS = /^(?:network|auth|permission|dependency|other)$/;

/** Paths that a build or a run makes. */
const GENERATED = /(?:^|\/)(?:dist|build|target|out|coverage|tmp|logs?|node_modules|\.next)(?:\/|$)|\.log$/;

const LOCAL_SERVER = /localhost|127\.0\.0\.1|unix:|refused/;

/** States that pass by themselves, or that the form which gets round them puts right. */
const PASSING_STATE =
  /connection reset|econnreset|rate limit|temporarily unavailable|must first|not yet committed|not up to date|needs to be updated|updates to \S+ needed|no such image/;

/** The project's own program, whose flags and subcommands an edit can add. */
export function runsOwnCode(command: Failure["command"]): boolean {
  if (isInterpreter(command) && /^[^-].*\.\w+$/.test(command.args[0] ?? "")) return true;
  const isBuiltHere = /^(?:cargo|go|dotnet) run$/.test(headOf(command)) || /^\.?\w*\/./.test(launchOf(command));
  return (isInterpreter(command) || isBuiltHere) && !purposeOf(command) && !isSystemTool(command);
}

/** A tool that is none of the project's own code, so that it answers alike from one day to the next. */
function isOutsideTool(command: Failure["command"]): boolean {
  const isOwn =
    purposeOf(command) ||
    isInterpreter(command) ||
    SCRIPT_RUNNERS.has(command.program) ||
    /\/|\brun\b/.test(command.words.slice(0, 2).join(" "));
  return !isOwn && !isSystemTool(command) && command.program !== "git";
}

/** As far as we know, its trigger would bring it on again now, whatever the code. */
export function isTrap({ streak, trigger, problem, command, unless, beside }: Failure): boolean {
  if (!streak || beside) return false;
  // Files outside the project come and go unseen, as do generated ones.
  if (isOutside(trigger.needs ?? (trigger.role === "glob" ? trigger.word : ""))) return false;
  if (trigger.role === "path" && GENERATED.test(trigger.needs ?? "")) return false;
  if (isProbe(command) && /^(?:path:|glob:(?!in ))/.test(trigger.key)) return false;
  if (trigger.role !== "command") return true;
  if (command.program === "git" && unless.some((mark) => mark.startsWith("GIT_"))) return true;
  if (command.folder === UNKNOWN_FOLDER || problem.kind === "repository") return false;
  // A sandbox has these for ever.
  if (PASSING_STATE.test(problem.message.toLowerCase()) && !unless.includes(ESCALATED)) return false;
  // The next script on standard input is another one.
  if (isInterpreter(command) && command.args[0] === "-" && problem.kind === "exception") return false;
  // What git refuses depends on the moment, unless it is the sandbox that refuses.
  if (command.program === "git" && !/^(?:network|permission)$/.test(problem.kind)) return false;
  if (streak.workedAround) return true;
  // A server on this machine is started and stopped unseen.
  return SURROUNDINGS.test(problem.kind) && isOutsideTool(command) && !LOCAL_SERVER.test(problem.message);
}

/** With no word to blame, one rescue may be luck: the network came back, the test is flaky, the download is now cached. */
function mayBeLuck({ trigger, retiredAt, problem, command, fix }: Failure): boolean {
  const fetchedOnce = fix?.kind === "command" && fix.escalated === true && purposeOf(command) !== undefined;
  if (retiredAt !== undefined) return true;
  if (trigger.key.startsWith("cache:")) return false;
  // A compiler answers alike each time, and so does a sandbox that forbids something.
  if (problem.kind === "compile" || (problem.kind === "test" && kindOf(problem.message) === "permission")) return false;
  return fetchedOnce || faultsCode(problem.kind) || /^(?:summary|timeout|resource)$/.test(problem.kind);
}

/** What `uv run --extra dev` installs stays in the environment, where a plain `uv run` then finds it. */
function leavesInstalled({ unless, command }: Failure): boolean {
  return command.wrappers.includes("uv run") && unless.some((mark) => /^--(?:all-)?(?:extra|group)s?$/.test(mark));
}

/** Nothing that an agent writes gives another's tool a new flag, or the shell a new syntax. */
function isBeyondRepair({ trigger: { role, key }, problem, command }: Failure): boolean {
  if (problem.kind === "other") return false;
  if (role === "flag" || role === "value" || role === "surplus" || role === "subcommand") return !runsOwnCode(command);
  return problem.code === "deprecated" || role === "syntax" || role === "ignored" || /^(?:glob:in |doubled:)/.test(key);
}

/** A sandbox would not start it. */
export function isForbiddenProgram({ trigger, problem }: Failure): boolean {
  return trigger.role === "program" && problem.message.startsWith("operation not permitted");
}

/** One failure shows it: a tool does not know a word, or the shell found no such program, which only an install changes. */
function isSelfEvident(failure: Failure): boolean {
  const { trigger, problem, command, retiredAt } = failure;
  if (retiredAt !== undefined) return false;
  if (trigger.role === "program") {
    if (isForbiddenProgram(failure)) return true;
    // A loop over `path` takes every program away from zsh.
    return (
      /^missing-(?:command|module)$/.test(problem.kind) &&
      !trigger.needs &&
      !command.conditional &&
      !looksElsewhere(command)
    );
  }
  // A tool that is not widely known may be the one that this project builds. A value, such as a label, can be made.
  const isOfTool = trigger.role === "flag" || trigger.role === "surplus" || trigger.role === "subcommand";
  return (
    isBeyondRepair(failure) &&
    (trigger.role !== "value" || problem.message.startsWith("Unknown")) &&
    (!isOfTool || isWidelyKnown(command) || purposeOf(command) !== undefined)
  );
}

/** Sandboxes are on in some sessions and off in others, and a check that has passed inside one may do so again. */
function isSandboxInDoubt({ fix, problem, retiredAt, command }: Failure): boolean {
  if (fix?.kind !== "command" || !fix.escalated) return false;
  return problem.kind === "summary" || (retiredAt !== undefined && purposeOf(command) !== undefined);
}

/** Sure enough to warn of: a working form was seen, or it keeps failing and has never worked in between. */
export function isProven(failure: Failure): boolean {
  const { streak, trigger } = failure;
  if (!streak || !isTrap(failure)) return false;
  if (isSandboxInDoubt(failure)) return false;
  if (!streak.workedAround)
    return isSelfEvident(failure) || (isBeyondRepair(failure) ? streak.occurrences : streak.sessions) > 1;
  const isInDoubt = leavesInstalled(failure) || (trigger.role === "command" && mayBeLuck(failure));
  return !isInDoubt || streak.occurrences > 1;
}

/** A person can end it unseen, by logging in, changing networks or making a label on the server. */
export function isOutOfSight({ problem, trigger, command, fix }: Failure): boolean {
  if (fix?.kind === "command" && fix.escalated) return false;
  if (problem.kind === "auth" || problem.kind === "network") return true;
  return trigger.role === "value" && NETWORK_CLIENTS.has(command.program) && !problem.message.startsWith("Unknown");
}

/** A session that has just met a failure, and found no way round it, runs the command again to try its repair. */
export function isBeingRepaired(failure: Failure, session: string | undefined): boolean {
  const { streak } = failure;
  return streak !== undefined && streak.lastSession === session && !streak.workedAround && !isBeyondRepair(failure);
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
function concernsTooling({ trigger, command, fix }: Failure): boolean {
  if (fix?.kind !== "command") return false;
  return (
    trigger.role === "script" ||
    (/^(?:program|subcommand|command)$/.test(trigger.role) && purposeOf(command) !== undefined)
  );
}

/** A set-up step that more than one session had to find, such as a check's fixer. */
export function needsSetUp({ fix, sessions, problem, command, beside }: Failure): boolean {
  if (beside) return false;
  return fix?.kind === "setup" && sessions > 1 && problem.kind !== "summary" && purposeOf(command) !== undefined;
}

/** A check lacked something that a step of the project's own makes, such as generated code. Nobody could guess that step. */
function isPrerequisite({ fix, problem, command }: Failure): boolean {
  if (fix?.kind !== "setup" || !purposeOf(command) || !/^missing-(?:module|path)$/.test(problem.kind)) return false;
  return parseCommand({ command: fix.steps.join(";") }).every((step) => !installs(step) && !isSystemTool(step));
}

/** A test that has failed in several sessions and has not passed since. */
export function isKnownBad({ status, sessions, problem, fix }: Failure): boolean {
  return status === "open" && sessions > 1 && !fix && problem.failingTests.length > 0;
}

/** The rank of a trap that has been met only once and is not about tooling. */
export const ONE_OFF = 1;

/** How likely it is to bite the next session: 0 keeps it out of the brief. */
export function briefRank(failure: Failure): number {
  if (failure.beside) return 0;
  const recurrence = Math.min(failure.sessions, 100) * 2;
  if (isProven(failure)) {
    if (concernsTooling(failure)) return recurrence + 3;
    if (failure.sessions > 1) return failure.fix ? recurrence : Math.ceil(recurrence / 2);
    return failure.fix && failure.trigger.role !== "path" ? ONE_OFF : 0;
  }
  if (needsSetUp(failure)) return recurrence - 1;
  if (isPrerequisite(failure)) return ONE_OFF;
  return isKnownBad(failure) || (failure.flaky && failure.occurrences > 1) ? 2 : 0;
}

/** Whether the whole team should have it as a record. */
export function isWorthSharing(failure: Failure): boolean {
  // Files move too often for a record to speak of where they are not, and each clone has its own branches.
  if (isAboutMachine(failure) || /^(?:path|branch)$/.test(failure.trigger.role)) return false;
  // An order to delete is not for a file that others' agents will read.
  if (failure.fix?.kind === "setup" && failure.fix.steps.some((step) => /^(?:rm|p?kill)/.test(step))) return false;
  const hasWorkingForm = isProven(failure) && failure.fix?.kind === "command";
  return (hasWorkingForm && (concernsTooling(failure) || failure.sessions > 1)) || needsSetUp(failure);
}

/** The word by which a prompt would name what fails: a script, or a tool that is not in every project. */
export function promptName({ command }: Failure): string | undefined {
  if (isInterpreter(command)) return /[\w-]+\.\w+$/.exec(operandsOf(command)[0] ?? "")?.[0].toLowerCase();
  const isEverywhere =
    isSystemTool(command) || SCRIPT_RUNNERS.has(command.program) || /^(?:git|go|cd)$/.test(command.program);
  return isEverywhere ? undefined : command.program.toLowerCase();
}
