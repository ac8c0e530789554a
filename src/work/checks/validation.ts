import type { TreeSnapshot } from "../../journal/event.ts";
import type { Store } from "../../memory/store.ts";
import type { Deadline } from "../../project/deadline.ts";
import { oneLine } from "../../project/text.ts";
import { branchAtWork, branchLeftAfter } from "../branches.ts";
import { findSession } from "../sessions.ts";
import { changedPaths } from "../tree.ts";
import type { Claim } from "../words/claims.ts";
import { type Check, includes } from "./check.ts";
import { projectCheck, recentRuns, type SeenRun, validationFor } from "./history.ts";
import { bearsOut, goesAgainst } from "./runs.ts";

/** The tree as it is now, and the time that is left for comparing it. */
export interface TreeNow {
  snapshot?: TreeSnapshot;
  deadline: Deadline;
}

export function isUncommitted({ snapshot }: TreeNow, path: string): boolean {
  return snapshot !== undefined && Object.hasOwn(snapshot.dirty, path);
}

/** What the latest run of a check says about the code as it is now. */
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

/** The standing of each check that ran lately in this working tree, newest first. */
export function validations(store: Store, { snapshot, deadline }: TreeNow): Validation[] {
  const compared = new Map<string, string[] | undefined>();
  let commitsLeft = MOST_COMMITS_COMPARED;
  const changesSince = (code: TreeSnapshot): string[] | undefined => {
    const key = JSON.stringify(code);
    if (snapshot && !compared.has(key) && (code.head === snapshot.head || commitsLeft-- > 0)) {
      compared.set(key, changedPaths(store.project, code, snapshot, deadline));
    }
    return compared.get(key);
  };

  const found: Validation[] = [];
  for (const run of recentRuns(store)) {
    if (found.some((later) => (later.outcome === "passed" ? includes(later, run) : later.key === run.key))) continue;
    if (run.outcome === "failed" && ranOnOtherBranch(store, run, snapshot)) continue;
    const changed = typeof run.code === "object" ? changesSince(run.code) : undefined;
    const isStale = changed ? changed.length > 0 : run.outdated;
    // A part that has failed since casts doubt on the whole.
    const isDoubted = found.some((later) => later.outcome === "failed" && includes(run, later));
    const ofPass = isStale ? "stale" : changed && !isDoubted ? "verified" : "unknown";
    found.push({ ...run, state: run.outcome === "failed" ? "failing" : ofPass, changed: changed ?? [] });
  }
  return found;
}

/** Whether a check is known to pass on this code. Any whole run of its kind in its folder will do. */
export function isVerified(check: Check, known: readonly Validation[]): boolean {
  const standsFor = (run: Check): boolean =>
    includes(run, check) || (!run.narrow && run.kind === check.kind && run.folder === check.folder);
  return known.find(standsFor)?.state === "verified";
}

export interface Doubt {
  verdict: "unproven" | "contradicted";
  quote: string;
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
    return { verdict: "contradicted", quote, text: `${said}; ${name(deciding)} failed` };
  }
  const wanted = deciding ?? (claim.kind === "check" ? validationFor(store, []) : projectCheck(store, claim.kind));
  if (!wanted) return { verdict: "unproven", quote, text: `${said}; no such check was seen to pass` };
  if (!deciding && isVerified(wanted, known)) return undefined;
  const why =
    deciding && deciding.state !== "unknown" ? "has not run since the last edit" : "was not seen to pass on this code";
  return { verdict: "unproven", quote, text: `${said}; ${name(wanted)} ${why}` };
}

/** One doubt for each sentence that claims too much, a contradiction before a lack of proof. */
export function doubtsOn(store: Store, claims: readonly Claim[], known: readonly Validation[]): Doubt[] {
  return [...new Set(claims.map(({ quote }) => quote))].flatMap((quote) => {
    const doubts = claims.flatMap((claim) => (claim.quote === quote && doubtOn(store, claim, known)) || []);
    return doubts.find(({ verdict }) => verdict === "contradicted") ?? doubts[0] ?? [];
  });
}
