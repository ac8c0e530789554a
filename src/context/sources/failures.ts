import type { CommandEvent } from "../../journal/event.ts";
import type { Store } from "../../memory/store.ts";
import type { BriefRequest, Line, Listener, PlannedCommand } from "../line.ts";

export function failureBrief(_store: Store, _request: BriefRequest): Line[] {
  return [];
}

export function failureGuard(_store: Store, _planned: PlannedCommand, _listener?: Listener): Line[] {
  return [];
}

export function failureRecall(_store: Store, _event: CommandEvent, _listener?: Listener): Line[] {
  return [];
}
