// The library. Whatever is exported here is a promise to every later release.

import { existsSync } from "node:fs";
import { resolve } from "node:path";
import {
  describeRecord,
  type Recalled,
  type RecallOptions,
  type RecallResult,
  show as showRecord,
} from "./context/recall.ts";
import { learn as learnFrom } from "./learning/learn.ts";
import type {
  DreamOptions as AllDreamOptions,
  LearnOptions as AllLearnOptions,
  DreamResult,
  LearnResult,
} from "./learning/operations.ts";
import { type Backtest, type BacktestOptions, backtest as replayHistory } from "./lifecycle/backtest.ts";
import { dream as dreamOver } from "./lifecycle/dream.ts";
import { type Finalized, type FinalizeOptions, finalize as finalizeWork } from "./lifecycle/finalize.ts";
import { forgetById } from "./lifecycle/forget.ts";
import { type Guarded, type GuardOptions, guard as guardStep } from "./lifecycle/guard.ts";
import {
  type ImportOptions as AllImportOptions,
  type ImportReport,
  importHistory as importInto,
} from "./lifecycle/import.ts";
import { withStore } from "./lifecycle/open.ts";
import { type PruneResult, prune as pruneStore } from "./lifecycle/prune.ts";
import { recallWithRemarks } from "./lifecycle/recall.ts";
import { type Brief, type ResumeOptions, resume as resumeWork } from "./lifecycle/resume.ts";
import { type Forgotten, pin as pinRecord, share as shareRecords } from "./memory/curate.ts";
import type { Remembered, RememberOptions } from "./memory/remember.ts";
import type { Store } from "./memory/store.ts";
import { CarryoverError } from "./project/errors.ts";
import { type Review, type ReviewOptions, review as reviewSuggestions } from "./review/review.ts";
import type { Suggestion } from "./review/suggestion.ts";
import { rememberQuoted } from "./statements/from-agent.ts";
import { keepRemark } from "./statements/remarks/keep.ts";
import { task as changeTask, type TaskOptions, type TaskResult } from "./work/task.ts";

export type { Basis, Kind, Scope, State } from "./memory/record.ts";
export { CarryoverError, type ErrorCode } from "./project/errors.ts";
export type { Task, TaskStatus } from "./work/tasks.ts";
export type {
  Backtest,
  BacktestOptions,
  Brief,
  DreamResult,
  Finalized,
  FinalizeOptions,
  Forgotten,
  Guarded,
  GuardOptions,
  ImportReport,
  LearnResult,
  PruneResult,
  Recalled,
  RecallOptions,
  RecallResult,
  Remembered,
  RememberOptions,
  ResumeOptions,
  Review,
  ReviewOptions,
  Suggestion,
  TaskOptions,
  TaskResult,
};

// The callbacks serve the command line's progress bars and questions.
export type ImportOptions = Omit<AllImportOptions, "onProgress">;
export type LearnOptions = Omit<AllLearnOptions, "onSession">;
export type DreamOptions = Omit<AllDreamOptions, "approve" | "onProgress">;

export interface Where {
  /** A folder in the project, from which paths in the project are also taken. Default: the process's own. */
  cwd?: string;
}

const folderOf = ({ cwd = "." }: Where): string => resolve(cwd);

/** A mistyped folder would otherwise be read as a project that remembers nothing. */
function existingFolder(where: Where): string {
  const folder = folderOf(where);
  if (existsSync(folder)) return folder;
  throw new CarryoverError("NOT_FOUND", `There is no folder ${folder}. Give a folder in the project as cwd.`);
}

async function inProject<T>(where: Where, work: (store: Store) => T | Promise<T>): Promise<T> {
  return withStore(existingFolder(where), work);
}

/** The brief that the next agent gets. */
export function resume(options: ResumeOptions & Where = {}): Promise<Brief> {
  return inProject(options, (store) => resumeWork(store, options));
}

/** Writes a handoff to the working tree, and names what the work left unproven. */
export function finalize(options: FinalizeOptions & Where = {}): Promise<Finalized> {
  return inProject(options, (store) => finalizeWork(store, options));
}

/** Whether a command or an edit is safe. Given neither, whether it is safe to finish. */
export function guard(options: GuardOptions & Where = {}): Promise<Guarded> {
  return inProject(options, (store) => guardStep(store, options, folderOf(options)));
}

/** Starts, changes or lists tasks. */
export function task(options: TaskOptions & Where): Promise<TaskResult> {
  return inProject(options, (store) => changeTask(store, options, "claimed", folderOf(options)));
}

/** Saves a record, with the basis `claimed` unless its `quote` is found among the user's words. */
export function remember(options: RememberOptions & Where): Promise<Remembered> {
  return inProject(options, (store) => rememberQuoted(store, options, "claimed", folderOf(options)));
}

/** Accepts and rejects the suggestions that are named, then lists those that are left, the best first. */
export function review(options: ReviewOptions & Where = {}): Promise<Review> {
  return inProject(options, (store) => reviewSuggestions(store, options));
}

/** Searches memory, or lists the newest records. */
export function recall(options: RecallOptions & Where = {}): Promise<RecallResult> {
  return inProject(options, (store) => recallWithRemarks(store, options, folderOf(options)));
}

export function show({ id, cwd }: { id: string } & Where): Promise<Recalled> {
  return inProject({ cwd }, (store) => showRecord(store, id));
}

/** Puts a record in every brief; with `off`, stops doing so. */
export function pin({ id, off, cwd }: { id: string; off?: boolean } & Where): Promise<Recalled> {
  return inProject({ cwd }, (store) => describeRecord(store, pinRecord(store, keepRemark(store, id), !off)));
}

/** Writes local records to the working tree: those named, or all unshared project knowledge. */
export function share({ ids, cwd }: { ids?: string[] } & Where = {}): Promise<{ shared: Remembered[] }> {
  return inProject({ cwd }, (store) => ({
    shared: shareRecords(
      store,
      ids?.map((id) => keepRemark(store, id)),
    ),
  }));
}

/** Deletes a record, erases its words from the journals, and keeps it from being learned again. */
export function forget({ id, cwd }: { id: string } & Where): Promise<Forgotten> {
  return inProject({ cwd }, (store) => {
    const forgotten = forgetById(store, id);
    return { id: forgotten.id, files: forgotten.files };
  });
}

/** Proposes what to set aside, and with `apply` does it. */
export function prune({ apply, cwd }: { apply?: boolean } & Where = {}): Promise<PruneResult> {
  return inProject({ cwd }, (store) => pruneStore(store, { apply }));
}

/** Learns from transcripts, or from another tool's memory folder. */
export function importHistory(options: ImportOptions & Where = {}): Promise<ImportReport> {
  return inProject(options, (store) => importInto(store, options));
}

/** Replays history to show what would have been caught. It changes nothing. */
export async function backtest(options: BacktestOptions = {}): Promise<Backtest> {
  return replayHistory(options);
}

/** Turns sessions that failed or struggled into skills. When the model fails, the result has a `failure`. */
export function learn(options: LearnOptions & Where = {}): Promise<LearnResult> {
  return inProject(options, (store) => learnFrom(store, options));
}

/** Consolidates many sessions into memory. With both `paths` and `out`, no project is touched. */
export async function dream(options: DreamOptions & Where = {}): Promise<DreamResult> {
  return dreamOver(options, existingFolder(options));
}
