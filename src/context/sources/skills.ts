import type { CommandEvent } from "../../journal/event.ts";
import type { Store } from "../../memory/store.ts";
import type { BriefRequest, Line } from "../line.ts";

export function skillBrief(_store: Store, _request: BriefRequest): Line[] {
  return [];
}

export function skillsForPrompt(_store: Store, _prompt: string): Line[] {
  return [];
}

export function skillsForFailure(_store: Store, _event: CommandEvent): Line[] {
  return [];
}
