import { redactionNotice } from "../journal/redact.ts";
import type { Basis } from "../memory/record.ts";
import { MAX_RECORD_BYTES } from "../memory/record-format.ts";
import { findRecord, getRecord } from "../memory/records.ts";
import { saveRecord } from "../memory/save.ts";
import type { Store } from "../memory/store.ts";
import { NO_DEADLINE } from "../project/deadline.ts";
import { CarryoverError, oneOf } from "../project/errors.ts";
import { projectPath } from "../project/project.ts";
import { oneLine } from "../project/text.ts";
import { belongingOf } from "./belonging.ts";
import { placeOfWork } from "./branches.ts";
import { handoffOf } from "./handoffs.ts";
import {
  frontMatter,
  isOpen,
  readTasks,
  TASK_STATUSES,
  type Task,
  type TaskStatus,
  taskOf,
  type WorkState,
  writeTask,
} from "./tasks.ts";

export const TASK_ACTIONS = ["start", "update", "pause", "resume", "close", "list"] as const;

export interface TaskOptions {
  action: (typeof TASK_ACTIONS)[number];
  /** Default: the one task on this branch that the action fits. `resume` and `close` also take a handoff's id. */
  id?: string;
  /** Needed by `start`. */
  goal?: string;
  status?: TaskStatus;
  /** An empty text clears it, as it does the hypothesis. */
  next?: string;
  hypothesis?: string;
  /** Hypotheses that were ruled out. Like the other lists, it adds to what the task has. */
  discarded?: string[];
  files?: string[];
  risks?: string[];
  questions?: string[];
  /** Drops the risks and questions that hold these words. */
  settled?: string[];
  /** For `list`: closed tasks too. */
  all?: boolean;
}

export interface TaskResult {
  /** The task that was changed, or the list. */
  tasks: Task[];
  /** Present when something that looked like a secret was left out. */
  redacted?: string;
}

const STATUS_AFTER: Partial<Record<TaskOptions["action"], TaskStatus>> = {
  pause: "paused",
  resume: "active",
  close: "done",
};

function usage(message: string): never {
  throw new CarryoverError("USAGE", message);
}

function applied(store: Store, state: WorkState, options: TaskOptions, cwd?: string): WorkState {
  const merged = (old: string[], more: string[] = []): string[] =>
    [...new Set([...old, ...more.map((text) => text.trim())])].filter(Boolean);
  const replaced = (old?: string, text?: string): string | undefined =>
    text === undefined ? old : text.trim() || undefined;
  const holds = (text: string, words: string): boolean =>
    words.trim() !== "" && text.toLowerCase().includes(words.trim().toLowerCase());
  const { settled = [] } = options;
  const unknown = settled.find((words) => ![...state.risks, ...state.questions].some((text) => holds(text, words)));
  if (unknown !== undefined) {
    throw new CarryoverError("NOT_FOUND", `No risk or question holds "${unknown}". See them with: carryover task list`);
  }
  const unsettled = (list: string[]): string[] => list.filter((text) => !settled.some((words) => holds(text, words)));
  const discarded = merged(state.discarded, options.discarded);
  const hypothesis = replaced(state.hypothesis, options.hypothesis);
  return {
    status: options.status
      ? oneOf("status", options.status, TASK_STATUSES)
      : (STATUS_AFTER[options.action] ?? state.status),
    branch: options.action === "resume" ? placeOfWork(store.project) : state.branch,
    next: replaced(state.next, options.next),
    hypothesis: discarded.some((text) => text.toLowerCase() === hypothesis?.toLowerCase()) ? undefined : hypothesis,
    discarded,
    files: merged(
      state.files,
      options.files?.map((path) => projectPath(store.project, path, cwd)),
    ),
    risks: merged(unsettled(state.risks), options.risks),
    questions: merged(unsettled(state.questions), options.questions),
  };
}

function tasksHere(store: Store): Task[] {
  return readTasks(store).filter(belongingOf(store, { deadline: NO_DEADLINE }).task);
}

/** With several tasks live, a guess could change another agent's. */
function onlyTask(store: Store, action: TaskOptions["action"]): Task {
  const open = tasksHere(store);
  const fitting = open.filter(({ status }) => (status === "active") !== (action === "resume"));
  const [first, ...others] = fitting.length > 0 ? fitting : open;
  if (!first) {
    throw new CarryoverError(
      "NOT_FOUND",
      'No task is open on this branch. Give an id from `carryover task list`, or run: carryover task start "GOAL"',
    );
  }
  if (others.length === 0) return first;
  const choices = [first, ...others].slice(0, 8).map(({ id, goal }) => `${id} (${oneLine(goal, 40)})`);
  return usage(`Several tasks are open on this branch. Give the id of one: ${choices.join(", ")}.`);
}

function create(store: Store, goal: string, state: WorkState, basis: Basis, id?: string): Task {
  return taskOf(
    saveRecord(store, { id, kind: "task", basis, text: goal, extra: frontMatter(state) }, { scope: "project" }),
  );
}

function change(store: Store, options: TaskOptions, basis: Basis, cwd?: string): Task {
  const goal = options.goal?.trim();
  let { id } = options;
  if (options.action === "start") {
    if (!goal) usage('A task needs a goal: carryover task start "fix the cart totals"');
    id = tasksHere(store).find((open) => open.goal.toLowerCase() === goal.toLowerCase())?.id;
    const empty = {
      status: "active" as const,
      branch: placeOfWork(store.project),
      discarded: [],
      files: [],
      risks: [],
      questions: [],
    };
    if (!id) return create(store, goal, applied(store, empty, options, cwd), basis);
  }
  const record = getRecord(store, id ?? onlyTask(store, options.action).id);
  if (record.kind === "handoff" && (options.action === "resume" || options.action === "close")) {
    const handoff = handoffOf(record);
    if (findRecord(store, handoff.task)) return change(store, { ...options, id: handoff.task }, basis, cwd);
    return create(
      store,
      handoff.goal ?? handoff.summary,
      applied(store, handoff, options, cwd),
      handoff.basis,
      handoff.task,
    );
  }
  if (record.kind !== "task")
    usage(`${record.id} is a ${record.kind}, not a task. List tasks with: carryover task list`);
  const before = taskOf(record);
  const state = applied(store, options.action === "start" ? { ...before, status: "active" } : before, options, cwd);
  writeTask(store, record, {
    ...before,
    ...state,
    goal: (options.action !== "start" && goal) || before.goal,
    updated: store.now().toISOString(),
  });
  return taskOf(getRecord(store, record.id));
}

/** Starts, changes or lists tasks. They stay in this clone; `finalize` writes a snapshot that travels. */
export function task(store: Store, options: TaskOptions, basis: Basis = "claimed", cwd?: string): TaskResult {
  const action = oneOf("task action", options.action, TASK_ACTIONS);
  if (JSON.stringify(options).length > MAX_RECORD_BYTES) {
    throw new CarryoverError("TOO_LARGE", `A task holds at most ${MAX_RECORD_BYTES / 1024} KB. Say it more briefly.`);
  }
  if (action === "close" && options.status && isOpen({ status: oneOf("status", options.status, TASK_STATUSES) })) {
    usage("A task is closed as done or as abandoned. Use `task update --status` for the others.");
  }
  if (action === "list") return { tasks: readTasks(store, { which: options.all ? "all" : "open" }) };
  // The index's write lock keeps two agents from overwriting each other's changes to the file.
  const changed = store.db.transaction(() => change(store, { ...options, action }, basis, cwd));
  return { tasks: [changed], redacted: redactionNotice(...Object.values(options)) };
}
