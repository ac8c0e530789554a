import type { Basis } from "../memory/record.ts";
import { DAY_MS } from "../project/dates.ts";
import type { Candidate } from "./candidate.ts";
import { KINDS_OF_LINE } from "./kinds.ts";

const POINTS_OF_BASIS: Record<Basis, number> = { user: 6, observed: 5, claimed: 2, inferred: 0 };
const POINTS = { pinned: 95, anyMatch: 65, fullMatch: 25, stale: -25, borrowed: -40, results: 4, age: -4 };

/** At this age, a candidate has lost half of the points that age can take. */
const HALF_AGE_DAYS = 30;

const MAX_LEADING_TEAM_LINES = 5;

export type Ranked<T extends Candidate> = T & { priority: number };

/** Among matches, the strength of the match decides, and the kind only breaks a near tie. */
function startingPoints({ kind, match }: Candidate): number {
  const { worth } = KINDS_OF_LINE[kind];
  return match === undefined ? worth : POINTS.anyMatch + POINTS.fullMatch * match + worth / 20;
}

function priorityOf(candidate: Candidate, newestMs: number): number {
  const { basis, state, at, results, pinned, borrowed, match } = candidate;
  const ageDays = (newestMs - Date.parse(at ?? "")) / DAY_MS || 0;
  const timesToPoints = (times = 0): number => Math.min(POINTS.results, Math.log2(1 + times));
  const points =
    startingPoints(candidate) +
    POINTS_OF_BASIS[basis] +
    (POINTS.age * ageDays) / (ageDays + HALF_AGE_DAYS) +
    timesToPoints(results?.helped) -
    timesToPoints(results?.ignored) +
    (state === "stale" && !KINDS_OF_LINE[candidate.kind].plain ? POINTS.stale : 0) +
    (borrowed ? POINTS.borrowed * (match === undefined ? 1 : 0.25) : 0);
  return pinned ? Math.max(points, POINTS.pinned) : points;
}

function isUsersRule({ kind, basis, pinned, state, fromTeam, borrowed }: Candidate): boolean {
  const isRule = basis === "user" && (kind === "constraint" || kind === "preference");
  return (pinned || isRule) && !fromTeam && !borrowed && state !== "stale";
}

/**
 * The one ranking, best first; earlier candidates win a tie. Age is counted from the newest candidate and not from the
 * clock, so the same memory always gives the same order.
 */
export function rank<T extends Candidate>(candidates: readonly T[]): Ranked<T>[] {
  const newestMs = candidates.reduce((newest, { at }) => Math.max(newest, Date.parse(at ?? "") || 0), 0);
  const byPriority = (a: Ranked<T>, b: Ranked<T>): number => b.priority - a.priority;
  const ranked = candidates
    .map((candidate) => ({ ...candidate, priority: priorityOf(candidate, newestMs) }))
    .sort(byPriority);
  // Anyone can commit records, so the team's never take the place of the user's own rules, and few keep a pin's rank.
  const ceiling = (ranked.findLast(isUsersRule)?.priority ?? Number.POSITIVE_INFINITY) - 0.01;
  for (const [place, line] of ranked.filter(({ fromTeam }) => fromTeam).entries()) {
    const leads = place < MAX_LEADING_TEAM_LINES;
    if (!leads) line.priority = priorityOf({ ...line, pinned: false }, newestMs);
    if (!leads || line.match === undefined) line.priority = Math.min(line.priority, ceiling);
  }
  return ranked.sort(byPriority);
}
