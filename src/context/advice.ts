import type { CommandEvent } from "../journal/event.ts";
import type { Store } from "../memory/store.ts";
import type { Candidate, Listener, PlannedCommand } from "./candidate.ts";
import { failureGuard, failureRecall, failuresForPrompt } from "./sources/failures.ts";
import { knowledgeForPaths, knowledgeForPrompt } from "./sources/knowledge.ts";
import { remarksForPrompt } from "./sources/remarks.ts";
import { skillsForFailure, skillsForPrompt } from "./sources/skills.ts";
import { workForCommand, workForPaths, workForPrompt } from "./sources/work.ts";

// What each source has to say at the moments between briefs. Filtering and fitting happen in `notes.ts`.

export function adviceOnPrompt(store: Store, prompt: string, listener?: Listener): Candidate[] {
  return [
    ...workForPrompt(store, prompt, listener),
    ...failuresForPrompt(store, prompt, listener),
    ...knowledgeForPrompt(store, prompt),
    ...remarksForPrompt(store, prompt, listener),
    ...skillsForPrompt(store, prompt),
  ];
}

export function adviceOnCommand(store: Store, planned: PlannedCommand, listener?: Listener): Candidate[] {
  if (store.config.guard === "off") return [];
  const lines = [...failureGuard(store, planned, listener), ...workForCommand(store, planned, listener)];
  return store.config.guard === "warn" ? lines.map((line) => ({ ...line, deny: false })) : lines;
}

export function adviceOnFailure(store: Store, event: CommandEvent, listener?: Listener): Candidate[] {
  return [...failureRecall(store, event, listener), ...skillsForFailure(store, event)];
}

export function adviceOnPaths(store: Store, paths: readonly string[], listener?: Listener): Candidate[] {
  return [...workForPaths(store, paths, listener), ...knowledgeForPaths(store, paths)];
}
