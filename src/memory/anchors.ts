import { existsSync } from "node:fs";
import { join } from "node:path";
import picomatch from "picomatch/posix.js";
import type { Project } from "../project/project.ts";
import { contentHash } from "./content-hash.ts";
import { movedFrom, movedTo } from "./moves.ts";
import type { Anchor, StoredRecord } from "./record.ts";
import { anchorBase } from "./record-index.ts";
import { recordsByKeys } from "./records.ts";
import type { Store } from "./store.ts";

/** The hash of a path that did not exist when the record was written, so that its absence is no news. */
const ABSENT = "absent";

const MOST_RECORDS_AT_A_PATH = 200;

/** An anchor to a path's present content. */
export function anchorTo(project: Project, path: string): Anchor {
  const hash = existsSync(join(project.root, anchorBase(path))) ? contentHash(project, path) : ABSENT;
  return hash ? { path, hash } : { path };
}

/** Whether a path is the anchor's file, lies in its folder or matches its glob. */
export function covers(anchor: string, path: string): boolean {
  if (anchor === "." || anchor === path || path.startsWith(`${anchor}/`)) return true;
  return anchorBase(anchor) !== anchor && picomatch(anchor, { dot: true, basename: !anchor.includes("/") })(path);
}

/** An anchor's path after any rename. */
export function presentPath(store: Store, { path }: Anchor): string {
  const base = anchorBase(path);
  const target = movedTo(store, base);
  return target ? target + path.slice(base.length) : path;
}

/** Why a record no longer rests on what it did; undefined while it does. */
export function anchorProblem(
  store: Store,
  record: StoredRecord,
): { reason: string; fileDeleted?: boolean } | undefined {
  // A rule or a decision about a file holds whatever the file says.
  const restsOnContent = !["constraint", "preference", "decision"].includes(record.kind);
  for (const anchor of record.paths.filter(({ hash }) => hash !== ABSENT)) {
    const path = presentPath(store, anchor);
    if (!existsSync(join(store.project.root, anchorBase(path)))) {
      // A hook may run out of time before git has answered.
      const isSure = !store.project.gitDir || movedTo(store, anchorBase(anchor.path)) === null;
      return { reason: `${path} ${isSure ? "is gone" : "is gone or has moved"}`, fileDeleted: isSure };
    }
    if (restsOnContent && anchor.hash && anchor.hash !== contentHash(store.project, path)) {
      return { reason: `${path} has changed` };
    }
  }
  return undefined;
}

/** Records anchored to a path, to a folder above it, or to a glob that matches it. */
export function recordsAt(store: Store, path: string): StoredRecord[] {
  const segments = path.split("/");
  const bases = [".", ...segments.map((_, index) => segments.slice(0, index + 1).join("/"))];
  const keys = [...bases, ...movedFrom(store, bases)].map((base) => `path:${base}`);
  const records = [...recordsByKeys(store, keys, MOST_RECORDS_AT_A_PATH)];
  return records.filter((record) => record.paths.some((anchor) => covers(presentPath(store, anchor), path)));
}
