import { withStore } from "../lifecycle/open.ts";
import { brokenRecords } from "../memory/records.ts";
import type { Store } from "../memory/store.ts";
import { shortPath } from "../project/paths.ts";

const MOST_NAMED = 5;

/** Opens the store for a command that reads records, naming on standard error the files that it has to skip. */
export function withRecords<T>(work: (store: Store) => T | Promise<T>): Promise<T> {
  return withStore(undefined, (store) => {
    const broken = brokenRecords(store);
    for (const { file, problem } of broken.slice(0, MOST_NAMED))
      console.error(`carryover: skipped ${shortPath(file)}: ${problem}`);
    if (broken.length > MOST_NAMED) console.error("carryover: `carryover status` lists the other skipped files.");
    return work(store);
  });
}
