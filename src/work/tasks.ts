import type { Basis, StoredRecord } from "../memory/record.ts";
import { filesOf, findRecord, selectRecords } from "../memory/records.ts";
import { placeFor, writeRecord } from "../memory/save.ts";
import { isInForce, standingOf } from "../memory/state.ts";
import type { Store } from "../memory/store.ts";
import { CarryoverError } from "../project/errors.ts";
import { asString, asStrings, type JsonObject } from "../project/json.ts";

export const TASK_STATUSES = ["active", "paused", "blocked", "done", "abandoned"] as const;
export type TaskStatus = (typeof TASK_STATUSES)[number];

/** What is known about a piece of work. Tasks and handoffs keep it in their front matter, under these keys. */
export interface WorkState {
  status: TaskStatus;
  branch?: string;
  next?: string;
  hypothesis?: string;
  /** Hypotheses that were ruled out. */
  discarded: string[];
  files: string[];
  risks: string[];
  questions: string[];
}

export interface Task extends WorkState {
  id: string;
  goal: string;
  basis: Basis;
  created: string;
  updated: string;
}

/** People type keys in any letter case. */
function fieldOf({ extra }: StoredRecord, key: string): unknown {
  return Object.entries(extra).find(([name]) => name.toLowerCase() === key)?.[1];
}

export function textField(record: StoredRecord, key: string): string | undefined {
  return asString(fieldOf(record, key))?.trim() || undefined;
}

export function listField(record: StoredRecord, key: string): string[] {
  return asStrings(fieldOf(record, key)).filter(Boolean);
}

export function workStateOf(record: StoredRecord): WorkState {
  const written = textField(record, "status")?.toLowerCase() ?? "";
  const isDone = /^(?:closed|resolved|complete|completed|finished)$/.test(written);
  return {
    status: TASK_STATUSES.find((status) => status === written) ?? (isDone ? "done" : "active"),
    branch: textField(record, "branch"),
    next: textField(record, "next"),
    hypothesis: textField(record, "hypothesis"),
    discarded: listField(record, "discarded"),
    files: [...listField(record, "files"), ...record.paths.map(({ path }) => path)],
    risks: listField(record, "risks"),
    questions: listField(record, "questions"),
  };
}

export function taskOf(record: StoredRecord): Task {
  const { id, text: goal, basis, created = "" } = record;
  return { id, goal, ...workStateOf(record), basis, created, updated: textField(record, "updated") ?? created };
}

export function isOpen({ status }: Pick<WorkState, "status">): boolean {
  return status !== "done" && status !== "abandoned";
}

/** Front matter without the keys that have nothing to say. */
export function frontMatter(fields: object): JsonObject {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value?.length > 0));
}

interface TaskFilter {
  which?: "open" | "closed" | "all";
  limit?: number;
}

/** Tasks on every branch, the most recently changed first. `limit` keeps those that were started last. */
export function readTasks(store: Store, { which = "open", limit = -1 }: TaskFilter = {}): Task[] {
  const closed = "coalesce(json ->> '$.extra.status', '') in ('done', 'abandoned')";
  const where = { open: `not ${closed}`, closed, all: "true" }[which];
  return [...selectRecords(store, `kind = 'task' and ${where}`, [], limit)]
    .filter((record) => isInForce(standingOf(store, record)))
    .map(taskOf)
    .filter((task) => which !== "open" || isOpen(task))
    .sort((a, b) => (a.updated < b.updated ? 1 : a.updated > b.updated ? -1 : 0));
}

export function findTask(store: Store, id: string): Task | undefined {
  const record = findRecord(store, id);
  return record?.kind === "task" ? taskOf(record) : undefined;
}

/** Rewrites a task in place, so that its id lasts. The caller holds the write lock. */
export function writeTask(store: Store, record: StoredRecord, { id, goal, basis, created, ...state }: Task): void {
  const unknownKeys = Object.entries(record.extra).filter(([key]) => !Object.hasOwn(state, key.toLowerCase()));
  const files = state.files.filter((file) => !record.paths.some(({ path }) => path === file));
  const extra = { ...Object.fromEntries(unknownKeys), ...frontMatter({ ...state, files }) };
  const copies = filesOf(store, id);
  if (copies.length === 0) throw new CarryoverError("REFUSED", `Task ${id} is a library's. Start one of your own.`);
  // In a sandbox the place is the inbox, whose file replaces the store's own when it is collected.
  for (const { place, file } of copies) {
    writeRecord(store, placeFor(store, place.role, place.scope), { ...record, text: goal, extra }, file);
  }
}
