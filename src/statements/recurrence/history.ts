import type { Step } from "../../journal/event.ts";
import type { Quote } from "../../memory/record.ts";
import type { Store } from "../../memory/store.ts";
import { readSteps } from "../../work/session-lookup.ts";
import { NOT_A_ROUTE, type SessionState, selectSessions } from "../../work/sessions.ts";
import type { Proposal } from "../proposal.ts";
import { type Turn, turnsIn } from "../turns.ts";

/** What came up in fewer sessions than this may be chance. */
export const MIN_SESSIONS = 3;

/** A habit that has not shown in this many sessions has passed. */
const MAX_SESSIONS_READ = 300;

export interface PastSession extends Pick<SessionState, "key" | "session"> {
  steps: Step[];
  turns: Turn[];
}

/** Something that keeps happening, as the record that would spare the user it. */
export interface Recurring extends Pick<Proposal, "text" | "when" | "enforce"> {
  /** The same for as long as it recurs, and the id of its record once there is one. */
  id: string;
  quotes: Quote[];
  sessions: number;
  /** Higher is likelier to be a habit. It is at most `sessions`. */
  weight: number;
  /** What was seen, for a person. */
  why: string;
}

/** Oldest first, and one at a time, since journals are large. */
export function* recentSessions(store: Store): Generator<PastSession> {
  const where = `${NOT_A_ROUTE} and session ->> 'task' is null`;
  for (const { key, session } of selectSessions(store, where, [], MAX_SESSIONS_READ).reverse()) {
    const steps = readSteps(store, key);
    yield { key, session, steps, turns: turnsIn(key, session, steps) };
  }
}

export function quoteOf({ at, session, step }: Turn, text: string): Quote {
  return { text, at, session, step: String(step) };
}

export function countSessions(places: readonly { session: string }[]): number {
  return new Set(places.map(({ session }) => session)).size;
}
