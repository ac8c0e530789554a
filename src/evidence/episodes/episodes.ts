import type { Step } from "../../journal/event.ts";
import { readRun } from "../outcome.ts";
import type { Fix } from "./fix.ts";
import { followRun } from "./follow.ts";
import { type Sighting, sightingOf } from "./sighting.ts";
import { emptyTrail, followEvent, isNews } from "./trail.ts";

/** One failure within one session, from its first sighting to its end. */
export interface Episode extends Sighting {
  step: number;
  /** The step that proved it over. */
  endStep?: number;
  /** What was tried and did not help. */
  attempts: Fix[];
  fix?: Fix;
  flaky: boolean;
}

/** The failures of a session on its own, with no store and so no knowledge of other sessions. */
export function episodesOf(steps: readonly Step[], root: string): Episode[] {
  const trail = emptyTrail();
  const episodes: Episode[] = [];
  for (const { number, event } of steps) {
    followEvent(trail, { number, event });
    if (event.kind !== "command") continue;
    const run = readRun(event, root);
    if (!isNews(trail, event, run)) continue;
    for (const finding of followRun(trail, number, event, run, sightingOf(event, run, root), root)) {
      // One run is one setback, however many errors it has.
      if (finding.kind === "quiet" || (finding.kind === "failed" && finding.sighting.beside)) continue;
      const id = finding.kind === "failed" ? finding.sighting.id : finding.id;
      const open = episodes.findLast((episode) => episode.id === id && episode.endStep === undefined);
      if (finding.kind === "ended") {
        if (open)
          Object.assign(open, { endStep: number, fix: finding.fix, flaky: open.flaky || finding.flaky === true });
      } else if (!open) episodes.push({ ...finding.sighting, step: number, attempts: [], flaky: finding.flaky });
      else if (finding.attempt) open.attempts.push(finding.attempt);
    }
  }
  return episodes;
}
