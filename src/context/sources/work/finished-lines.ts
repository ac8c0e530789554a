// Work that is over gets one line, and not for long.
import type { Store } from "../../../memory/store.ts";
import { DAY_MS } from "../../../project/dates.ts";
import { isTrunk } from "../../../work/branches.ts";
import type { TreeNow } from "../../../work/checks/validation.ts";
import { editedIn, goalOf, hasUncommitted, type Thread } from "../../../work/threads.ts";
import type { Candidate } from "../../candidate.ts";
import { render } from "../../render.ts";
import { nameOf, workLine } from "./thread-lines.ts";

/** Long enough for a weekend. */
const DAYS_TOLD_ON_TRUNK = 3;
const MAX_EARLIER = 2;

export function isFinished(thread: Thread, tree: TreeNow): boolean {
  const { open, task, handoff, episodes } = thread;
  if (open || task?.status === "paused" || hasUncommitted(thread, tree) || episodes.at(-1)?.asked) return false;
  // What someone wrote down for a successor is told in full.
  const notes = handoff && [handoff.discarded, handoff.risks, handoff.questions, handoff.gaps, handoff.passed].flat();
  // Without git, nothing shows whether edits have been committed.
  const isInDoubt = !tree.snapshot?.head && editedIn(thread).length > 0 && !episodes.at(-1)?.committed;
  return !notes?.length && !isInDoubt;
}

/** An imported session is told however old it is, unless it was seen to commit: a transcript shows no tree. */
export function hasGone(store: Store, { handoff, episodes, lastAt }: Thread): boolean {
  const last = episodes.at(-1);
  if (handoff || !last || !isTrunk(last.branch) || (last.origin === "imported" && !last.committed)) return false;
  return store.now().getTime() - Date.parse(lastAt) > DAYS_TOLD_ON_TRUNK * DAY_MS;
}

/** A branch is made for one thing, so the largest of the work before it says what that is. */
export function earlierOnBranch(thread: Thread, all: readonly Thread[]): string | undefined {
  const branchOf = ({ episodes }: Thread): string | undefined => episodes.at(-1)?.branch;
  if (isTrunk(branchOf(thread))) return undefined;
  const names = all
    .filter((one) => one !== thread && !one.open && branchOf(one) === branchOf(thread) && goalOf(one))
    .sort((a, b) => editedIn(b).length - editedIn(a).length)
    .map((one) => nameOf(one, 120));
  return names.slice(0, MAX_EARLIER).join("; ") || undefined;
}

export function finishedLine(thread: Thread, all: readonly Thread[], check?: Candidate): Candidate {
  const earlier = earlierOnBranch(thread, all);
  const more = [earlier && `before that on this branch: ${earlier}`, check && render(check)];
  return {
    ...workLine(
      thread,
      "Last work",
      more.flatMap((text) => text || []),
    ),
    kind: "work",
  };
}
