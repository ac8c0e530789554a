import { once } from "node:events";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { type LentRuns, lendingKey } from "../evidence/lent-runs.ts";
import { readRun } from "../evidence/outcome.ts";
import { distFile } from "../installation.ts";
import type { Event } from "../journal/event.ts";
import type { Store } from "../memory/store.ts";
import type { Project } from "../project/project.ts";
import { digestSession } from "./digest.ts";
import { keepsIndex } from "./open.ts";

/** Digests journalled sessions in the order in which they are added. */
export interface DigestQueue {
  /** Says, before the first, how many additions there will be at least. Many get a thread, which starts meanwhile. */
  expect(additions: number): void;
  /** Shows it events as they were journalled, before their session is added. */
  preview(events: Event[], root: string): void;
  add(keys: string[]): void;
  /** Waits until the index holds them all. */
  close(): Promise<void>;
}

type Thread = Omit<DigestQueue, "expect">;

export interface DigestJob {
  keys: string[];
  runs: LentRuns;
}

/** With this many jobs waiting, the reading thread has time to spare, and judges their commands for the other. */
const BEHIND = 3;
/** Bounds the memory that waiting jobs hold. */
const MOST_LENT_RUNS = 5000;
/** Fewer are done before a thread has paid for its start. */
const LEAST_FOR_A_THREAD = 20;

function inThread(project: Project, onDigested: () => void): Thread {
  const worker = new Worker(distFile("digest.worker.js"), { workerData: project, execArgv: [] });
  /** How many runs each waiting job was given. */
  const waiting: number[] = [];
  let runs: LentRuns = new Map();
  let lent = 0;
  worker.on("message", () => {
    lent -= waiting.shift() ?? 0;
    onDigested();
  });
  const exited = once(worker, "exit");
  // Its failure is thrown by `close`.
  exited.catch(() => {});
  return {
    preview(events, root) {
      if (waiting.length < BEHIND || lent + runs.size > MOST_LENT_RUNS) return;
      for (const event of events) if (event.kind === "command") runs.set(lendingKey(event, root), readRun(event, root));
    },
    add(keys) {
      worker.postMessage({ keys, runs } satisfies DigestJob);
      waiting.push(runs.size);
      lent += runs.size;
      runs = new Map();
    },
    async close() {
      worker.postMessage(null);
      await exited;
    },
  };
}

/** Each addition ends in a call of `onDigested`. */
export function digestQueue(store: Store, onDigested: () => void): DigestQueue {
  const mayThread = availableParallelism() > 1 && keepsIndex(store.project);
  let thread: Thread | undefined;
  return {
    expect(additions) {
      if (mayThread && additions >= LEAST_FOR_A_THREAD) thread ??= inThread(store.project, onDigested);
    },
    preview: (events, root) => thread?.preview(events, root),
    add(keys) {
      if (thread) return thread.add(keys);
      for (const key of keys) digestSession(store, key);
      onDigested();
    },
    close: async () => thread?.close(),
  };
}
