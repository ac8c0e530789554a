import type { CommandEvent } from "../journal/event.ts";
import { hashOf } from "../project/text.ts";
import type { Run } from "./outcome.ts";

/** Runs that another thread has judged already, by `lendingKey`. */
export type LentRuns = Map<number, Run>;

let lent: LentRuns | undefined;

/** Covers all that a judgement rests on. */
export function lendingKey({ command, cwd, shell, status, exitCode, output }: CommandEvent, root?: string): number {
  return hashOf([root, cwd, shell, status, exitCode, command, output].join("\0"));
}

export function lentRun(event: CommandEvent, root?: string): Run | undefined {
  return lent?.size ? lent.get(lendingKey(event, root)) : undefined;
}

/** Does `work`, in which these runs are not judged again. */
export function withLentRuns(runs: LentRuns, work: () => void): void {
  lent = runs;
  try {
    work();
  } finally {
    lent = undefined;
  }
}
