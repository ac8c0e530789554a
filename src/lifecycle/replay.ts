import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Listener } from "../context/candidate.ts";
import { noteOnCommand } from "../context/notes.ts";
import { render } from "../context/render.ts";
import { type FailureCandidate, failureGuard, failureRecall } from "../context/sources/failures.ts";
import { type Outcome, readRun } from "../evidence/outcome.ts";
import type { CommandEvent, Event } from "../journal/event.ts";
import type { Store } from "../memory/store.ts";
import { inboxOf } from "../project/project.ts";
import type { ReadSession } from "../transcripts/read.ts";
import { observe } from "./digest.ts";
import { openStore } from "./open.ts";

/** One recorded command, and what the agent would have been told around it. */
export interface Replayed {
  session: string;
  event: CommandEvent;
  outcome: Outcome;
  hidden: boolean;
  /** What the guard said before it, if only to advise. */
  spoke?: string;
  /** The guard's denial. */
  warning?: { id?: string; text: string; fix?: string };
  /** What was known of its failure. A context is told that only once, but it is recognised every time. */
  recall?: FailureCandidate & { text: string };
  fix?: string;
  /** From the step before it to the step after it. */
  spentMs: number;
}

const BEARS_ON_FAILURES: ReadonlySet<Event["kind"]> = new Set(["start", "prompt", "feedback", "edit", "compaction"]);

/** A longer gap between two steps is someone away from the keyboard. */
const LONGEST_GAP_MS = 120_000;

/** Runs `work` on an empty store that sees none of the user's records, and removes it. */
export function withThrowawayStore<T>(work: (store: Store) => T): T {
  const root = mkdtempSync(join(tmpdir(), "carryover-backtest-"));
  const store = openStore({ root, worktree: "", localDir: inboxOf(root), writableDir: inboxOf(root) });
  try {
    return work({ ...store, places: store.places.filter(({ scope }) => scope !== "global") });
  } finally {
    store.close();
    rmSync(root, { recursive: true, force: true });
  }
}

function timeAround(events: readonly Event[], index: number): number {
  const gap = (from?: Event, to?: Event): number =>
    from && to && to.kind !== "prompt"
      ? Math.max(0, Math.min(LONGEST_GAP_MS, Date.parse(to.at) - Date.parse(from.at))) || 0
      : 0;
  return gap(events[index - 1], events[index]) + gap(events[index], events[index + 1]);
}

function worded(candidate: FailureCandidate): FailureCandidate & { text: string } {
  return { ...candidate, text: render(candidate) };
}

function guard(store: Store, listener: Listener, event: CommandEvent): Pick<Replayed, "spoke" | "warning"> {
  // A call that the host cancelled before it began reaches no hook.
  if (event.status === "not-run") return {};
  const told = noteOnCommand(store, listener, event);
  if (!told) return {};
  // The guard also enforces the user's rules, which have no trap behind them.
  const trap = failureGuard(store, event, listener).find(({ id }) => id && told.ids.includes(id));
  observe(store, listener.session, [told]);
  return { spoke: told.text, warning: told.denied ? (trap ? worded(trap) : { text: told.text }) : undefined };
}

/** The events of all sessions in the order of their times, each with its index in its session. */
export function timelineOf(sessions: readonly ReadSession[]): { read: ReadSession; event: Event; index: number }[] {
  const timeline = sessions.flatMap((read) => {
    // A clock that steps back must not reorder a session.
    let at = "";
    return read.events.map((event, index) => {
      if (event.at > at) at = event.at;
      return { read, event, index, at };
    });
  });
  return timeline.sort((a, b) => Number(a.at > b.at) - Number(a.at < b.at));
}

/** Plays sessions through the hook's own steps, interleaved by time, so that each knows only what came before it. */
export function replay(store: Store, sessions: readonly ReadSession[]): Replayed[] {
  const calls = new Map<string, Replayed>();
  for (const { read, event, index } of timelineOf(sessions)) {
    const { key, session, events } = read;
    const then: Store = { ...store, now: () => new Date(event.at) };
    if (event.kind !== "command") {
      if (BEARS_ON_FAILURES.has(event.kind)) observe(then, session, [event]);
      continue;
    }
    const listener: Listener = { key, session, agent: event.agent };
    const call = `${key} ${event.callId ?? index}`;
    // A second event for one call settles a command that was left running.
    const { spoke, warning } = calls.get(call) ?? guard(then, listener, event);
    observe(then, session, [event]);
    const { outcome, hidden } = readRun(event, session.root);
    const [recall] = outcome === "failed" ? failureRecall(then, event, listener).map(worded) : [];
    const fix = warning?.fix ?? recall?.fix;
    calls.set(call, {
      session: key,
      event,
      outcome,
      hidden,
      spoke,
      warning,
      recall,
      fix,
      spentMs: timeAround(events, index),
    });
  }
  return [...calls.values()];
}
