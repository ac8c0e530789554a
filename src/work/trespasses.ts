import { recordsAt } from "../memory/anchors.ts";
import { standingOf } from "../memory/state.ts";
import type { Store } from "../memory/store.ts";
import { type Constraint, constraintOf, forbids } from "./constraints.ts";
import { readSteps } from "./session-lookup.ts";
import { constraintsOf, editedIn, type Thread } from "./threads.ts";

/** When each path was last changed. A snapshot also lists what a tool edited before it, which says nothing of when. */
function lastChanges(store: Store, { episodes }: Thread): Map<string, string> {
  const events = [...new Set(episodes.map(({ session }) => session))].flatMap((key) => readSteps(store, key));
  const seen = events.flatMap(({ event }) =>
    event.kind === "tree" ? event.changed.map((path) => [path, event.at] as const) : [],
  );
  const edited = events.flatMap(({ event }) =>
    event.kind === "edit" ? event.paths.map((path) => [path, event.at] as const) : [],
  );
  return new Map([...seen, ...edited]);
}

/** The paths that a piece of work changed after the user had ruled them out. */
export function trespassesIn(store: Store, thread: Thread): string[] {
  const forTheWork = constraintsOf(store, thread);
  const lastingAt = (path: string): Constraint[] =>
    recordsAt(store, path)
      .filter((record) => record.enforce && "edit" in record.enforce && standingOf(store, record).state === "current")
      .map(constraintOf);
  const guarded = editedIn(thread).flatMap((path) =>
    [...forTheWork, ...lastingAt(path)]
      .filter((one) => forbids(one, path))
      .map(({ record }) => ({ path, since: record?.created ?? "" })),
  );
  const changed = guarded.length > 0 ? lastChanges(store, thread) : undefined;
  return [...new Set(guarded.filter(({ path, since }) => (changed?.get(path) ?? "") >= since).map(({ path }) => path))];
}
