import type { Session, Step } from "../journal/event.ts";
import { isTakenBack } from "../journal/rewind.ts";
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

/** What a session has shown since the user last spoke. It is plain data, so that a hook can save it for the next. */
export type Lead = Pick<Turn, "number" | "byProgram" | "answers" | "commands" | "edited">;

export function emptyLead(): Lead {
  return { number: 0, byProgram: false, commands: [], edited: [] };
}

/** Moves the lead on by one step, in place, and returns the turn if the step is one. */
export function takeStep(lead: Lead, key: string, host: string, { number: step, event }: Step): Turn | undefined {
  if (event.kind === "command") lead.commands = [...lead.commands, event.command].slice(-MAX_ACTIONS_RECALLED);
  if (event.kind === "edit") lead.edited = [...new Set([...lead.edited, ...event.paths])].slice(-MAX_ACTIONS_RECALLED);
  if ((event.kind === "message" || event.kind === "turn-end") && !event.agent)
    lead.answers = event.text || lead.answers;
  if (event.kind !== "feedback" && (event.kind !== "prompt" || event.agent)) return undefined;

  const turn: Turn = { ...lead, session: key, host, number: lead.number + 1, step, at: event.at, text: event.text };
  if (event.kind === "feedback") turn.refused = { callId: event.callId, command: event.command, paths: event.paths };
  else Object.assign(turn, { byProgram: event.byProgram ?? false, answers: event.question || lead.answers });
  Object.assign(lead, emptyLead(), { number: turn.number, byProgram: turn.byProgram, answers: undefined });
  return turn;
}

/** The turns among a session's steps, less those that the user took back. */
export function turnsIn(key: string, session: Session, steps: readonly Step[]): Turn[] {
  // A benchmark trial's prompt is a specification, and no user wrote it for this project.
  if (session.task !== undefined) return [];
  const lead = emptyLead();
  let turns: Turn[] = [];
  for (const step of steps) {
    const { event } = step;
    if (event.kind === "rewind") turns = turns.filter((turn) => !isTakenBack(turn, event));
    const turn = takeStep(lead, key, session.host, step);
    if (turn) turns.push(turn);
  }
  return turns;
}

/** A session's turns, oldest first. */
export function turnsOf(store: Store, key: string): Turn[] {
  const session = findSession(store, key)?.session;
  return session ? turnsIn(key, session, readSteps(store, key)) : [];
}
