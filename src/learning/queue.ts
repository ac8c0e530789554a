import { rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { listFolder, readText, writeText } from "../project/files.ts";
import { parseObject } from "../project/json.ts";
import { localFolder, type Project } from "../project/project.ts";

/** After this many failures in a row, the brief says so and the learner starts less often. */
export const FAILURES_TO_WARN = 3;

/** The learner's failures since it last succeeded. */
export interface Failures {
  count: number;
  lastAt: string;
  message: string;
}

const queueFolder = (project: Project): string => join(project.localDir, "learning", "queue");
const failuresFile = (project: Project): string => join(project.localDir, "learning", "failures.json");

/** One file a session, so that writers never meet. It holds the transcript's path, or nothing for a journal. */
export function enqueue(project: Project, key: string, transcript = ""): void {
  writeFileSync(join(localFolder(project, "learning", "queue"), key), transcript);
}

export function dequeue(project: Project, key: string): void {
  rmSync(join(queueFolder(project), key), { force: true });
}

/** Oldest first. Queueing a session again moves it to the back, so one that always fails blocks no other. */
export function queued(project: Project): { key: string; transcript?: string }[] {
  const file = (key: string): string => join(queueFolder(project), key);
  return listFolder(queueFolder(project))
    .map((key) => ({ key, at: statSync(file(key), { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
    .sort((a, b) => a.at - b.at)
    .map(({ key }) => ({ key, transcript: readText(file(key)) || undefined }));
}

export function readFailures(project: Project): Failures | undefined {
  return parseObject(readText(failuresFile(project)) ?? "") as Failures | undefined;
}

export function noteFailure(project: Project, message: string): void {
  const count = (readFailures(project)?.count ?? 0) + 1;
  localFolder(project, "learning");
  writeText(failuresFile(project), JSON.stringify({ count, lastAt: new Date().toISOString(), message }));
}

export function clearFailures(project: Project): void {
  rmSync(failuresFile(project), { force: true });
}
