// Learns from the sessions that hooks have queued, then exits.
import { noteTrouble } from "../journal/troubles.ts";
import { drainQueue } from "../learning/learn.ts";
import { queued } from "../learning/queue.ts";
import { isAutomatic } from "../learning/settings.ts";
import { LEARNER_LOCK } from "../learning/triggers.ts";
import { isLocked } from "../project/lock.ts";
import { locateProject } from "../project/project.ts";
import { catchUp, withStore } from "./open.ts";

/** A session that ends while we work starts no learner of its own, so we look again. Not for ever, though. */
const ROUNDS = 3;

const project = locateProject(process.cwd());
const hasWork = (): boolean => isAutomatic(project) && queued(project).length > 0 && !isLocked(project, LEARNER_LOCK);
try {
  for (let round = 0; round < ROUNDS && hasWork(); round++) {
    const { failure } = await withStore(project.root, async (store) => {
      const result = await drainQueue(store);
      // The next brief needs the reader's accounts, and a hook has little time to catch up.
      catchUp(store);
      return result;
    });
    if (failure) break;
  }
} catch (error) {
  // Losing the lock to another learner is no trouble.
  if (!isLocked(project, LEARNER_LOCK)) noteTrouble(project, "learning", error);
}
