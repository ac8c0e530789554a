import { existsSync } from "node:fs";
import { join } from "node:path";
import { anchorProblem, anchorTo, presentPath } from "./anchors.ts";
import type { StoredRecord } from "./record.ts";
import { anchorBase } from "./record-index.ts";
import type { Store } from "./store.ts";

interface Outdated {
  path: string;
  was: string;
  now: string;
}

/** The anchors that make a record stale because their files have changed. A file that is gone cannot be vouched for. */
export function outdatedAnchors(store: Store, record: StoredRecord): Outdated[] {
  return record.paths.flatMap((anchor) => {
    const path = presentPath(store, anchor);
    const exists = existsSync(join(store.project.root, anchorBase(path)));
    if (!exists || !anchorProblem(store, { ...record, paths: [anchor] })) return [];
    const now = anchorTo(store.project, path).hash;
    return anchor.hash && now ? { path: anchor.path, was: anchor.hash, now } : [];
  });
}

/** A record's file, resting on the code as it is now. */
export function withPresentHashes(store: Store, record: StoredRecord, source: string): string {
  return outdatedAnchors(store, record).reduce((text, { path, was, now }) => {
    // Two files with the same content have the same hash.
    const start = Math.max(0, text.indexOf(path));
    return text.slice(0, start) + text.slice(start).replace(was, now);
  }, source);
}
