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
  add(keys: string[]): void;
  /** Waits until the index holds them all. */
  close(): Promise<void>;
}

/** Fewer are done before a thread has paid for its start. */
const LEAST_FOR_A_THREAD = 20;

function inThread(project: Project, onDigested: () => void): DigestQueue {
  const worker = new Worker(distFile("digest.worker.js"), { workerData: project, execArgv: [] });
  const exited = once(worker.on("message", onDigested), "exit");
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

/** A queue for `expected` additions, each of which ends in a call of `onDigested`. Many get a second processor. */
export function digestQueue(store: Store, expected: number, onDigested: () => void): DigestQueue {
  if (expected >= LEAST_FOR_A_THREAD && availableParallelism() > 1 && keepsIndex(store.project)) {
    return inThread(store.project, onDigested);
  }
  return {
    add(keys) {
      for (const key of keys) digestSession(store, key);
      onDigested();
    },
    close: async () => {},
  };
}
