import { type Outcome, outcomeOf } from "../evidence/outcome.ts";
import type { CommandEvent, Event, TreeEvent, TreeSnapshot } from "../journal/event.ts";
import { isAbsolutePath } from "../project/paths.ts";
import { oneLine } from "../project/text.ts";

/** The latest run of one check. */
export interface CheckRun {
  command: string;
  outcome: Outcome;
  at: string;
  /** The code that it passed on; `unknown` once that can no longer be established, and absent until it is tried. */
  code?: TreeSnapshot | "unknown";
}

/** Where a session stands. It is folded from the journal, so an agent that is killed still leaves one. */
export interface Progress {
  goal?: string;
  branch?: string;
  startedAt: string;
  lastAt: string;
  ended: boolean;
  commands: number;
  edited: string[];
  checks: CheckRun[];
  closingWords?: string;
  snapshot?: TreeSnapshot;
  /** The session has run or edited something since its last snapshot. */
  actedSinceSnapshot: boolean;
  committedSinceSnapshot: boolean;
  /** Commands whose result the host may still report. */
  unsettled: CommandEvent[];
}

const MOST = { edited: 200, checks: 12, unsettled: 10 };

export function emptyProgress(at: string): Progress {
  const flags = { ended: false, actedSinceSnapshot: false, committedSinceSnapshot: false };
  return { startedAt: at, lastAt: at, commands: 0, edited: [], checks: [], unsettled: [], ...flags };
}

export function awaitsSnapshot(run: CheckRun): boolean {
  return run.outcome === "passed" && run.code === undefined;
}

function noteEdits(progress: Progress, paths: string[]): void {
  const inside = paths.filter((path) => !isAbsolutePath(path));
  progress.edited = [...new Set([...progress.edited, ...inside])].slice(-MOST.edited);
}

function noteCommand(progress: Progress, event: CommandEvent): void {
  const earlier = progress.unsettled.filter((call) => call.callId !== event.callId);
  if (earlier.length === progress.unsettled.length) progress.commands++;
  const isOpen = event.status === "unknown" && event.callId;
  progress.unsettled = isOpen ? [...earlier, { ...event, output: "" }].slice(-MOST.unsettled) : earlier;
  progress.actedSinceSnapshot = true;
  progress.committedSinceSnapshot ||= /\bgit\b.{0,80}\bcommit\b/.test(event.command);

  if (!/\b(?:test|lint|check|build)\b/.test(event.command)) return;
  const others = progress.checks.filter((run) => run.command !== event.command);
  progress.checks = [...others, { command: event.command, outcome: outcomeOf(event), at: event.at }].slice(
    -MOST.checks,
  );
}

function noteTree(progress: Progress, event: TreeEvent): void {
  noteEdits(progress, event.changed);
  for (const run of progress.checks.filter(awaitsSnapshot)) {
    const unchanged = event.lastChangeAt !== undefined && event.lastChangeAt <= run.at;
    run.code = (unchanged && event.snapshot) || "unknown";
  }
  progress.branch = event.branch;
  progress.snapshot = event.snapshot;
  progress.actedSinceSnapshot = false;
  progress.committedSinceSnapshot = false;
}

/** Moves a session's progress on by one event, in place. */
export function advance(progress: Progress, event: Event): void {
  switch (event.kind) {
    case "start":
      progress.branch = event.branch ?? progress.branch;
      break;
    case "prompt":
      progress.goal ??= oneLine(event.text);
      break;
    case "command":
      noteCommand(progress, event);
      break;
    case "edit":
      noteEdits(progress, event.paths);
      progress.actedSinceSnapshot = true;
      break;
    case "turn-end":
      progress.closingWords = event.text ? oneLine(event.text, 400) : progress.closingWords;
      break;
    case "tree":
      noteTree(progress, event);
      return;
    case "told":
    case "probe":
      return;
  }
  progress.ended = event.kind === "end";
  if (event.at > progress.lastAt) progress.lastAt = event.at;
}
