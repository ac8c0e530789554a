import type { Step } from "../journal/event.ts";
import { journalFile, readJournal } from "../journal/journal.ts";
import type { Store } from "../memory/store.ts";
import { CarryoverError } from "../project/errors.ts";
import { localDirs } from "../project/project.ts";
import { NOT_A_ROUTE, type SessionState, selectSessions } from "./sessions.ts";

export function resolveSession(store: Store, name: string): SessionState {
  const named = (where: string): SessionState[] => selectSessions(store, where, [name], 2);
  const [exact] =
    name === "last" ? selectSessions(store, NOT_A_ROUTE, [], 1) : named("key = ?1 or session ->> 'id' = ?1");
  const matches = exact ? [exact] : named("instr(key, ?1) = 1 or instr(session ->> 'id', ?1) = 1");
  if (matches[0] && matches.length === 1) return matches[0];
  if (name === "last" && matches.length === 0)
    throw new CarryoverError("NOT_FOUND", "No session has been recorded yet.");
  const problem =
    matches.length > 1 ? `More than one session starts with "${name}".` : `There is no session "${name}".`;
  throw new CarryoverError("NOT_FOUND", `${problem} List them with: carryover log`);
}

export function readSteps(store: Store, key: string): Step[] {
  return localDirs(store.project)
    .flatMap((dir) => readJournal(journalFile(dir, key)).events)
    .map((event, index) => ({ number: index + 1, event }));
}
