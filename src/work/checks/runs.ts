import type { Outcome, Run } from "../../evidence/outcome.ts";
import { headOf, isPassive } from "../../evidence/programs.ts";
import type { SimpleCommand } from "../../evidence/shell/command.ts";
import type { CommandEvent, TreeSnapshot } from "../../journal/event.ts";
import type { Claim } from "../words/claims.ts";
import { type Check, checkOf } from "./check.ts";

/** One run of a check. */
export interface CheckRun extends Check {
  outcome: Outcome;
  at: string;
  /** The session went on to change the code. */
  outdated?: boolean;
  /** When the session last edited only prose after it. */
  proseEditedAt?: string;
  /** How many tests a narrow run says have passed. */
  counts?: string[];
  /** The code that it passed on; `unknown` once that can no longer be established, and absent until it is tried. */
  code?: TreeSnapshot | "unknown";
}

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

/** The checks in a command line. In `git stash && npm test && git stash pop`, the pass is of code that is gone. */
export function runsIn({ commands, blame }: Run, { at, output }: CommandEvent): CheckRun[] {
  return commands.flatMap((command, index) => {
    const { outcome } = command;
    // A command that is itself at fault, for a missing script or an unknown flag, never got to check anything.
    const hasRun = outcome === "passed" || (outcome === "failed" && blame?.command !== command);
    const check = hasRun && checkOf(command);
    if (!check) return [];
    const run: CheckRun = { ...check, outcome, at, counts: check.narrow ? countsIn(output) : undefined };
    const isOutdated = outcome === "passed" && commands.slice(index + 1).some(mayChangeCode);
    return isOutdated ? { ...run, outdated: true, code: "unknown" } : run;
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
