import { appendFileSync, existsSync, readFileSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { createTwoFilesPatch } from "diff";
import { newId } from "../memory/save.ts";
import type { Store } from "../memory/store.ts";
import { CarryoverError } from "../project/errors.ts";
import { listFolder, readText } from "../project/files.ts";
import { parseObject } from "../project/json.ts";
import { relativeTo } from "../project/paths.ts";
import { localFolder, type Project } from "../project/project.ts";
import { writeUnseen } from "../project/tree-files.ts";

export interface FileChange {
  /** What `path` is relative to, so that a repository can be moved. */
  base: "root" | "localDir";
  path: string;
  /** Absent where there was, or is, no file. */
  before?: string;
  after?: string;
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
  files: FileChange[];
}

/** A store, or a folder of memory that stands in for one. */
export type Target = Pick<Store, "project" | "now">;

/** Each file's new text; undefined removes it. */
export type Writes = [file: string, text: string | undefined][];

/** Keeps a byte-order mark, so that an undo restores every byte. */
export function exactText(file: string): string | undefined {
  return existsSync(file) ? readFileSync(file, "utf8") : undefined;
}

function historyFile(project: Project): string {
  return join(project.localDir, "learning", "history.jsonl");
}

function locate(project: Project, file: string): Pick<FileChange, "base" | "path"> {
  for (const base of ["localDir", "root"] as const) {
    const path = relativeTo(project[base], file);
    if (path) return { base, path };
  }
  throw new CarryoverError("OUTSIDE_PROJECT", `${file} is outside the repository.`);
}

function put(project: Project, file: string, text: string | undefined): void {
  if (text !== undefined) {
    writeUnseen(project, file, text);
    return;
  }
  rmSync(file);
  if (listFolder(dirname(file)).length === 0) rmdirSync(dirname(file));
}

/** Learning keeps its state in the local store, which a sandboxed command cannot write. */
export function requireWritable(project: Project): void {
  if (project.writableDir === project.localDir) return;
  throw new CarryoverError("REFUSED", `${project.localDir} is read-only here. Run this outside the agent's sandbox.`);
}

/** Writes files and records how to take that back. Undefined when every file already was as asked. */
export function applyChange(
  store: Target,
  about: Omit<Change, "id" | "at" | "files">,
  writes: Writes,
): Change | undefined {
  const { project } = store;
  requireWritable(project);
  const files = writes
    .map(([file, after]) => ({ ...locate(project, file), before: exactText(file), after }))
    .filter(({ before, after }) => before !== after);
  if (files.length === 0) return undefined;
  const change: Change = { id: newId(), at: store.now().toISOString(), ...about, files };
  localFolder(project, "learning");
  // History first: after a crash, whatever was overwritten is still in it.
  appendFileSync(historyFile(project), `\n${JSON.stringify(change)}\n`, { mode: 0o600 });
  for (const { base, path, after } of files) put(project, join(project[base], path), after);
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

/** Refuses to go on if someone has changed one of a change's files since. A file that is merely gone is no loss. */
export function requireUntouched({ project }: Target, change: Change): void {
  for (const { base, path, before, after } of change.files) {
    const file = join(project[base], path);
    if ([before, after, undefined].includes(exactText(file))) continue;
    throw new CarryoverError("REFUSED", `${file} was changed since. Undoing would lose that, so edit it by hand.`);
  }
}

export function undoChange(store: Target, change: Change): void {
  requireUntouched(store, change);
  const writes: Writes = change.files.map(({ base, path, before }) => [join(store.project[base], path), before]);
  applyChange(store, { subject: change.subject, action: "undo", undoes: change.id }, writes);
}

export function diffOf(path: string, before = "", after = ""): string {
  return createTwoFilesPatch(path, path, before, after, undefined, undefined, { context: 2 }).replace(
    /^(?:Index: .*\n)?=+\n/,
    "",
  );
}
