// What a hook does for learning: it queues sessions and starts the learner. No model is called from here.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { noteTrouble } from "../journal/troubles.ts";
import type { Digester, Store } from "../memory/store.ts";
import { startWorker } from "../project/background.ts";
import { DAY_MS } from "../project/dates.ts";
import { readText, writeText } from "../project/files.ts";
import { isLocked } from "../project/lock.ts";
import { localFolder, type Project } from "../project/project.ts";
import { selectSessions } from "../work/sessions.ts";
import { skillOutcomes } from "./gate/in-use.ts";
import { enqueue, FAILURES_TO_WARN, queued, readFailures } from "./queue.ts";
import { isAutomatic, readsOnlyBadSessions } from "./settings.ts";
import { skillCache } from "./skills/catalog.ts";

export const learningDigesters: Digester[] = [skillCache, skillOutcomes];

/** Held by whatever is learning in this repository. */
export const LEARNER_LOCK = "learner";

/** A killed session sends no event, so silence is its only sign. If it wakes after all, its lesson is revised. */
const DEAD_AFTER_MS = 20 * 60_000;
const MOST_FOUND_DEAD = 20;
const PAUSE_AFTER_FAILURES_MS = 3_600_000;

function startLearner(project: Project): void {
  const failures = readFailures(project);
  const isPaused =
    failures &&
    failures.count >= FAILURES_TO_WARN &&
    Date.now() - Date.parse(failures.lastAt) < PAUSE_AFTER_FAILURES_MS;
  if (!isPaused && !isLocked(project, LEARNER_LOCK) && queued(project).length > 0) startWorker(project, "learner");
}

/** Faulty learning settings must not cost the agent its brief. */
function whenAutomatic<T>({ project }: Store, work: () => T): T | undefined {
  try {
    if (project.writableDir !== project.localDir || !isAutomatic(project)) return undefined;
    return work();
  } catch (error) {
    noteTrouble(project, "learning", error);
    return undefined;
  }
}

/** Called when a session has ended. */
export function sessionOver(store: Store, key: string): void {
  whenAutomatic(store, () => {
    enqueue(store.project, key);
    startLearner(store.project);
  });
}

/** Called when a session starts: queues those that fell silent without an end, each once. */
export function queueDeadSessions(store: Store): void {
  whenAutomatic(store, () => {
    const mark = join(localFolder(store.project, "learning"), "silent-until");
    const ago = (milliseconds: number): string => new Date(store.now().getTime() - milliseconds).toISOString();
    const span = [readText(mark) ?? ago(DAY_MS), ago(DEAD_AFTER_MS)] as const;
    const where = "last_at > ? and last_at <= ? and session ->> 'origin' = 'live' and not (progress ->> 'ended')";
    for (const { key } of selectSessions(store, where, [...span], MOST_FOUND_DEAD)) enqueue(store.project, key);
    writeText(mark, span[1]);
    startLearner(store.project);
  });
}

/** A line, shown once, for the person who agreed only to bad sessions being read. They may never run a command. */
export function readerOffer(store: Store): string | undefined {
  const mark = join(store.project.localDir, "learning", "reader-offered");
  if (!store.config.notices || existsSync(mark)) return undefined;
  return whenAutomatic(store, () => {
    if (!readsOnlyBadSessions(store.project)) return undefined;
    writeText(mark, "");
    return "Carryover can keep what you say, if your model may read every session (to see the terms: carryover init)";
  });
}
