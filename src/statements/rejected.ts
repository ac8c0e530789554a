// A rejected suggestion stays in the archive, so that it is known when it comes again in other words.
import { setArchived } from "../memory/archive.ts";
import { setLocalKeys } from "../memory/curate.ts";
import type { MemoryRecord, StoredRecord } from "../memory/record.ts";
import { recordsByKeys } from "../memory/records.ts";
import type { Store } from "../memory/store.ts";
import { ALIKE, likeness } from "../text/likeness.ts";

const REJECTED = "rejected";

export function reject(store: Store, { id }: StoredRecord): void {
  setLocalKeys(store, id, { review: REJECTED });
  setArchived(store, id, true);
}

export function rejectedRecords(store: Store): StoredRecord[] {
  return [...recordsByKeys(store, ["suggested"])].filter(
    ({ archived, extra }) => archived && extra.review === REJECTED,
  );
}

/** `target` is the record that the proposer takes it to repeat. */
export function wasRejected(store: Store, draft: MemoryRecord, target?: string): boolean {
  const wordingsOf = ({ text, quotes = [] }: MemoryRecord): string[] => [text, ...quotes.map((quote) => quote.text)];
  return rejectedRecords(store).some(
    (rejected) =>
      rejected.id === target ||
      wordingsOf(rejected).some((theirs) =>
        wordingsOf(draft).some((ours) => likeness(ours, theirs) >= ALIKE.sameWords),
      ),
  );
}
