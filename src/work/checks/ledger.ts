import type { TreeEvent } from "../../journal/event.ts";
import type { Claim } from "../words/claims.ts";
import { includes } from "./check.ts";
import { awaitsSnapshot, bearsOut, type CheckRun, goesAgainst } from "./runs.ts";

// One session's runs, the latest of each check, and what later events do to them.

export const MOST_RUNS = 16;
const PROSE = /\.(?:md|rst|adoc)$|(?:^|\/)(?:LICENSE|NOTICE|README|CHANGELOG)(?:\.txt)?$/i;

export function isProse(path: string): boolean {
  return PROSE.test(path);
}

/** Whether a run leaves an earlier one with nothing to say. */
export function replaces(run: CheckRun, earlier: CheckRun): boolean {
  return run.outcome === "passed" ? includes(run, earlier) : run.key === earlier.key;
}

export function withRun(runs: readonly CheckRun[], run: CheckRun): CheckRun[] {
  const isLater = (other: CheckRun): boolean => (other.order - run.order || Number(other.at > run.at)) > 0;
  if (runs.some((other) => other.key === run.key && isLater(other))) return [...runs];
  return [...runs.filter((other) => isLater(other) || !replaces(run, other)), run].slice(-MOST_RUNS);
}

/** A changelog entry written after the tests leaves the tree unverified, but does not make "the tests pass" untrue. */
export function outdateRuns(runs: readonly CheckRun[], edited: readonly string[], at: string): void {
  for (const run of runs) {
    if (!edited.every(isProse)) run.outdated = true;
    else if (!run.outdated) run.proseEditedAt = at;
  }
}

/** Ties each new pass to the snapshot, provided that nothing has changed since it began. */
export function tieRuns(runs: readonly CheckRun[], { snapshot, changed, lastChangeAt }: TreeEvent): void {
  for (const run of runs) {
    if (!awaitsSnapshot(run)) {
      if (run.outcome === "passed" && !changed.every(isProse)) run.outdated = true;
    } else if (snapshot && lastChangeAt !== undefined && lastChangeAt <= run.beganAt) {
      run.code = snapshot;
    } else {
      run.code = "unknown";
      run.outdated ||= lastChangeAt !== undefined && lastChangeAt > (run.proseEditedAt ?? run.at);
      if (lastChangeAt !== undefined && lastChangeAt <= run.at) run.doubt ??= "a file changed while its command ran";
    }
  }
}

/** Whether a run since the last edit bears a claim out, with no failure after it. */
export function isSupported(runs: readonly CheckRun[], claim: Claim): boolean {
  const fresh = runs.filter((run) => !run.outdated);
  const lastPass = fresh.findLastIndex((run) => run.outcome === "passed" && bearsOut(run, claim));
  return lastPass >= 0 && !fresh.slice(lastPass).some((run) => run.outcome === "failed" && goesAgainst(run, claim));
}
