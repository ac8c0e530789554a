import { once } from "node:events";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { distFile } from "../installation.ts";
import type { Store } from "../memory/store.ts";
import type { Project } from "../project/project.ts";
import { digestSession } from "./digest.ts";
import { keepsIndex } from "./open.ts";

/** Digests journalled sessions in the order in which they are added. */
export interface DigestQueue {
  /** Says, before the first, how many additions there will be at least. Many get a thread, which starts meanwhile. */
  expect(additions: number): void;
  add(keys: string[]): void;
  /** Waits until the index holds them all. */
  close(): Promise<void>;
}

type Thread = Omit<DigestQueue, "expect">;

/** Fewer are done before a thread has paid for its start. */
const LEAST_FOR_A_THREAD = 20;

function inThread(project: Project, onDigested: () => void): Thread {
  const worker = new Worker(distFile("digest.worker.js"), { workerData: project, execArgv: [] });
  worker.on("message", onDigested);
  const exited = once(worker, "exit");
  // Its failure is thrown by `close`.
  exited.catch(() => {});
  return {
    add: (keys) => worker.postMessage(keys),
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
    add(keys) {
      if (thread) return thread.add(keys);
      for (const key of keys) digestSession(store, key);
      onDigested();
    },
    close: async () => thread?.close(),
  };
}
