import type { Edit } from "../evidence/shell/edits.ts";
import type { CommandEvent } from "../journal/event.ts";
import type { Store } from "../memory/store.ts";
import { commandAction, editAction, FINISHING } from "../rules/action.ts";
import type { Candidate, Listener, PlannedCommand } from "./candidate.ts";
import { failureGuard, failureRecall, failuresForPrompt } from "./sources/failures.ts";
import { habitsForEdit, habitsForPrompt, habitsOnAction } from "./sources/habits.ts";
import { knowledgeForPaths, knowledgeForPrompt } from "./sources/knowledge.ts";
import { remarksForPrompt } from "./sources/remarks.ts";
import { rulesOnAction } from "./sources/rules.ts";
import { skillsForFailure, skillsForPrompt } from "./sources/skills.ts";
import { workForCommand, workForPaths, workForPrompt, workForTurnEnd } from "./sources/work.ts";

// What each source has to say at the moments between briefs. Filtering and fitting happen in `notes.ts`.

export function adviceOnPrompt(store: Store, prompt: string, listener?: Listener): Candidate[] {
  return [
    ...workForPrompt(store, prompt, listener),
    ...failuresForPrompt(store, prompt, listener),
    ...habitsForPrompt(store, prompt, listener),
    ...knowledgeForPrompt(store, prompt, listener),
    ...remarksForPrompt(store, prompt, listener),
    ...skillsForPrompt(store, prompt),
  ];
}

/** Applies the `guard` setting to what is said before an action. */
function guarded({ config }: Store, lines: () => Candidate[]): Candidate[] {
  if (config.guard === "off") return [];
  return config.guard === "warn" ? lines().map((line) => ({ ...line, deny: false })) : lines();
}

export function adviceOnCommand(store: Store, planned: PlannedCommand, listener?: Listener): Candidate[] {
  return guarded(store, () => {
    const action = commandAction(planned, store.project.root);
    return [
      ...failureGuard(store, planned, listener),
      ...rulesOnAction(store, action, listener),
      ...habitsOnAction(store, action, listener),
      ...workForCommand(store, action, listener),
    ];
  });
}

export function adviceOnEdit(store: Store, edits: readonly Edit[], listener?: Listener): Candidate[] {
  return guarded(store, () => rulesOnAction(store, editAction(edits), listener));
}

/** The reasons to send the agent back as it ends a turn. */
export function adviceOnFinish(store: Store, listener: Listener): Candidate[] {
  return [
    ...(store.config.sendBack ? workForTurnEnd(store, listener).map((line) => ({ ...line, deny: true })) : []),
    ...guarded(store, () => [
      ...rulesOnAction(store, FINISHING, listener),
      ...habitsOnAction(store, FINISHING, listener),
    ]),
  ];
}

export function adviceOnFailure(store: Store, event: CommandEvent, listener?: Listener): Candidate[] {
  return [...failureRecall(store, event, listener), ...skillsForFailure(store, event)];
}

/** The files that were just read or changed, and the edits among them. */
export interface Touched {
  paths: readonly string[];
  edits?: readonly Edit[];
}

export function adviceOnPaths(store: Store, { paths, edits = [] }: Touched, listener?: Listener): Candidate[] {
  // Reading a file is the last chance to hear, in time, that it must not be edited.
  const rules = adviceOnEdit(store, edits.length > 0 ? edits : paths.map((path) => ({ path })), listener);
  return [
    ...rules.map((line) => ({ ...line, firing: edits.length > 0 ? line.firing : undefined })),
    ...workForPaths(store, paths, listener),
    ...knowledgeForPaths(store, paths, listener),
    ...(edits.length > 0 ? habitsForEdit(store, paths, listener) : []),
  ];
}
