import type { Basis } from "../memory/record.ts";
import { oneLine } from "../project/text.ts";
import { filesOfEpisode, openSteps, writtenStepsLeft } from "./episode.ts";
import { isClosed, type Thread } from "./threads.ts";

export interface NextAction {
  text: string;
  basis: Basis;
}

const MOST_STEPS = 4;

function inOrder(steps: readonly string[]): string | undefined {
  const shown = steps.slice(0, MOST_STEPS).map((step) => oneLine(step, 100));
  const rest = steps.length - shown.length;
  return shown.length > 0 ? shown.join("; then ") + (rest > 0 ? ` (and ${rest} more)` : "") : undefined;
}

/** What the task or the handoff says, whichever spoke last. */
function writtenNext({ task, handoff }: Thread): (NextAction & { at: string }) | undefined {
  const handedOn = handoff && (handoff.next ?? inOrder(handoff.steps));
  if (handedOn && (!task || handoff.created >= task.updated || !task.next)) {
    return { text: handedOn, basis: handoff.basis, at: handoff.created };
  }
  return task?.next ? { text: task.next, basis: task.basis, at: task.updated } : undefined;
}

/** What to do next: the agent's own plan or closing words, and what was written down on purpose. */
export function nextAction(thread: Thread): NextAction | undefined {
  if (isClosed(thread)) return undefined;
  const written = writtenNext(thread);
  const last = thread.episodes.at(-1);
  if (!last) return written;
  const planned = inOrder(openSteps(last.plan));
  if (!written) {
    const left = inOrder(last.account?.left ?? []);
    if (left) return { text: left, basis: "inferred" };
    const text = planned ?? last.next ?? last.leftAtCompaction ?? inOrder(writtenStepsLeft(last));
    return text ? { text, basis: "claimed" } : undefined;
  }
  if (planned && planned !== written.text && last.lastAt > written.at) {
    const isSameSession = last.startedAt <= written.at;
    const text = isSameSession
      ? `${written.text}; left in the plan: ${planned}`
      : `${planned}; noted before: ${written.text}`;
    return { text, basis: "claimed" };
  }
  const isOvertaken = last.startedAt > written.at && filesOfEpisode(last).length > 0;
  return isOvertaken ? { ...written, text: `${written.text} (noted before the latest edits)` } : written;
}
