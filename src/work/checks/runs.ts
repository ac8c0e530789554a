import type { Outcome, RanCommand, Run } from "../../evidence/outcome.ts";
import { headOf, isPassive } from "../../evidence/programs.ts";
import type { SimpleCommand } from "../../evidence/shell/command.ts";
import { changesFolder } from "../../evidence/shell/parse.ts";
import { readOutput } from "../../evidence/toolchains/read-output.ts";
import type { CommandEvent, TreeSnapshot } from "../../journal/event.ts";
import type { Claim } from "../words/claims.ts";
import { type Check, checkOf } from "./check.ts";
import { skippedIn, summaryOf } from "./summaries.ts";

/** One run of a check. */
export interface CheckRun extends Check {
  outcome: Outcome;
  at: string;
  /** Its place among the runs of all sessions; 0 where the journal gives none. */
  order: number;
  beganAt: string;
  /** Why it proves nothing, whatever the code is now. */
  doubt?: string;
  /** Its exit status was hidden, and it ended with this runner's clean summary. */
  summary?: string;
  skipped?: number;
  /** The session went on to change the code. */
  outdated?: boolean;
  /** When the session last edited only prose after it. */
  proseEditedAt?: string;
  /** How many tests a narrow run says have passed. */
  counts?: string[];
  /** The code that it passed on; `unknown` once that can no longer be established, and absent until it is tried. */
  code?: TreeSnapshot | "unknown";
}

export const STATUS_HIDDEN = "its own exit status was not seen";

/** Whether a command may change the content of the tree. */
function mayChangeCode(command: SimpleCommand): boolean {
  if (command.writes.some((file) => !/^\/(?:dev|tmp)\//.test(file))) return true;
  const onlyRecords = /^(?:git (?:add|commit|push|diff|branch|tag)$|carryover\b)/.test(headOf(command));
  return !onlyRecords && !isPassive(command) && !checkOf(command);
}

/** The numbers of passed tests that a summary gives. */
function countsIn(output: string): string[] {
  const counts = output.slice(-2_000).matchAll(/\b(\d{1,7}) (?:tests? )?pass|\b(?:pass|Ran) (\d{1,7})\b/g);
  return [...counts].map((match) => match[1] ?? match[2] ?? "").slice(-4);
}

/** A `cd` may have been skipped. And some hosts report only where a line ended, from which some moves cannot be traced back. */
function mayHaveRunElsewhere(commands: readonly RanCommand[], index: number, { beganAt }: CommandEvent): boolean {
  return commands.some((move, at) => {
    if (!changesFolder(move)) return false;
    const maySkip =
      move.conditional || move.piped || (move.joint === "&&" && !move.provenByExit && commands[index]?.provenByExit);
    return (at < index && maySkip) || (!beganAt && (at > index || move.args.some((word) => word.startsWith(".."))));
  });
}

/** What the line and its output show of a check that did not fail. */
function proofOf({ commands }: Run, index: number, event: CommandEvent): Pick<CheckRun, "doubt" | "summary"> {
  const { outcome, provenByExit, args } = commands[index] as RanCommand;
  if (outcome === "failed") return { doubt: "it stopped before it checked anything" };
  if (outcome !== "passed") return { doubt: STATUS_HIDDEN };
  if (mayHaveRunElsewhere(commands, index, event)) return { doubt: "the folder that it ran in was not seen" };
  if (args.includes("--passWithNoTests") && /\bno test/i.test(event.output)) return { doubt: "it found no tests" };
  const { problems } = readOutput(event.output);
  if (problems.some(({ failingTests, mayBeNoise }) => failingTests.length > 0 && !mayBeNoise)) {
    return { doubt: "it exited with 0, but its output names a failing test" };
  }
  if (event.status === "ok" && provenByExit) return {};
  const summary = summaryOf(commands, index, event);
  return summary ? { summary } : { doubt: STATUS_HIDDEN };
}

/** The checks in a command line. In `git stash && npm test && git stash pop`, the pass is of code that is gone. */
export function runsIn(result: Run, event: CommandEvent, root?: string): CheckRun[] {
  const { commands, blame, culprit } = result;
  const { at, output, status, order = 0, durationMs = 0 } = event;
  if (status === "rejected" || status === "not-run" || status === "interrupted") return [];
  return commands.flatMap((command, index): CheckRun[] => {
    const check = checkOf(command, root);
    const wasNotReached = culprit && command.joint === "&&" && commands[index - 1] === culprit && !culprit.piped;
    if (!check || wasNotReached) return [];
    const beganAt = event.beganAt ?? new Date(Math.max(0, Date.parse(at) - durationMs) || 0).toISOString();
    const run = { ...check, at, order, beganAt, counts: check.narrow ? countsIn(output) : undefined };
    // A command that is itself at fault, for a missing script or an unknown flag, never got to check anything.
    if (command.outcome === "failed" && blame?.command !== command) return [{ ...run, outcome: "failed" }];
    const proof = proofOf(result, index, event);
    if (command.outcome !== "passed") return [{ ...run, ...proof, outcome: "unknown" }];
    const skipped = (check.kind === "test" && skippedIn(output)) || undefined;
    const pass: CheckRun = { ...run, ...proof, outcome: "passed", skipped };
    return [commands.slice(index + 1).some(mayChangeCode) ? { ...pass, outdated: true, code: "unknown" } : pass];
  });
}

export function awaitsSnapshot(run: CheckRun): boolean {
  return run.outcome === "passed" && run.code === undefined;
}

/** Whether a check is the sort that a claim speaks of, and wide enough to bear it out. */
export function bearsOut({ kind, narrow, counts }: CheckRun, claim: Claim): boolean {
  // "All 12 tests pass" after a run of 12 says no more than that.
  const isAsWide = !claim.whole || !narrow || counts?.includes(claim.count ?? "") === true;
  if (claim.kind === "check") return true;
  if (claim.kind === "test") return kind === "test" && isAsWide;
  return (
    kind === claim.kind || kind === "check" || (claim.kind !== "lint" && (kind === "build" || kind === "typecheck"))
  );
}

/** Whether a failure of this check goes against a claim. "Everything passes" speaks of them all. */
export function goesAgainst({ kind }: CheckRun, claim: Claim): boolean {
  return claim.kind === kind || claim.kind === "check";
}
