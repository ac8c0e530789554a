import type { TreeSnapshot } from "../../journal/event.ts";
import { precedesLoss } from "../../journal/order.ts";
import type { Store } from "../../memory/store.ts";
import type { Deadline } from "../../project/deadline.ts";
import { oneLine } from "../../project/text.ts";
import { gitFault, ignoredAmong, seesInto } from "../beyond-snapshot.ts";
import { branchAtWork, branchLeftAfter } from "../branches.ts";
import { findSession } from "../sessions.ts";
import { changedPaths, changedStamps } from "../tree.ts";
import type { Claim } from "../words/claims.ts";
import { type Check, includes } from "./check.ts";
import { editedAfter } from "./edits.ts";
import { projectCheck, recentRuns, type SeenRun, validationFor } from "./history.ts";
import { isProse, replaces } from "./ledger.ts";
import { isPartOf, mayOverlap } from "./parts.ts";
import { bearsOut, goesAgainst, STATUS_HIDDEN } from "./runs.ts";
import { stepsOf } from "./scripts.ts";
import { isWholeRun } from "./summaries.ts";
import { unseenChanges } from "./unseen.ts";

/** The tree as it is now, and the time that is left for comparing it. */
export interface TreeNow {
  snapshot?: TreeSnapshot;
  deadline: Deadline;
  /** The index has not read every journal, so it may not know the latest run. */
  isBehind?: boolean;
}

export function isUncommitted({ snapshot }: TreeNow, path: string): boolean {
  return snapshot !== undefined && Object.hasOwn(snapshot.dirty, path);
}

/** What the latest run of a check says about the code as it is now. When that is unknown, `doubt` says why. */
export interface Validation extends SeenRun {
  state: "verified" | "stale" | "failing" | "unknown";
  /** What has changed since it passed, where that is known. */
  changed: string[];
}

/** Each commit to compare with costs a start of git. */
const MOST_COMMITS_COMPARED = 2;

/** A failure has no snapshot to compare. It goes along to a branch that stands on the same commit, and to no other. */
function ranOnOtherBranch(store: Store, { at, session }: SeenRun, now: TreeSnapshot | undefined): boolean {
  const left = branchLeftAfter(store.project, at);
  if (left === undefined || left === branchAtWork(store.project)) return false;
  return findSession(store, session)?.progress.snapshot?.head !== now?.head;
}

type Standing = Pick<Validation, "state" | "changed" | "doubt">;

function unknown(doubt: string): Standing {
  return { state: "unknown", changed: [], doubt };
}

/** What is left to doubt of a pass on this very code, given the runs that came after it. */
function lastDoubt(store: Store, run: SeenRun, tree: TreeNow, later: readonly Validation[]): string | undefined {
  const { project } = store;
  if (tree.isBehind) return "later runs are still being indexed";
  if (precedesLoss(project, run.order)) return "a later step could not be recorded";
  const failed = later.find((other) => other.state === "failing" && mayOverlap(run, other));
  // Parts that stand side by side say nothing of each other.
  if (failed && (!run.narrow || includes(run, failed) || includes(failed, run))) {
    return `\`${oneLine(failed.command, 60)}\` has failed since`;
  }
  if (run.summary && !isWholeRun(project, run, run.summary)) return STATUS_HIDDEN;
  if (run.key.includes("--if-present") && !stepsOf(project, run)) return "`--if-present` passes without the script";
  return seesInto(project, run.folder, tree.deadline) ? undefined : `${run.folder} is not a folder of this code`;
}

/** The standing of each check that ran lately in this working tree, newest first. */
export function validations(store: Store, tree: TreeNow): Validation[] {
  const { project } = store;
  const { snapshot, deadline } = tree;
  const compared = new Map<string, string[] | undefined>();
  let commitsLeft = MOST_COMMITS_COMPARED;
  const changesSince = (code: TreeSnapshot): string[] | undefined => {
    const key = JSON.stringify(code);
    if (snapshot && !compared.has(key) && (code.head === snapshot.head || commitsLeft-- > 0)) {
      compared.set(key, changedPaths(project, code, snapshot, deadline)?.concat(changedStamps(code, snapshot)));
    }
    return compared.get(key);
  };
  let fault: string | undefined;
  const notCompared = (): Standing => {
    fault ??= (!snapshot && gitFault(project)) || "the code that it ran on could not be compared with this";
    return unknown(oneLine(fault, 100));
  };
  const ignoredEditsAfter = ({ order }: SeenRun): string[] | undefined => {
    const edited = editedAfter(store, order).filter((path) => !isProse(path));
    return ignoredAmong(project, edited, deadline);
  };

  const runs = recentRuns(store);
  const unseenChangeAfter = unseenChanges(project, runs, snapshot, deadline);
  const found: Validation[] = [];
  const standingOf = (run: SeenRun): Standing => {
    if (run.outcome === "failed") return { state: "failing", changed: [] };
    const listed = typeof run.code === "object" ? changesSince(run.code) : undefined;
    const changed = listed?.length === 0 ? ignoredEditsAfter(run) : listed;
    if (changed ? changed.length > 0 : run.outdated) return { state: "stale", changed: changed ?? [] };
    if (!changed) return run.doubt ? unknown(run.doubt) : notCompared();
    const doubt = run.doubt ?? lastDoubt(store, run, tree, found) ?? unseenChangeAfter(run);
    return doubt ? unknown(doubt) : { state: "verified", changed };
  };
  for (const run of runs) {
    if (found.some((later) => replaces(later, run))) continue;
    const isMended = (later: Validation): boolean => later.state === "verified" && isPartOf(project, run, later);
    if (run.outcome === "failed" && (ranOnOtherBranch(store, run, snapshot) || found.some(isMended))) continue;
    found.push({ ...run, ...standingOf(run) });
  }
  return found;
}

/** The latest run that speaks for a check. Any whole run of its kind in its folder will do. */
export function latestOf(check: Check, known: readonly Validation[]): Validation | undefined {
  return known.find(
    (run) => includes(run, check) || (!run.narrow && run.kind === check.kind && run.folder === check.folder),
  );
}

export function couldNotTell({ command, doubt }: Validation): string {
  return `could not tell whether \`${oneLine(command, 80)}\` passes: ${doubt}`;
}

export interface Doubt {
  verdict: "unproven" | "contradicted";
  quote: string;
  /** The check that would settle it. */
  command?: string;
  /** "\"All tests pass\" was claimed; `npm test` failed". */
  text: string;
}

/** What is wrong with a claim, given the runs; undefined when one of them bears it out. */
function doubtOn(store: Store, claim: Claim, known: readonly Validation[]): Doubt | undefined {
  const deciding = known.find((run) => (run.state === "failing" ? goesAgainst(run, claim) : bearsOut(run, claim)));
  if (deciding?.state === "verified") return undefined;
  const { quote } = claim;
  const said = `"${quote}" was claimed`;
  const name = ({ command }: Check): string => `\`${oneLine(command, 80)}\``;
  if (deciding?.state === "failing" && !deciding.outdated) {
    return { verdict: "contradicted", quote, command: deciding.command, text: `${said}; ${name(deciding)} failed` };
  }
  const wanted = deciding ?? (claim.kind === "check" ? validationFor(store, []) : projectCheck(store, claim.kind));
  if (!wanted) return { verdict: "unproven", quote, text: `${said}; no such check was seen to pass` };
  if (!deciding && latestOf(wanted, known)?.state === "verified") return undefined;
  const why = deciding ? "has not run since the last edit" : "was not seen to pass on this code";
  const text = deciding?.state === "unknown" ? couldNotTell(deciding) : `${name(wanted)} ${why}`;
  return { verdict: "unproven", quote, command: wanted.command, text: `${said}; ${text}` };
}

/** One doubt for each sentence that claims too much, a contradiction before a lack of proof. */
export function doubtsOn(store: Store, claims: readonly Claim[], known: readonly Validation[]): Doubt[] {
  return [...new Set(claims.map(({ quote }) => quote))].flatMap((quote) => {
    const doubts = claims.flatMap((claim) => (claim.quote === quote && doubtOn(store, claim, known)) || []);
    return doubts.find(({ verdict }) => verdict === "contradicted") ?? doubts[0] ?? [];
  });
}
