import { join } from "node:path";
import { newId } from "../memory/save.ts";
import type { Store } from "../memory/store.ts";
import { appendLines, exactText, type FileChange, putFile, requireUntouched } from "../memory/undo.ts";
import { CarryoverError } from "../project/errors.ts";
import { readText } from "../project/files.ts";
import { parseObject } from "../project/json.ts";
import { relativeTo } from "../project/paths.ts";
import { localFolder, type Project, requireWritable } from "../project/project.ts";

interface StoredChange extends Pick<FileChange, "before" | "after"> {
  /** What `path` is relative to, so that a repository can be moved. */
  base: "root" | "localDir";
  path: string;
}

/** One thing that learning, or a person through it, did to files. */
export interface Change {
  id: string;
  at: string;
  /** A skill's name, or what else was changed. */
  subject: string;
  action: "add" | "revise" | "hold" | "approve" | "retire" | "trust" | "undo";
  reason?: string;
  /** The id of the change that it took back. */
  undoes?: string;
  /** The ids of other changes that were made as part of it. */
  includes?: string[];
  files: StoredChange[];
}

/** A store, or a folder of memory that stands in for one. */
export type Target = Pick<Store, "project" | "now">;

/** Each file's new text; undefined removes it. */
export type Writes = [file: string, text: string | undefined][];

function historyFile(project: Project): string {
  return join(project.localDir, "learning", "history.jsonl");
}

function locate(project: Project, file: string): Pick<StoredChange, "base" | "path"> {
  for (const base of ["localDir", "root"] as const) {
    const path = relativeTo(project[base], file);
    if (path) return { base, path };
  }
  throw new CarryoverError("OUTSIDE_PROJECT", `${file} is outside the repository.`);
}

/** Adds changes to the history as one. Undefined when together they leave every file as it was. */
export function noteChange(
  { project, now }: Target,
  about: Omit<Change, "id" | "at" | "files">,
  changes: readonly FileChange[],
): Change | undefined {
  const first = new Map(changes.toReversed().map(({ file, before }) => [file, before]));
  const files = [...new Map(changes.map(({ file, after }) => [file, after]))]
    .map(([file, after]) => ({ ...locate(project, file), before: first.get(file), after }))
    .filter(({ before, after }) => before !== after);
  if (files.length === 0 && !about.includes?.length && !about.undoes) return undefined;
  const change: Change = { id: newId(), at: now().toISOString(), ...about, files };
  localFolder(project, "learning");
  appendLines(historyFile(project), [JSON.stringify(change)]);
  return change;
}

/** Writes files and records how to take that back. Undefined when every file already was as asked. */
export function applyChange(
  store: Target,
  about: Omit<Change, "id" | "at" | "files">,
  writes: Writes,
): Change | undefined {
  const { project } = store;
  requireWritable(project);
  const changes = writes.map(([file, after]) => ({ file, before: exactText(file), after }));
  // History first: after a crash, whatever was overwritten is still in it.
  const change = noteChange(store, about, changes);
  for (const { base, path, after } of change?.files ?? []) putFile(project, join(project[base], path), after);
  return change;
}

/** Oldest first. */
export function listChanges({ project }: Target, subject?: string): Change[] {
  return (readText(historyFile(project)) ?? "")
    .split("\n")
    .flatMap((line) => (parseObject(line) as Change | undefined) ?? [])
    .filter((change) => subject === undefined || change.subject === subject);
}

/** The changes that can still be taken back, oldest first. */
export function standingChanges(store: Target, subject?: string): Change[] {
  const changes = listChanges(store, subject);
  const undone = new Set(changes.map((change) => change.undoes));
  return changes.filter((change) => !change.undoes && !undone.has(change.id));
}

function filesOf({ project }: Target, { files }: Change): FileChange[] {
  return files.map(({ base, path, before, after }) => ({ file: join(project[base], path), before, after }));
}

/** Takes changes back, the latest first: all of them, or none. Each undo is a change in the history too. */
export function undoInHistory(store: Target, ...changes: Change[]): void {
  requireUntouched(changes.flatMap((change) => filesOf(store, change)));
  for (const change of changes.toReversed()) {
    const writes: Writes = filesOf(store, change).map(({ file, before }) => [file, before]);
    applyChange(store, { subject: change.subject, action: "undo", undoes: change.id }, writes);
  }
}
