import type { CommandEvent } from "../../journal/event.ts";
import { checkName, covers, isStricter, purposeOf } from "../checks.ts";
import { type RanCommand, type Run, wasAccepted } from "../outcome.ts";
import { isInterpreter } from "../programs.ts";
import type { SimpleCommand } from "../shell/command.ts";
import { isSameError } from "../signature.ts";
import { faultsCode, type Problem } from "../toolchains/problem.ts";
import { hasTrigger } from "../triggers.ts";
import { diagnosticsOf, hasLeft, isSameRun, listsAllErrors, singlesOut } from "./diagnostics.ts";
import { type Change, changeBy, type Fix, fixFrom } from "./fix.ts";
import { condense, type Sighting, wasQuiet } from "./sighting.ts";
import { type Moment, noteChange, type OpenEpisode, type Trail } from "./trail.ts";
import { findWorkaround, type Reach, type Workaround } from "./workaround.ts";

/** The fix of each of a failure's errors, by signature: a formatter and an edit may each have ended one. */
export type Fixes = Record<string, Fix | undefined>;

export type Finding =
  | { kind: "failed"; sighting: Sighting; attempt?: Fix; made?: Moment; flaky: boolean }
  // Its errors are gone, though a pipe hides whether its check passes.
  | { kind: "quiet"; id: string; fixes: Fixes }
  | {
      kind: "ended";
      id: string;
      fix?: Fix;
      fixes?: Fixes;
      /** The step that made the fix, if it is not this one. */
      made?: Moment;
      /** Present when it was worked around, and so still stands. */
      unless?: string[];
      reach?: Reach;
      flaky?: boolean;
    };

const MOST = { open: 24, passing: 8, commandsToFix: 12 };

/** How many commands later another command can still be taken for a second try at a failed one. */
const SECOND_TRY = { blamed: 8, unblamed: 5 };

function mayBeFlaky({ command, problem }: Sighting): boolean {
  return purposeOf(command) === "test" && /^(?:test|timeout|summary|exception|other)$/.test(problem.kind);
}

/** Whether a pass is sure to have run the very test that failed. A wider run may be set up to leave it out. */
function repeatsTest(passed: SimpleCommand, sighting: Sighting): boolean {
  return mayBeFlaky(sighting) && (isSameRun(passed, sighting.command) || singlesOut(passed, sighting));
}

/** Whether a pass is of the same check. A wider run says nothing of a blamed word that it does not have. */
export function provesOver(
  passed: SimpleCommand,
  { command, trigger }: Pick<Sighting, "command" | "trigger">,
  root: string,
): boolean {
  return (
    (covers(passed, command) || isStricter(passed, command)) &&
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

/** The last of the changes that are part of a fix. */
function momentOf(fix: Fix | undefined, { changes }: OpenEpisode): Moment | undefined {
  const last = changes.findLast((change) =>
    change.kind === "edit"
      ? fix?.kind === "edit" && change.paths.some((path) => fix.paths.includes(path))
      : fix?.kind === "setup" && "command" in change && fix.steps.includes(change.command),
  );
  return last && { step: last.step, at: last.at };
}

/** The end of a failure whose own check no longer shows it. What changed in between is its fix. */
function endByChanges(episode: OpenEpisode, ran: SimpleCommand, { escalated }: CommandEvent): Finding {
  const { sighting, changes, gone } = episode;
  const flaky = changes.length === 0 && !gone && !escalated === !sighting.escalated && repeatsTest(ran, sighting);
  const fix = explain(episode, sighting.problem);
  return { kind: "ended", id: sighting.id, flaky, fix, fixes: explainEach(episode), made: momentOf(fix, episode) };
}

function endOf(episode: OpenEpisode, passed: SimpleCommand, event: CommandEvent, root: string): Finding | undefined {
  const { sighting } = episode;
  const led = episode.lead && covers(passed, episode.lead.command) ? episode.lead.workaround : undefined;
  const workaround = led ?? secondTry(episode, passed, event, root);
  if (workaround) return { kind: "ended", id: sighting.id, ...workaround };
  const isOver = provesOver(passed, sighting, root) || singlesOut(passed, sighting);
  return isOver ? endByChanges(episode, passed, event) : undefined;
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

/** What a failed run shows of an earlier failure that it does not repeat. */
function noteAbsence(episode: OpenEpisode, sighting: Sighting, event: CommandEvent, root: string): void {
  const { problem, command, errors } = episode.sighting;
  const gotFurther = faultsCode(sighting.problem.kind) && !faultsCode(problem.kind);
  const workaround = gotFurther && secondTry(episode, sighting.command, event, root);
  if (workaround) episode.lead ??= { command: sighting.command, workaround };
  const now = Object.values(sighting.errors);
  if (checkName(command) !== checkName(sighting.command) || episode.changes.length === 0) return;
  const remains = Object.values(errors).some((error) => now.some((other) => isSameError(error, other)));
  // An error of another kind may only have stopped the check before it reached this one.
  if (!remains && now.some(({ kind }) => kind === problem.kind)) episode.gone = true;
}

/** What was changed since an error was last seen, unless that was for another error, which it ended. */
function attemptAt(earlier: OpenEpisode | undefined, { errors }: Sighting): Fix | undefined {
  if (!earlier || earlier.gone || !earlier.neighbours.every((signature) => signature in errors)) return undefined;
  return fixFrom(earlier.changes, earlier.sighting.problem);
}

function noteFailure(trail: Trail, sighting: Sighting, event: CommandEvent, run: Run, root: string): Finding[] {
  const isOver = (episode: OpenEpisode): boolean =>
    isSameRun(sighting.command, episode.sighting.command) &&
    !event.escalated === !episode.sighting.escalated &&
    hasLeft(episode.sighting, episode.neighbours, sighting) &&
    listsAllErrors(event, run);
  const ends = endEach(trail, (episode) =>
    isOver(episode) ? endByChanges(episode, sighting.command, event) : undefined,
  );

  const diagnostics = diagnosticsOf(sighting, trail.edited);
  const failed = diagnostics.map((one): Finding => {
    const earlier = trail.open.find((episode) => episode.sighting.id === one.id);
    const attempt = attemptAt(earlier, sighting);
    const flaky = trail.passing.some((passed) => repeatsTest(passed, one));
    return { kind: "failed", sighting: one, attempt, made: earlier && momentOf(attempt, earlier), flaky };
  });
  // What came before this run did not fix an error that it still shows, whether or not that is still followed.
  const isShown = ({ sighting: { id, problem, command } }: OpenEpisode): boolean =>
    diagnostics.some((one) => one.id === id) ||
    (faultsCode(problem.kind) &&
      checkName(command) === checkName(sighting.command) &&
      Object.values(sighting.errors).some((error) => isSameError(error, problem)));
  const others = trail.open.filter((episode) => !isShown(episode));
  for (const episode of others) noteAbsence(episode, sighting, event, root);
  const neighbours = Object.keys(sighting.errors);
  const opened = diagnostics.map((one) => ({ sighting: one, neighbours, agent: event.agent, age: 0, changes: [] }));
  trail.open = [...others, ...opened].slice(-MOST.open);
  return [...ends, ...failed];
}

/** Moves a session's trail on by one command line, in place, and returns what that proved. */
export function followRun(
  trail: Trail,
  step: number,
  event: CommandEvent,
  run: Run,
  sighting: Sighting | undefined,
  root: string,
): Finding[] {
  const findings: Finding[] = [];
  const moment = { step, at: event.at };
  for (const episode of trail.open) if (episode.agent === event.agent) episode.age++;
  for (const command of run.commands) {
    const passed = command.outcome === "passed";
    if (!passed && trail.open.length > 0 && wasAccepted(command, event, run)) {
      findings.push(...noteAccepted(trail, command, event, root));
      if (command.outcome === "unknown" && wasQuiet(command, event, run))
        findings.push(...noteQuiet(trail, command, root));
    }
    if (command === run.culprit) {
      if (sighting) findings.push(...noteFailure(trail, sighting, event, run, root));
      // A fixer fails when it leaves something for a person to mend, but it has mended the rest.
      const change = changeBy(command, root);
      if (change?.kind === "fixer" && !run.blame) noteChange(trail, change, moment);
      if (!run.hidden) break;
      continue;
    }
    if (passed && trail.open.length > 0) findings.push(...notePass(trail, command, event, root));
    const change = trail.open.length + trail.passing.length > 0 && changeBy(command, root);
    if (change && !preparesLater(run.commands, command)) noteChange(trail, change, moment);
    if (passed && !event.escalated && purposeOf(command) === "test") {
      trail.passing = [...trail.passing, condense(command, root)].slice(-MOST.passing);
    }
  }
  return findings;
}

/** Whether the session's next commands may show the working form of one that failed. */
export function awaitsSecondTry({ open }: Trail): boolean {
  return open.some(({ age, lead }) => age <= SECOND_TRY.blamed || lead !== undefined);
}
