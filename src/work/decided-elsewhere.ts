import type { StoredRecord } from "../memory/record.ts";
import type { Store } from "../memory/store.ts";
import { askGit } from "../project/git.ts";
import { branchAtWork, branchLeftAfter, lineageOf } from "./branches.ts";

/** What is decided on these is meant for every branch. */
const TRUNKS = ["main", "master", "trunk", "develop"];
const GIT_TIMEOUT_MS = 500;

const isCommitted = ({ project }: Store, file: string): boolean =>
  Boolean(askGit(project.root, ["ls-tree", "HEAD", "--", file], { timeoutMs: GIT_TIMEOUT_MS }));

/** The branch on which a decision was taken, if its work has not come to the checked-out one. It may be abandoned. */
export function unmergedBranchOf(store: Store, record: StoredRecord): string | undefined {
  const { kind, origin, scope, created, source, shared, file } = record;
  if (kind !== "decision" || origin !== "here" || scope === "global" || !created) return undefined;
  const { project } = store;
  const current = branchAtWork(project);
  const branch = source?.branch ?? branchLeftAfter(project, created);
  if (!current || !branch || branch === current || TRUNKS.includes(branch)) return undefined;
  const lineage = lineageOf(project, current, () => GIT_TIMEOUT_MS);
  if (lineage.absorbed(branch, created) || lineage.forkedFrom(branch, created)) return undefined;
  // A squash leaves no trace of the branch, but it brings the record's file.
  return shared && file && isCommitted(store, file) ? undefined : branch;
}
