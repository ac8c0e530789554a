import type { CommandEvent, Step } from "../../journal/event.ts";
import { isAbsolutePath } from "../../project/paths.ts";
import type { Run } from "../outcome.ts";
import type { SimpleCommand } from "../shell/command.ts";
import { type Change, gistOf } from "./fix.ts";
import type { Sighting } from "./sighting.ts";
import type { Workaround } from "./workaround.ts";

/** A step of a session, and its time. */
export interface Moment {
  step: number;
  at: string;
}

/** A failure that its session has not yet seen end. */
export interface OpenEpisode {
  sighting: Sighting;
  /** The signatures of all the errors in the run that last showed it. */
  neighbours: string[];
  agent?: string;
  /** The commands run since it was last seen. */
  age: number;
  /** What has changed since then. */
  changes: (Change & Moment)[];
  /** Its check has since failed with other errors, so later changes are no part of its fix. */
  gone?: boolean;
  /** Another form of the command has got past it, as far as faults in the code. It is the fix once it passes. */
  lead?: { command: SimpleCommand; workaround: Workaround };
}

/** What one session must remember to link failures to their ends. It is plain data, kept between hook calls. */
export interface Trail {
  open: OpenEpisode[];
  /** The test commands that have passed since anything last changed. */
  passing: SimpleCommand[];
  /** The files that the session edited last. */
  edited: string[];
  /** Calls that were judged from their output before the host reported their status. */
  judged: string[];
}

const MOST = { changes: 40, judged: 10, edited: 10 };

export function emptyTrail(): Trail {
  return { open: [], passing: [], edited: [], judged: [] };
}

export function noteChange(trail: Trail, change: Change, moment: Moment): void {
  trail.passing = [];
  for (const episode of trail.open) {
    const isRerun = change.kind === "step" && change.key === episode.sighting.trigger.key;
    if (episode.gone || isRerun) continue;
    episode.changes.push({ ...change, ...moment });
    // After this much work, nobody could say which part of it was the fix.
    if (episode.changes.length > MOST.changes)
      Object.assign(episode, { changes: [{ kind: "unseen", ...moment }], gone: true });
  }
}

/** Takes note of an event that is not a command. */
export function followEvent(trail: Trail, { number, event }: Step): void {
  const moment = { step: number, at: event.at };
  if (event.kind === "prompt" || (event.kind === "tree" && event.changed.length > 0))
    noteChange(trail, { kind: "unseen" }, moment);
  if (event.kind !== "edit") return;
  const paths = event.paths.filter((path) => !isAbsolutePath(path));
  trail.edited = [...new Set([...paths, ...trail.edited])].slice(0, MOST.edited);
  const diff = trail.open.length > 0 && event.diff ? gistOf(event.diff) : undefined;
  noteChange(trail, paths.length > 0 ? { kind: "edit", paths, diff } : { kind: "unseen" }, moment);
}

/** False for a call that never ran, and for the host's later word on a call whose output had already settled it. */
export function isNews(trail: Trail, { callId, status }: CommandEvent, { outcome }: Run): boolean {
  if (status === "rejected" || status === "not-run") return false;
  const verdict = `${callId} ${outcome}`;
  if (!callId || outcome === "unknown") return true;
  if (trail.judged.includes(verdict)) return false;
  if (status === "unknown") trail.judged = [...trail.judged, verdict].slice(-MOST.judged);
  return true;
}
