import { oneLine } from "../project/text.ts";
import { anchorProblem } from "./anchors.ts";
import { claimsOf } from "./claims.ts";
import type { State, StoredRecord } from "./record.ts";
import { recordsByKeys, twinIds } from "./records.ts";
import type { Store } from "./store.ts";

export interface Standing {
  state: State;
  /** Why it is not current. */
  reason?: string;
}

const MOST_RIVALS = 8;

function isFromLibrary(record: StoredRecord): boolean {
  return record.origin.startsWith("library:");
}

/** The record that replaced this one, or an earlier twin of it. `asOf` ignores what was written after that instant. */
export function successorOf(store: Store, record: StoredRecord, asOf?: string): StoredRecord | undefined {
  const keys = twinIds(store, record).map((id) => `supersedes:${id}`);
  return [...recordsByKeys(store, keys)].find((other) => {
    const created = other.created ?? "";
    // Saying a thing again after its twin was replaced is a new change of mind.
    const isAimedAtIt =
      other.supersedes.includes(record.id) || (other.twinKey !== record.twinKey && created >= (record.created ?? ""));
    const mayReplace = !isFromLibrary(other) || other.origin === record.origin;
    return other.id !== record.id && isAimedAtIt && mayReplace && (!asOf || created <= asOf);
  });
}

/** A record in force that says otherwise, or that replaced the same record on another branch. */
function rivalOf(store: Store, record: StoredRecord): StoredRecord | undefined {
  const claims = claimsOf(record);
  if (claims.length === 0) return undefined;
  const keys = [
    ...claims.map((claim) => `claim:${claim.subject}`),
    ...record.supersedes.map((id) => `supersedes:${id}`),
  ];
  const disagrees = (other: StoredRecord): boolean =>
    other.supersedes.some((id) => record.supersedes.includes(id)) ||
    claimsOf(other).some((theirs) =>
      claims.some((ours) => ours.subject === theirs.subject && ours.stance !== theirs.stance),
    );
  // A library ranks below the project, so it casts no doubt on the project's own records.
  const ranksAsHigh = (other: StoredRecord): boolean => !isFromLibrary(other) || isFromLibrary(record);
  return [...recordsByKeys(store, keys, MOST_RIVALS, record.twinKey)].find(
    (other) => !other.archived && ranksAsHigh(other) && disagrees(other) && !successorOf(store, other),
  );
}

/** Whether a record still holds. */
export function standingOf(store: Store, record: StoredRecord): Standing {
  if (record.archived) return { state: "archived" };
  const successor = successorOf(store, record);
  if (successor) return { state: "superseded", reason: `${successor.id} replaced it` };
  const rival = rivalOf(store, record);
  if (rival) return { state: "contradicted", reason: `${rival.id} says "${oneLine(rival.text, 80)}"` };
  const reason = anchorProblem(store, record);
  return reason ? { state: "stale", reason } : { state: "current" };
}

/** False once a record was replaced or set aside. A stale or contradicted one is still shown, with its flag. */
export function isInForce({ state }: Standing): boolean {
  return state !== "superseded" && state !== "archived";
}
