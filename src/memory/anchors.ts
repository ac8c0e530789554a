import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import picomatch from "picomatch/posix.js";
import type { Project } from "../project/project.ts";
import { fingerprint } from "../project/text.ts";
import type { Anchor, StoredRecord } from "./record.ts";
import { anchorBase } from "./record-index.ts";
import { recordsByKeys } from "./records.ts";
import type { Store } from "./store.ts";

const MAX_HASHED_BYTES = 2 * 1024 * 1024;

/** Line ends are left out of the hash, so a Windows checkout agrees with every other. */
export function contentHash(project: Project, path: string): string | undefined {
  const file = join(project.root, path);
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size > MAX_HASHED_BYTES) return undefined;
  return fingerprint(readFileSync(file, "latin1").replaceAll("\r\n", "\n"));
}

/** An anchor to a path's present content. */
export function anchorTo(project: Project, path: string): Anchor {
  const hash = contentHash(project, path);
  return hash ? { path, hash } : { path };
}

/** Whether a path is the anchor's file, lies in its folder or matches its glob. */
export function covers(anchor: string, path: string): boolean {
  if (anchor === "." || anchor === path || path.startsWith(`${anchor}/`)) return true;
  return anchorBase(anchor) !== anchor && picomatch(anchor, { dot: true, basename: !anchor.includes("/") })(path);
}

/** Why a record no longer rests on what it did; undefined while it does. */
export function anchorProblem(store: Store, anchor: Anchor): string | undefined {
  if (!existsSync(join(store.project.root, anchorBase(anchor.path)))) return `${anchor.path} is gone`;
  return anchor.hash && anchor.hash !== contentHash(store.project, anchor.path)
    ? `${anchor.path} has changed`
    : undefined;
}

/** Records anchored to a path, to a folder above it, or to a glob that matches it. */
export function recordsAt(store: Store, path: string): StoredRecord[] {
  const segments = path.split("/");
  const bases = [".", ...segments.map((_, index) => segments.slice(0, index + 1).join("/"))];
  const records = [
    ...recordsByKeys(
      store,
      bases.map((base) => `path:${base}`),
    ),
  ];
  return records.filter((record) => record.paths.some((anchor) => covers(anchor.path, path)));
}
