// A thread that digests sessions while an import reads the next ones. Each message is a job, and null ends it.
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { withLentRuns } from "../evidence/lent-runs.ts";
import { digestSession } from "./digest.ts";
import type { DigestJob } from "./digest-queue.ts";
import { openStore } from "./open.ts";

const port = parentPort as MessagePort;
const store = openStore(workerData);

port.on("message", (job: DigestJob | null) => {
  if (job) {
    for (const key of job.keys) withLentRuns(job.runs, () => digestSession(store, key));
    port.postMessage("digested");
  } else {
    store.close();
    port.close();
  }
});
