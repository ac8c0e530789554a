import { recordsByKeys } from "../memory/records.ts";
import type { Store } from "../memory/store.ts";
import { deadlineIn } from "../project/deadline.ts";
import { containsWords } from "../text/terms.ts";
import { type Constraint, constraintOf, constraintsGivenIn } from "./constraints.ts";
import { handoffOf, PROTECTS } from "./handoffs.ts";
import { readSteps } from "./session-lookup.ts";
import { findSession } from "./sessions.ts";
import { constraintsOf, handedOn, workHere } from "./threads.ts";

const MAX_RECENT = 24;
const GIT_DEADLINE_MS = 300;

/** The latest constraints on any piece of work. */
function recentConstraints(store: Store): Constraint[] {
  return [...recordsByKeys(store, ["holds:work", `trigger:${PROTECTS}`], MAX_RECENT)].flatMap((record) =>
    record.kind === "handoff" ? handedOn(handoffOf(record)) : constraintOf(record),
  );
}

/** Whether a session's next edit may bring constraints with it: with no goal of its own, its files say whose work it is. */
export function mayInheritByEdit(store: Store, sessionKey: string): boolean {
  return recentConstraints(store).length > 0 && !findSession(store, sessionKey)?.progress.episode.goal;
}

/** "Don't commit yet" holds until the user next speaks of a commit, whatever they say. */
function isSpokenOfSince(store: Store, sessionKey: string, { text, record }: Constraint): boolean {
  const step = Number(record?.quotes?.findLast(({ session }) => session === sessionKey)?.step);
  const verb = text.split(" ").at(-1) ?? "";
  return readSteps(store, sessionKey)
    .slice(step)
    .some(({ event }) => event.kind === "prompt" && !event.agent && containsWords(event.text, verb));
}

/** The constraints that a session was given itself. */
export function ownConstraints(store: Store, sessionKey: string, concerns = (_: Constraint) => true): Constraint[] {
  const forNow = constraintsGivenIn(store, [sessionKey], "session").filter(concerns);
  return [
    ...constraintsGivenIn(store, [sessionKey], "work").filter(concerns),
    ...forNow.filter((constraint) => !isSpokenOfSince(store, sessionKey, constraint)),
  ];
}

/** The constraints on a session that `concerns` picks: its own, and those of the work that it carries on. */
export function constraintsInForce(
  store: Store,
  sessionKey: string | undefined,
  concerns: (constraint: Constraint) => boolean,
): Constraint[] {
  const own = sessionKey ? ownConstraints(store, sessionKey, concerns) : [];
  const isOthers = (constraint: Constraint): boolean =>
    concerns(constraint) && !own.some(({ id }) => id === constraint.id);
  // This runs before every tool call, so whose work it is gets worked out only when that can matter.
  if (sessionKey && !recentConstraints(store).some(isOthers)) return own;
  const [thread] = workHere(store, { deadline: deadlineIn(GIT_DEADLINE_MS) }, sessionKey).threads;
  // A person at the command line is taken to speak for the latest session.
  const latest = sessionKey ? undefined : thread?.episodes.at(-1)?.session;
  const inherited = [...(thread ? constraintsOf(store, thread) : []), ...(latest ? ownConstraints(store, latest) : [])];
  return [...inherited.filter(isOthers), ...own];
}
