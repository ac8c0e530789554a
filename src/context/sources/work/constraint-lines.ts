import { covers } from "../../../memory/anchors.ts";
import type { Store } from "../../../memory/store.ts";
import { type Action, milestonesOf } from "../../../rules/action.ts";
import type { Constraint } from "../../../work/constraints.ts";
import { constraintsInForce } from "../../../work/in-force.ts";
import type { Candidate, Listener } from "../../candidate.ts";

/** No other line leads to a constraint on one piece of work, so it shows the id that `forget` takes. */
export function constraintLine({ id, text }: Constraint): Candidate {
  return { kind: "task-constraint", body: text, basis: "user", id, tags: [id] };
}

/** Those with an `enforce` are rules, which speak for themselves. */
function linesOf(
  store: Store,
  listener: Listener | undefined,
  concerns: (constraint: Constraint) => boolean,
): Candidate[] {
  return constraintsInForce(store, listener?.key, (one) => !one.record?.enforce && concerns(one)).map(constraintLine);
}

export function constraintsOnPaths(store: Store, paths: readonly string[], listener?: Listener): Candidate[] {
  if (paths.length === 0) return [];
  return linesOf(store, listener, (constraint) =>
    constraint.paths.some((own) => paths.some((path) => covers(own, path))),
  );
}

export function constraintsOnAction(store: Store, action: Action, listener?: Listener): Candidate[] {
  const heldBack = milestonesOf(action).map((milestone) => `do not ${milestone}`);
  return [
    ...constraintsOnPaths(
      store,
      action.edits.map(({ path }) => path),
      listener,
    ),
    ...(heldBack.length > 0 ? linesOf(store, listener, ({ text }) => heldBack.includes(text)) : []),
  ];
}
