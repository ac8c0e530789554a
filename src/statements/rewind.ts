import { rmSync } from "node:fs";
import { join } from "node:path";
import type { RewindEvent } from "../journal/event.ts";
import { isTakenBack } from "../journal/rewind.ts";
import { setLocalKeys } from "../memory/curate.ts";
import { indexFile, removeDerived } from "../memory/record-index.ts";
import { filesOf, recordsByKeys } from "../memory/records.ts";
import type { Store } from "../memory/store.ts";

/**
 * Undoes what was kept of the turns that the user took back. A record that they have
 * pinned or shared stays, and so does one that they also said elsewhere.
 */
export function takeBackTurns(store: Store, session: string, rewind: RewindEvent): void {
  for (const { id, quotes = [], pinned, shared } of [...recordsByKeys(store, [`said-in:${session}`])]) {
    const left = quotes.filter((quote) => quote.session !== session || !isTakenBack(quote, rewind));
    if (left.length === quotes.length || pinned || shared) continue;
    if (left.length > 0) {
      setLocalKeys(store, id, { quotes: left });
      continue;
    }
    removeDerived(store, id);
    for (const { place, file } of filesOf(store, id)) {
      rmSync(join(place.folder, file), { force: true });
      indexFile(store, place, file);
    }
  }
}
