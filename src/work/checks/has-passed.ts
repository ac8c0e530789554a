import type { Store } from "../../memory/store.ts";
import type { Deadline } from "../../project/deadline.ts";
import { takeSnapshot } from "../tree.ts";
import { checksIn, includes } from "./check.ts";
import { validations } from "./validation.ts";

export type Passed = "yes" | "no" | "unknown";

/**
 * Whether every check in a command line has passed on the code as it is now. "no" means that one failed, passed on
 * other code or never ran. A line that holds no check is "unknown". It reads the index, so digest first, and starts git.
 */
export function hasPassed(store: Store, command: string, deadline: Deadline): Passed {
  const wanted = checksIn(command);
  if (wanted.length === 0) return "unknown";
  const known = validations(store, { snapshot: takeSnapshot(store.project, deadline), deadline });
  const states = wanted.map((check) => known.find((run) => includes(run, check))?.state);
  if (states.some((state) => state !== "verified" && state !== "unknown")) return "no";
  return states.includes("unknown") ? "unknown" : "yes";
}
