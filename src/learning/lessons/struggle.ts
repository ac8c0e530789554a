import { type Setback, setbacksOf } from "../setbacks.ts";
import { type EventOf, eventsOf, type Trajectory, userWordsOf, verdictOf } from "../trajectory.ts";

/** How a session went wrong. */
export interface Struggle {
  /** Why it is worth a lesson, the strongest reason first. Empty for a session that went well. */
  reasons: ("failed verifier" | "correction" | "open failure" | "trap" | "long detour")[];
  setbacks: Setback[];
  corrections: EventOf<"prompt" | "feedback">[];
}

/** A check that failed this often before it passed took a long detour. Fewer is the ordinary rhythm of coding. */
const DETOUR_FAILURES = 3;

export function isDetour({ resolvedAt, failures }: Setback): boolean {
  return resolvedAt !== undefined && failures >= DETOUR_FAILURES;
}

/** A correction comes in the first words. Further on, a "don't" is part of a new request. */
const OPENING_CHARACTERS = 160;
const OBJECTION =
  /^(?:no[,.!]|nope\b|wrong\b|stop\b|wait[,.!]|actually,|don'?t\b|do not\b|never\b)|\b(?:that'?s|that is|this is) (?:wrong|incorrect|not (?:right|what|how))|\bI (?:said|told you|asked (?:you|for))\b|\byou (?:forgot|missed|broke|should(?:n'?t| not)? have|should(?:n'?t| not)|did(?:n'?t| not))\b|\bwhy did you\b|\bwe (?:don'?t|do not|never|always) \w+|\b(?:use|run) \S+(?: \S+){0,3},? (?:not|instead of) /i;

/** The user's objections to something that the agent had done. */
function correctionsOf(trajectory: Trajectory): Struggle["corrections"] {
  const firstAct = eventsOf(trajectory, "command", "edit", "message", "turn-end")[0]?.step ?? Number.POSITIVE_INFINITY;
  return userWordsOf(trajectory).filter(({ kind, step, text }) => {
    const opening = text.trim().slice(0, OPENING_CHARACTERS).replaceAll("’", "'");
    return kind === "feedback" || (step > firstAct && OBJECTION.test(opening));
  });
}

export function struggleOf(trajectory: Trajectory): Struggle {
  const setbacks = setbacksOf(trajectory);
  const corrections = correctionsOf(trajectory);
  const verdict = verdictOf(trajectory);
  const found = {
    "failed verifier": verdict === "failed",
    correction: corrections.length > 0,
    "open failure": verdict !== "passed" && setbacks.some((setback) => setback.isOpen),
    trap: setbacks.some((setback) => setback.isTrap),
    "long detour": setbacks.some(isDetour),
  };
  const reasons = (Object.keys(found) as Struggle["reasons"]).filter((reason) => found[reason]);
  return { reasons, setbacks, corrections };
}

/** Whether a run is known to have failed. With no verifier, that is a check that never passed again. */
export function hasFailed(trajectory: Trajectory): boolean {
  const verdict = verdictOf(trajectory);
  return verdict ? verdict === "failed" : struggleOf(trajectory).reasons.includes("open failure");
}
