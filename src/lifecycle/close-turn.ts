import { join } from "node:path";
import type { Listener } from "../context/candidate.ts";
import { collectInbox } from "../memory/inbox.ts";
import type { Store } from "../memory/store.ts";
import { startWorker } from "../project/background.ts";
import { type Deadline, deadlineIn } from "../project/deadline.ts";
import { lstatOf } from "../project/files.ts";
import { isLocked, tryLock } from "../project/lock.ts";
import type { Project } from "../project/project.ts";
import { checkpoint } from "../work/checkpoint.ts";
import { findSession } from "../work/sessions.ts";
import { takeSnapshot } from "../work/tree.ts";
import { digestSession, observe, undigestedBytes } from "./digest.ts";

/** Git's index has this size at about 10,000 files. Beyond that, reading the tree takes longer than starting a worker. */
const LARGE_INDEX_BYTES = 1024 * 1024;
const WORKER = { attempts: 3, deadlineMs: 30_000 };

const lockOf = (key: string): string => `checkpoint-${key}`;

function isLarge({ gitDir }: Project): boolean {
  return gitDir !== undefined && (lstatOf(join(gitDir, "index"))?.size ?? 0) > LARGE_INDEX_BYTES;
}

/** Journals what the session did to the tree. In a large one a worker does that, unless sending back needs it now. */
export function closeTurn(store: Store, { key, session }: Listener, deadline: Deadline): void {
  const { project, config } = store;
  collectInbox(project);
  const progress = findSession(store, key)?.progress;
  if (!progress?.actedSinceSnapshot) return;
  if (config.sendBack || !isLarge(project)) {
    observe(store, session, [checkpoint(project, progress, takeSnapshot(project, deadline), deadline)]);
  } else if (!isLocked(project, lockOf(key))) {
    startWorker(project, "checkpoint", key);
  }
}

/** The worker's part. The session may go on meanwhile, and a snapshot from before its last step must not follow that step. */
export function closeTurnLate(store: Store, key: string): void {
  const { project } = store;
  const release = tryLock(project, lockOf(key));
  try {
    for (let attempt = 0; release && attempt < WORKER.attempts; attempt++) {
      digestSession(store, key);
      const found = findSession(store, key);
      if (!found?.progress.actedSinceSnapshot) return;
      const deadline = deadlineIn(WORKER.deadlineMs);
      const event = checkpoint(project, found.progress, takeSnapshot(project, deadline), deadline);
      const hasMoved =
        undigestedBytes(store, key) || findSession(store, key)?.progress.lastAt !== found.progress.lastAt;
      if (!hasMoved) observe(store, found.session, [event]);
    }
  } finally {
    release?.();
  }
}
