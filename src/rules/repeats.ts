import type { StoredRecord } from "../memory/record.ts";
import { selectRecords, UNREPLACED } from "../memory/records.ts";
import type { Store } from "../memory/store.ts";
import { readSteps } from "../work/session-lookup.ts";

/** The user said again what a record held from an earlier session. */
export interface Repeat {
  id: string;
  session: string;
  at: string;
  /** The agent had been told the record earlier in that session. */
  wasTold: boolean;
}

export function repeatsOf(store: Store, { id, quotes = [] }: StoredRecord): Repeat[] {
  const later = quotes.filter(({ session }) => session !== quotes[0]?.session);
  return later.map(({ session, at, step }) => ({
    id,
    session,
    at,
    wasTold: readSteps(store, session).some(
      ({ event, number }) =>
        event.kind === "told" && (step ? number < Number(step) : event.at < at) && event.ids.includes(id),
    ),
  }));
}

const SAID_TWICE = "json_array_length(json, '$.quotes') > 1";

/** The records that the user has said more than once, less those that were replaced. */
export function repeatedRecords(store: Store): StoredRecord[] {
  return [...selectRecords(store, `${SAID_TWICE} and ${UNREPLACED}`)];
}

export function allRepeats(store: Store): Repeat[] {
  return [...selectRecords(store, SAID_TWICE)].flatMap((record) => repeatsOf(store, record));
}
