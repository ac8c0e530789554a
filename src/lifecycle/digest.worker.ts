// A thread that digests sessions while an import reads the next ones. Each message lists sessions, and null ends it.
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { digestSession } from "./digest.ts";
import { openStore } from "./open.ts";

const port = parentPort as MessagePort;
const store = openStore(workerData);

port.on("message", (keys: string[] | null) => {
  if (keys) {
    for (const key of keys) digestSession(store, key);
    port.postMessage("digested");
  } else {
    store.close();
    port.close();
  }
});
