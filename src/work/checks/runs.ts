import type { Outcome, Run } from "../../evidence/outcome.ts";
import { headOf, isPassive } from "../../evidence/programs.ts";
import type { SimpleCommand } from "../../evidence/shell/command.ts";
import type { TreeSnapshot } from "../../journal/event.ts";
import type { Claim } from "../words/claims.ts";
import { type Check, checkOf } from "./check.ts";

/** One run of a check. */
export interface CheckRun extends Check {
  outcome: Outcome;
  at: string;
  /** The session went on to change the code. */
  outdated?: boolean;
  /** The code that it passed on; `unknown` once that can no longer be established, and absent until it is tried. */
  code?: TreeSnapshot | "unknown";
}

/** Whether a command may change the content of the tree. */
export function mayChangeCode(command: SimpleCommand): boolean {
  if (command.writes.some((file) => !/^\/(?:dev|tmp)\//.test(file))) return true;
  const onlyRecords = /^(?:git (?:add|commit|push|diff|branch|tag)$|carryover\b)/.test(headOf(command));
  return !onlyRecords && !isPassive(command) && !checkOf(command);
}

/** The checks in a command line. In `git stash && npm test && git stash pop`, the pass is of code that is gone. */
export function runsIn({ commands }: Run, at: string): CheckRun[] {
  return commands.flatMap((command, index) => {
    const { outcome } = command;
    const check = (outcome === "passed" || outcome === "failed") && checkOf(command);
    if (!check) return [];
    const outdated = outcome === "passed" && commands.slice(index + 1).some(mayChangeCode);
    return { ...check, outcome, at, ...(outdated && { outdated, code: "unknown" as const }) };
  });
}

export function awaitsSnapshot(run: CheckRun): boolean {
  return run.outcome === "passed" && run.code === undefined;
}

/** Whether a check is the sort that a claim speaks of, and wide enough to bear it out. */
export function bearsOut({ kind, narrow }: Check, claim: Claim): boolean {
  if (claim.kind === "test") return kind === "test" && !(claim.whole && narrow);
  return (
    kind === claim.kind || kind === "check" || (claim.kind !== "lint" && (kind === "build" || kind === "typecheck"))
  );
}
