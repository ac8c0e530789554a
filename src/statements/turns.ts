import type { Event, Session, Step } from "../journal/event.ts";
import type { Store } from "../memory/store.ts";
import { readSteps } from "../work/session-lookup.ts";
import { findSession } from "../work/sessions.ts";

/** One thing that the user typed, with what the agent had just said or done. */
export interface Turn {
  /** The key of its session. */
  session: string;
  host: string;
  /** Its place among the session's turns, and among all its steps. Both count from 1. */
  number: number;
  step: number;
  at: string;
  text: string;
  /** The host says that a program sent it, so what it states is only suggested. */
  byProgram: boolean;
  /** The agent's last words before it, or the question that it answers. */
  answers?: string;
  /** The tool call that the user refused with these words. */
  refused?: { callId?: string; command?: string; paths?: string[] };
  /** What the agent last ran and edited before it, since the user's previous turn. */
  commands: string[];
  edited: string[];
}

const MAX_ACTIONS_RECALLED = 8;

/** The turns among a session's steps, less those that the user took back. */
export function turnsIn(key: string, session: Session, steps: readonly Step[]): Turn[] {
  // A benchmark trial's prompt is a specification, and no user wrote it for this project.
  if (session.task !== undefined) return [];
  let turns: Turn[] = [];
  let before: Event[] = [];
  let number = 0;
  for (const { number: step, event } of steps) {
    if (event.kind === "rewind") turns = turns.filter(({ at }) => at < event.since);
    if (event.kind !== "feedback" && (event.kind !== "prompt" || event.agent)) {
      before.push(event);
      continue;
    }
    const isRefusal = event.kind === "feedback";
    const agentsWords = before.flatMap((one) =>
      (one.kind === "message" || one.kind === "turn-end") && !one.agent ? one.text || [] : [],
    );
    turns.push({
      session: key,
      host: session.host,
      number: ++number,
      step,
      at: event.at,
      text: event.text,
      byProgram: (isRefusal ? turns.at(-1)?.byProgram : event.byProgram) ?? false,
      answers: (!isRefusal && event.question) || agentsWords.at(-1),
      refused: isRefusal ? { callId: event.callId, command: event.command, paths: event.paths } : undefined,
      commands: before.flatMap((one) => (one.kind === "command" ? one.command : [])).slice(-MAX_ACTIONS_RECALLED),
      edited: [...new Set(before.flatMap((one) => (one.kind === "edit" ? one.paths : [])))].slice(
        -MAX_ACTIONS_RECALLED,
      ),
    });
    before = [];
  }
  return turns;
}

/** A session's turns, oldest first. */
export function turnsOf(store: Store, key: string): Turn[] {
  const session = findSession(store, key)?.session;
  return session ? turnsIn(key, session, readSteps(store, key)) : [];
}
