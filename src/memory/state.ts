import { oneLine } from "../project/text.ts";
import { anchorProblem } from "./anchors.ts";
import { lapseOf } from "./citation.ts";
import { claimsOf } from "./claims.ts";
import type { State, StoredRecord } from "./record.ts";
import { loadRecords, recordsByKeys, twinIds } from "./records.ts";
import type { Store } from "./store.ts";

export interface Standing {
  state: State;
  /** Why it is not current. */
  reason?: string;
  /** It is stale because its file was deleted. */
  fileDeleted?: boolean;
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
    const mayReplace = !other.suggested && (!isFromLibrary(other) || other.origin === record.origin);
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
    (other) => isStanding(store, other) && ranksAsHigh(other) && disagrees(other),
  );
}

/** The other side of a reversal that the user may or may not have meant. */
function doubtOf(store: Store, record: StoredRecord): StoredRecord | undefined {
  const others = [
    ...recordsByKeys(store, [`contradicts:${record.id}`]),
    ...loadRecords(store, record.contradicts ?? []),
  ];
  return others.find((other) => !isFromLibrary(other) && isStanding(store, other));
}

function isStanding(store: Store, record: StoredRecord): boolean {
  return !record.archived && !record.suggested && !successorOf(store, record);
}

/** One query that rules out, for nearly every record, both a successor and a rival. */
function isChallenged(store: Store, { id, twinKey }: StoredRecord): boolean {
  const sql = `select 1 from records twin join record_keys on key = 'supersedes:' || twin.id where twin.twin = ?2
    union all
    select 1 from record_keys where key = 'contradicts:' || ?1
    union all
    select 1 from records own cross join record_keys ours on ours.row = own.row
      cross join record_keys theirs on theirs.key = ours.key cross join records other on other.row = theirs.row
      where own.id = ?1 and (ours.key like 'claim:%' or ours.key like 'supersedes:%') and other.twin != ?2
    limit 1`;
  return store.db.get(sql, id, twinKey) !== undefined;
}

/** Whether a record still holds. */
export function standingOf(store: Store, record: StoredRecord): Standing {
  if (record.archived) return { state: "archived" };
  const lapse = lapseOf(store, record);
  if (lapse) return { state: "archived", reason: lapse };
  const challenged = record.contradicts !== undefined || isChallenged(store, record);
  const successor = challenged && successorOf(store, record);
  if (successor) return { state: "superseded", reason: `${successor.id} replaced it` };
  if (record.suggested) return { state: "suggested" };
  const rival = challenged && (doubtOf(store, record) ?? rivalOf(store, record));
  if (rival) return { state: "contradicted", reason: `${rival.id} says "${oneLine(rival.text, 80)}"` };
  const problem = anchorProblem(store, record);
  return problem ? { state: "stale", ...problem } : { state: "current" };
}

/** False for what is replaced, set aside or only suggested. A stale or contradicted one is still shown, with its flag. */
export function isInForce({ state }: Standing): boolean {
  return state !== "superseded" && state !== "archived" && state !== "suggested";
}
