import type { StoredRecord } from "../memory/record.ts";
import type { Store } from "../memory/store.ts";
import { failureIdOf, fixOf } from "./records.ts";
import { findFailure } from "./tables.ts";
import { describeFix } from "./wording.ts";

export interface FailureFacts {
  status: "open" | "resolved";
  occurrences: number;
  fix: string | null;
}

/** How the failure behind a record stands. Of one that this clone has not seen, only what the record says. */
export function failureFacts(store: Store, record: StoredRecord): FailureFacts {
  const failure = findFailure(store, failureIdOf(record));
  const written = fixOf(record) ?? null;
  if (!failure)
    return { status: written && record.basis === "observed" ? "resolved" : "open", occurrences: 1, fix: written };
  const { status, occurrences, fix } = failure;
  return { status, occurrences, fix: fix ? describeFix(fix) : written };
}
