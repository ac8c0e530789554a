import type { CommandEvent } from "../../journal/event.ts";
import { checkName, covers, purposeOf } from "../checks.ts";
import { type RanCommand, type Run, wasAccepted } from "../outcome.ts";
import { isInterpreter } from "../programs.ts";
import type { SimpleCommand } from "../shell/command.ts";
import { faultsCode, type Problem } from "../toolchains/problem.ts";
import { hasTrigger } from "../triggers.ts";
import { type Change, changeBy, type Fix, fixFrom } from "./fix.ts";
import { condense, type Sighting, wasQuiet } from "./sighting.ts";
import { noteChange, type OpenEpisode, type Trail } from "./trail.ts";
import { findWorkaround, type Reach, type Workaround } from "./workaround.ts";

/** The fix of each of a failure's errors, by signature: a formatter and an edit may each have ended one. */
export type Fixes = Record<string, Fix | undefined>;

export type Finding =
  | { kind: "failed"; sighting: Sighting; attempt?: Fix; flaky: boolean }
  // Its errors are gone, though a pipe hides whether its check passes.
  | { kind: "quiet"; id: string; fixes: Fixes }
  | {
      kind: "ended";
      id: string;
      fix?: Fix;
      fixes?: Fixes;
      /** Present when it was worked around, and so still stands. */
      unless?: string[];
      reach?: Reach;
      flaky?: boolean;
    };

const MOST = { open: 12, passing: 8, commandsToFix: 12 };

/** How many commands later another command can still be taken for a second try at a failed one. */
const SECOND_TRY = { blamed: 8, unblamed: 5 };

function mayBeFlaky({ command, problem }: Sighting): boolean {
  return purposeOf(command) === "test" && /^(?:test|timeout|summary|exception|other)$/.test(problem.kind);
}

function runName({ folder, text }: SimpleCommand): string {
  return `${folder}:${text}`;
}

/** Whether a pass is of the same check. A wider run says nothing of a blamed word that it does not have. */
export function provesOver(
  passed: SimpleCommand,
  { command, trigger }: Pick<Sighting, "command" | "trigger">,
  root: string,
): boolean {
  return (
    covers(passed, command) &&
    (trigger.role === "command" || (passed.shell === command.shell && hasTrigger(passed, trigger, root)))
  );
}

/** With no word to blame, anything done to the code or its surroundings since is a likelier reason for a pass. */
function isSecondTry({ sighting, agent, age, changes }: OpenEpisode, event: CommandEvent): boolean {
  if (agent !== event.agent) return false;
  if (sighting.trigger.role !== "command") return age <= SECOND_TRY.blamed;
  const onlyLooks = (change: Change): boolean =>
    change.kind === "step"
      ? change.program === sighting.command.program && !isInterpreter(sighting.command)
      : change.kind === "unseen";
  return (
    age <= SECOND_TRY.unblamed && (faultsCode(sighting.problem.kind) ? changes.length === 0 : changes.every(onlyLooks))
  );
}

function secondTry(
  episode: OpenEpisode,
  other: SimpleCommand,
  event: CommandEvent,
  root: string,
): Workaround | undefined {
  if (!isSecondTry(episode, event)) return undefined;
  return findWorkaround(episode.sighting, other, { escalated: event.escalated, root });
}

/** The longer the work went on, the likelier that a test passed for some reason that we did not see. */
function explain({ age, gone, changes }: OpenEpisode, error: Problem): Fix | undefined {
  return age > MOST.commandsToFix && error.kind === "test" && !gone ? undefined : fixFrom(changes, error);
}

function explainEach(episode: OpenEpisode): Fixes {
  const errors = Object.entries(episode.sighting.errors);
  return Object.fromEntries(errors.map(([signature, error]) => [signature, explain(episode, error)]));
}

function endOf(episode: OpenEpisode, passed: SimpleCommand, event: CommandEvent, root: string): Finding | undefined {
  const { sighting, changes } = episode;
  const { id, command, problem } = sighting;
  const led = episode.lead && covers(passed, episode.lead.command) ? episode.lead.workaround : undefined;
  const workaround = led ?? secondTry(episode, passed, event, root);
  if (workaround) return { kind: "ended", id, ...workaround };
  if (!provesOver(passed, sighting, root)) return undefined;
  const flaky = changes.length === 0 && !episode.gone && mayBeFlaky(sighting) && runName(passed) === runName(command);
  return { kind: "ended", id, flaky, fix: explain(episode, problem), fixes: explainEach(episode) };
}

function endEach(trail: Trail, findEnd: (episode: OpenEpisode) => Finding | undefined): Finding[] {
  const findings: Finding[] = [];
  trail.open = trail.open.filter((episode) => {
    const end = findEnd(episode);
    if (end) findings.push(end);
    return !end;
  });
  return findings;
}

function notePass(trail: Trail, command: SimpleCommand, event: CommandEvent, root: string): Finding[] {
  const passed = condense(command, root);
  return endEach(trail, (episode) => endOf(episode, passed, event, root));
}

/** A refused word, a folder that is no project or a script's missing import is behind any command that gets to run. */
function noteAccepted(trail: Trail, command: RanCommand, event: CommandEvent, root: string): Finding[] {
  return endEach(trail, (episode) => {
    const { id, trigger, problem } = episode.sighting;
    const wasImported =
      problem.kind === "missing-module" && command.outcome === "unknown" && isInterpreter(episode.sighting.command);
    const stopsAtOnce = trigger.role !== "command" || trigger.needs !== undefined || wasImported;
    const workaround = stopsAtOnce && secondTry(episode, condense(command, root), event, root);
    return workaround ? { kind: "ended", id, ...workaround, fix: { ...workaround.fix, unproven: true } } : undefined;
  });
}

/** A compiler or linter that is content prints nothing: that proves no pass, but it shows what ended its errors. */
function noteQuiet(trail: Trail, command: SimpleCommand, root: string): Finding[] {
  const quiet = condense(command, root);
  return trail.open
    .filter(({ sighting, changes }) => changes.length > 0 && provesOver(quiet, sighting, root))
    .map((episode) => {
      episode.gone = true;
      return { kind: "quiet", id: episode.sighting.id, fixes: explainEach(episode) };
    });
}

/** It only sets up the shell for a later command of its line, as part of that command's form. */
function preparesLater(commands: RanCommand[], command: RanCommand): boolean {
  const steps = commands.at(-1)?.preamble ?? [];
  return steps.some((step) => step === command.text || (command.conditional && step.includes(command.text)));
}

function noteFailure(trail: Trail, sighting: Sighting, event: CommandEvent, root: string): Finding {
  const earlier = trail.open.find((episode) => episode.sighting.id === sighting.id);
  const others = trail.open.filter((episode) => episode !== earlier);
  const namesErrors = Object.keys(sighting.errors).length > 0;
  for (const episode of others) {
    const gotFurther = faultsCode(sighting.problem.kind) && !faultsCode(episode.sighting.problem.kind);
    const workaround = gotFurther && secondTry(episode, sighting.command, event, root);
    if (workaround) episode.lead ??= { command: sighting.command, workaround };
    if (checkName(episode.sighting.command) !== checkName(sighting.command) || !namesErrors) continue;
    const remains = Object.keys(episode.sighting.errors).some((signature) => signature in sighting.errors);
    // An error of another kind may only have stopped the check before it reached this one.
    const isComparable = episode.sighting.problem.kind === sighting.problem.kind;
    if (!remains && isComparable && episode.changes.length > 0) episode.gone = true;
  }
  trail.open = [...others, { sighting, agent: event.agent, age: 0, changes: [] }].slice(-MOST.open);
  const attempt = earlier && !earlier.gone ? fixFrom(earlier.changes, sighting.problem) : undefined;
  const flaky = mayBeFlaky(sighting) && trail.passing.includes(runName(sighting.command));
  return { kind: "failed", sighting, attempt, flaky };
}

/** Moves a session's trail on by one command line, in place, and returns what that proved. */
export function followRun(
  trail: Trail,
  event: CommandEvent,
  run: Run,
  sighting: Sighting | undefined,
  root: string,
): Finding[] {
  const findings: Finding[] = [];
  for (const episode of trail.open) if (episode.agent === event.agent) episode.age++;
  for (const command of run.commands) {
    const passed = command.outcome === "passed";
    if (!passed && trail.open.length > 0 && wasAccepted(command, event, run)) {
      findings.push(...noteAccepted(trail, command, event, root));
      if (command.outcome === "unknown" && wasQuiet(command, event, run))
        findings.push(...noteQuiet(trail, command, root));
    }
    if (command === run.culprit) {
      if (sighting) findings.push(noteFailure(trail, sighting, event, root));
      // A fixer fails when it leaves something for a person to mend, but it has mended the rest.
      const change = changeBy(command, root);
      if (change?.kind === "fixer" && !run.blame) noteChange(trail, change);
      if (!run.hidden) break;
      continue;
    }
    if (passed && trail.open.length > 0) findings.push(...notePass(trail, command, event, root));
    const change = trail.open.length + trail.passing.length > 0 && changeBy(command, root);
    if (change && !preparesLater(run.commands, command)) noteChange(trail, change);
    if (passed && !event.escalated && purposeOf(command) === "test") {
      trail.passing = [...trail.passing, runName(condense(command, root))].slice(-MOST.passing);
    }
  }
  return findings;
}

/** Whether the session's next commands may show the working form of one that failed. */
export function awaitsSecondTry({ open }: Trail): boolean {
  return open.some(({ age, lead }) => age <= SECOND_TRY.blamed || lead !== undefined);
}
