import type { StoredRecord } from "../memory/record.ts";
import { selectRecords } from "../memory/records.ts";
import type { Store } from "../memory/store.ts";
import { readSteps } from "../work/session-lookup.ts";

/** The user said again what a record already held. */
export interface Repeat {
  id: string;
  session: string;
  at: string;
  /** The agent had been told the record earlier in that session. */
  wasTold: boolean;
}

export function repeatsOf(store: Store, { id, quotes = [] }: StoredRecord): Repeat[] {
  return quotes.slice(1).map(({ session, at }) => ({
    id,
    session,
    at,
    wasTold: readSteps(store, session).some(
      ({ event }) => event.kind === "told" && event.at < at && event.ids.includes(id),
    ),
  }));
}

/** The records that the user has said more than once. */
export function repeatedRecords(store: Store): StoredRecord[] {
  return [...selectRecords(store, "json_array_length(json, '$.quotes') > 1")];
}
