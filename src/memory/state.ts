import { anchorProblem } from "./anchors.ts";
import type { State, StoredRecord } from "./record.ts";
import { recordsByKeys } from "./records.ts";
import type { Store } from "./store.ts";

export interface Standing {
  state: State;
  /** Why it is not current. */
  reason?: string;
}

/** Whether a record still holds. */
export function standingOf(store: Store, record: StoredRecord): Standing {
  if (record.archived) return { state: "archived" };
  const [successor] = recordsByKeys(store, [`supersedes:${record.id}`]);
  if (successor) return { state: "superseded", reason: `superseded by ${successor.id}` };
  const reason = record.paths.map((anchor) => anchorProblem(store, anchor)).find(Boolean);
  return reason ? { state: "stale", reason } : { state: "current" };
}

/** False once a record was replaced or set aside. A stale or contradicted one is still shown, with its flag. */
export function isInForce({ state }: Standing): boolean {
  return state !== "superseded" && state !== "archived";
}
