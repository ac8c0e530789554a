import { CarryoverError } from "../project/errors.ts";
import { tryLock } from "../project/lock.ts";
import type { Project } from "../project/project.ts";
import { requireWritable } from "../project/project.ts";
import { LEARNER_LOCK } from "./triggers.ts";

/** Runs `work` as the only learner of a repository or memory folder. */
export async function exclusively<T>(project: Project, work: () => Promise<T>): Promise<T> {
  requireWritable(project);
  const release = tryLock(project, LEARNER_LOCK);
  if (!release) throw new CarryoverError("REFUSED", "Another learner is at work here. Try again when it has finished.");
  try {
    return await work();
  } finally {
    release();
  }
}
