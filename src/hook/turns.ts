import type { HookCall } from "../hosts/adapter.ts";
import { sessionKey } from "../journal/journal.ts";
import { deadlineIn } from "../project/deadline.ts";
import { tryLock } from "../project/lock.ts";
import { pause } from "../project/pause.ts";
import type { Project } from "../project/project.ts";

/** Long enough for another hook to make a brief. */
const WAIT = { mostMs: 1_000, pollMs: 3 };

function awaitTurn(project: Project, { host, sessionId }: HookCall): (() => void) | undefined {
  const name = sessionKey({ host, id: sessionId });
  try {
    for (const left = deadlineIn(WAIT.mostMs); left() > 0; pause(WAIT.pollMs)) {
      const release = tryLock(project, name);
      if (release) return release;
    }
  } catch {
    // Where no lock can be made, saying a thing twice is better than saying nothing.
  }
  return undefined;
}

/**
 * Hosts run tools side by side, and their hooks with them. Each would find that the brief or a path's rules have not
 * been heard yet, so those that might say them take turns.
 */
export function inTurn<T>(project: Project, call: HookCall, work: () => T): T {
  const release = call.briefIfMissing || call.moment.kind === "touch" ? awaitTurn(project, call) : undefined;
  try {
    return work();
  } finally {
    release?.();
  }
}
