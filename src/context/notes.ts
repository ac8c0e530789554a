import type { CommandEvent, ToldEvent } from "../journal/event.ts";
import type { Store } from "../memory/store.ts";
import { adviceOnCommand, adviceOnFailure, adviceOnPaths, adviceOnPrompt } from "./advice.ts";
import { type Fitted, fitLines } from "./budget.ts";
import type { Candidate, Listener, PlannedCommand } from "./candidate.ts";
import { hasHeard, wasDenied } from "./told.ts";

/** A few lines have few tokens to spare for their frame. */
const SHORT_FRAME = { open: "<carryover>", close: "</carryover>" };
const DENIAL_FRAME = {
  open: "<carryover>",
  close: "Stopped once; the same command will run if you retry.</carryover>",
};

type Moment = Exclude<ToldEvent["moment"], "brief" | "send-back">;

/** The journal's account of something that the agent is told. */
export function toldEvent(
  store: Store,
  listener: Listener,
  moment: ToldEvent["moment"],
  { text, tokens, kept }: Fitted,
): ToldEvent & { terms?: string[] } {
  const ids = kept.flatMap((line) => line.id ?? []);
  const terms = moment === "guard" ? kept.flatMap((line) => line.terms ?? []) : undefined;
  return { kind: "told", at: store.now().toISOString(), agent: listener.agent, moment, text, tokens, ids, terms };
}

function note(
  store: Store,
  listener: Listener,
  moment: Moment,
  lines: Candidate[],
  frame = SHORT_FRAME,
): ToldEvent | undefined {
  if (lines.length === 0) return undefined;
  const fitted = fitLines(lines, store.config.budgets[moment], frame);
  return fitted.text ? toldEvent(store, listener, moment, fitted) : undefined;
}

function unheard(store: Store, listener: Listener, lines: Candidate[], prefix = ""): Candidate[] {
  return lines.filter(({ id }) => !id || !hasHeard(store, listener, prefix + id));
}

/** Says a thing once more at the moment it matters, even though the brief has listed it. */
function reminder(store: Store, listener: Listener, moment: Moment, lines: Candidate[]): ToldEvent | undefined {
  const told = note(store, listener, moment, unheard(store, listener, lines, `${moment}:`));
  return told && { ...told, ids: told.ids.flatMap((id) => [id, `${moment}:${id}`]) };
}

export function noteOnPrompt(store: Store, listener: Listener, prompt: string): ToldEvent | undefined {
  return note(store, listener, "prompt", unheard(store, listener, adviceOnPrompt(store, prompt, listener)));
}

/** `only` is for callers that can either stop a command or comment on it, but not both at one time. */
export function noteOnCommand(
  store: Store,
  listener: Listener,
  planned: PlannedCommand,
  only?: "denial" | "advice",
): ToldEvent | undefined {
  const lines = adviceOnCommand(store, planned, listener).filter(({ id }) => !id || !wasDenied(store, listener, id));
  // Without an id, a denial could not be remembered and would stop every retry.
  const denial = note(
    store,
    listener,
    "guard",
    lines.filter((line) => line.deny && line.id && only !== "advice"),
    DENIAL_FRAME,
  );
  if (!denial && only === "denial") return undefined;
  const told = denial ? { ...denial, denied: true } : reminder(store, listener, "guard", lines);
  return told && { ...told, command: planned.command };
}

export function noteOnFailure(store: Store, listener: Listener, event: CommandEvent): ToldEvent | undefined {
  const told = reminder(store, listener, "failure", adviceOnFailure(store, event, listener));
  return told && { ...told, command: event.command };
}

export function noteOnPaths(store: Store, listener: Listener, paths: readonly string[]): ToldEvent | undefined {
  return reminder(store, listener, "path", adviceOnPaths(store, paths, listener));
}
