import type { Fitted } from "../context/budget.ts";
import { toldEvent } from "../context/notes.ts";
import { sessionKey } from "../journal/journal.ts";
import type { Store } from "../memory/store.ts";
import { checkpoint } from "../work/checkpoint.ts";
import type { TreeNow } from "../work/checks/validation.ts";
import { contractAmong } from "../work/contract.ts";
import { pendingRoute, routeSession } from "../work/review.ts";
import { sharesSubject } from "../work/words/goal.ts";
import { observe } from "./digest.ts";
import { liveSession } from "./respond.ts";

/** Journals the route that a brief gave, with the tree as it was, so that `finalize` can compare the work with both. */
export function noteRoute(store: Store, brief: Fitted, { snapshot, deadline }: TreeNow): void {
  const contract = contractAmong(brief.kept.flatMap(({ id }) => id ?? []));
  if (!contract) return;
  // Asking again halfway must not move the starting line.
  const pending = pendingRoute(store)?.route?.contract;
  if (pending && sharesSubject(pending.subject, contract.subject)) return;
  const { host, id } = routeSession(store.project);
  const session = liveSession(store.project, host, id);
  const told = toldEvent(store, { key: sessionKey(session), session }, "brief", brief);
  observe(store, session, [checkpoint(store.project, undefined, snapshot, deadline), told]);
}
