import type { StoredRecord } from "../memory/record.ts";
import type { Store } from "../memory/store.ts";
import { failureIdOf, fixOf, lapseOfRecord } from "./records.ts";
import { withCurrentFix } from "./remedy.ts";
import { findFailure } from "./tables.ts";
import { describeFix } from "./wording.ts";

export interface FailureFacts {
  status: "open" | "resolved";
  occurrences: number;
  fix: string | null;
  /** Why the fix that its text gives no longer holds. */
  lapse?: string;
}

/** How the failure behind a record stands. Of one that this clone has not seen, only what the record says. */
export function failureFacts(store: Store, record: StoredRecord): FailureFacts {
  const failure = findFailure(store, failureIdOf(record));
  const lapse = lapseOfRecord(store, record)?.reason;
  const written = (!lapse && fixOf(record)) || null;
  if (!failure)
    return {
      status: written && record.basis === "observed" ? "resolved" : "open",
      occurrences: 1,
      fix: written,
      lapse,
    };
  const { status, occurrences, fix } = withCurrentFix(store, failure);
  return { status, occurrences, fix: fix ? describeFix(fix) : written, lapse };
}
