// Work that is over gets one line, and not for long.
import type { Store } from "../../../memory/store.ts";
import { DAY_MS } from "../../../project/dates.ts";
import { isTrunk } from "../../../work/branches.ts";
import type { TreeNow } from "../../../work/checks/validation.ts";
import { hasMovedOn } from "../../../work/episodes.ts";
import { editedIn, goalOf, hasUncommitted, latestFirst, type Thread } from "../../../work/threads.ts";
import { isNamedByPrompt, mainEpisode } from "../../../work/titles.ts";
import type { Candidate, Listener } from "../../candidate.ts";
import { render } from "../../render.ts";
import { idOf, nameOf, workLine } from "./thread-lines.ts";

/** On a trunk the next session is mostly about something else, and a prompt that is not brings the work back. */
const HOURS_ON_TRUNK = { least: 1, most: 12 };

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
export function hasGone(store: Store, { handoff, episodes, lastAt }: Thread, listener?: Listener): boolean {
  const last = episodes.at(-1);
  if (handoff || !last || !isTrunk(last.branch) || (last.origin === "imported" && !last.committed)) return false;
  // A person who asks is told of the last work however old it is.
  if (!listener) return false;
  const hours = (store.now().getTime() - Date.parse(lastAt)) / (DAY_MS / 24);
  return hours > HOURS_ON_TRUNK.most || (hours > HOURS_ON_TRUNK.least && hasMovedOn(store, last));
}

/** A branch is made for one thing, so the finished work before it says what that is. */
function earlierOnBranch(thread: Thread, all: readonly Thread[]): Thread[] {
  const branchOf = ({ episodes }: Thread): string | undefined => episodes.at(-1)?.branch;
  if (isTrunk(branchOf(thread))) return [];
  return all.filter((one) => one !== thread && !one.open && branchOf(one) === branchOf(thread) && goalOf(one));
}

/** A late request on a branch, such as "fix the conflict", is only a step of that branch's work. */
export function finishedLines(thread: Thread, all: readonly Thread[], check?: Candidate): Candidate[] {
  const line = (work: Thread, more: string[]): Candidate => ({
    ...workLine(work, "Last work", check ? [...more, render(check)] : more),
    kind: "work",
  });
  if (thread.task || thread.handoff || !isNamedByPrompt(thread.episodes)) return [line(thread, [])];
  const episodes = [thread, ...earlierOnBranch(thread, all)].flatMap((one) => one.episodes);
  const whole = { ...thread, episodes: episodes.sort(latestFirst).reverse() };
  if (nameOf(whole) === nameOf(thread)) return [line(whole, [])];
  const id = idOf({ ...whole, episodes: [mainEpisode(whole.episodes) ?? []].flat() });
  return [{ ...line(whole, [`last asked: ${nameOf(thread, 120)}`]), id }];
}
