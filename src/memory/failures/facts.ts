import type { StoredRecord } from "../record.ts";
import type { Store } from "../store.ts";

export interface FailureFacts {
  status: "open" | "resolved";
  occurrences: number;
  fix: string | null;
}

export function failureFacts(_store: Store, _record: StoredRecord): FailureFacts {
  return { status: "open", occurrences: 1, fix: null };
}
