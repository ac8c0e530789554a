import { recordsByTriggers } from "../memory/records.ts";
import type { Store } from "../memory/store.ts";
import { deadlineIn } from "../project/deadline.ts";
import { selectEpisodes } from "./episodes.ts";
import { handoffOf, PROTECTS } from "./handoffs.ts";
import { findSession } from "./sessions.ts";
import { constraintsOf, workHere } from "./threads.ts";
import { type Constraint, withConstraints } from "./words/constraints.ts";

const MOST_RECENT = 5;
const GIT_DEADLINE_MS = 300;

function othersConstraints(store: Store, sessionKey: string | undefined): Constraint[] {
  return [
    ...selectEpisodes(store, "constrained and session is not ?", [sessionKey ?? null], MOST_RECENT).flatMap(
      ({ constraints }) => constraints,
    ),
    ...[...recordsByTriggers(store, [PROTECTS], MOST_RECENT)].map((record) => ({
      text: "",
      paths: handoffOf(record).protected,
    })),
  ];
}

/** Whether a session's next edit may bring constraints with it: with no goal of its own, its files say whose work it is. */
export function mayInheritByEdit(store: Store, sessionKey: string): boolean {
  return othersConstraints(store, sessionKey).length > 0 && !findSession(store, sessionKey)?.progress.episode.goal;
}

/** The constraints on a session that `concerns` picks: its own, and those of the work that it carries on. */
export function constraintsInForce(
  store: Store,
  sessionKey: string | undefined,
  concerns: (constraint: Constraint) => boolean,
): Constraint[] {
  const own = (sessionKey && findSession(store, sessionKey)?.progress.constraints) || [];
  // This runs before every tool call, so whose work it is gets worked out only when that can matter.
  if (!othersConstraints(store, sessionKey).some(concerns)) return own.filter(concerns);
  const [thread] = workHere(store, { deadline: deadlineIn(GIT_DEADLINE_MS) }, sessionKey).threads;
  // "Don't commit" was said to one agent, about one moment.
  const inherited = thread ? constraintsOf(thread).filter(({ git }) => !git || !sessionKey) : [];
  return withConstraints(inherited, own, []).filter(concerns);
}
