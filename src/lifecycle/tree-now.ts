import type { Store } from "../memory/store.ts";
import { deadlineIn } from "../project/deadline.ts";
import type { TreeNow } from "../work/checks/validation.ts";
import { sweep } from "./sweep.ts";

const DEADLINE_MS = 5_000;

/** The swept tree, for a command, which can wait longer than a hook. */
export function treeNow(store: Store): TreeNow {
  const deadline = deadlineIn(DEADLINE_MS);
  return { snapshot: sweep(store, deadline), deadline };
}
