import type { Edit } from "../evidence/shell/edits.ts";
import type { CommandEvent, Firing, ToldEvent } from "../journal/event.ts";
import type { Store } from "../memory/store.ts";
import {
  adviceOnCommand,
  adviceOnEdit,
  adviceOnFailure,
  adviceOnFinish,
  adviceOnPaths,
  adviceOnPrompt,
  type Touched,
} from "./advice.ts";
import { type Fitted, type Frame, fitLines, STOP_BUDGETS } from "./budget.ts";
import type { Candidate, Listener, PlannedCommand } from "./candidate.ts";
import { noticeOf, type Told } from "./notices.ts";
import { hasHeard, wasDenied } from "./told.ts";

/** A few lines have few tokens to spare for their frame. */
const SHORT_FRAME = { open: "<carryover>", close: "</carryover>" };
/** Some hosts show a stop to the person as it is, so it has no tags. Transcript readers know it by its first words. */
const stopFrame = (what: string): Frame => ({
  open: `Stopped once by Carryover; the same ${what} will go through if you retry.`,
  close: "",
});

type Moment = Exclude<ToldEvent["moment"], "brief" | "send-back">;

/** The journal's account of something that the agent is told. */
export function toldEvent(
  store: Store,
  listener: Listener,
  moment: ToldEvent["moment"],
  { text, tokens, kept }: Fitted,
): Told {
  const ids = kept.flatMap((line) => line.id ?? []);
  const terms = moment === "guard" ? kept.flatMap((line) => line.terms ?? []) : undefined;
  const at = store.now().toISOString();
  return {
    kind: "told",
    at,
    agent: listener.agent,
    moment,
    text,
    tokens,
    ids,
    terms,
    rules: firingsOf(kept),
    notice: noticeOf(kept),
  };
}

function firingsOf(lines: readonly Candidate[]): Firing[] | undefined {
  const firings = lines.flatMap(({ firing }) => firing ?? []);
  return firings.length > 0 ? firings : undefined;
}

function note(store: Store, listener: Listener, moment: Moment, lines: Candidate[]): Told | undefined {
  if (lines.length === 0) return undefined;
  const advice = lines.map((line) => ({ ...line, deny: false }));
  const fitted = fitLines(advice, store.config.budgets[moment], SHORT_FRAME);
  return fitted.text ? toldEvent(store, listener, moment, fitted) : undefined;
}

/** A rule keeps its own account of what it has stopped. Anything else stops a session once. */
function notYetStopped(store: Store, listener: Listener, lines: Candidate[]): Candidate[] {
  return lines.filter(({ id, firing }) => firing || !id || !wasDenied(store, listener, id));
}

function stop(
  store: Store,
  listener: Listener,
  moment: "guard" | "send-back",
  lines: Candidate[],
  frame: Frame,
): Told | undefined {
  // Without an id, a stop could not be remembered and would meet every retry.
  const reasons = lines.filter(({ deny, id }) => deny && id);
  if (reasons.length === 0) return undefined;
  const fitted = fitLines(reasons, STOP_BUDGETS * store.config.budgets.guard, frame);
  if (!fitted.text) return undefined;
  // A reason that did not fit has had its stop too, so that the retry goes through.
  const ids = reasons.flatMap(({ id }) => id ?? []);
  return { ...toldEvent(store, listener, moment, fitted), ids, rules: firingsOf(reasons), denied: true };
}

function unheard(store: Store, listener: Listener, lines: Candidate[], prefix = ""): Candidate[] {
  return lines.filter(({ id }) => !id || !hasHeard(store, listener, prefix + id));
}

/** Says a thing once more at the moment it matters, even though the brief has listed it. */
function reminder(store: Store, listener: Listener, moment: Moment, lines: Candidate[]): Told | undefined {
  const told = note(store, listener, moment, unheard(store, listener, lines, `${moment}:`));
  return told && { ...told, ids: told.ids.flatMap((id) => [id, `${moment}:${id}`]) };
}

export function noteOnPrompt(store: Store, listener: Listener, prompt: string): Told | undefined {
  return note(store, listener, "prompt", unheard(store, listener, adviceOnPrompt(store, prompt, listener)));
}

/** `only` is for callers that can either stop a command or comment on it, but not both at one time. */
export function noteOnCommand(
  store: Store,
  listener: Listener,
  planned: PlannedCommand,
  only?: "denial" | "advice",
): Told | undefined {
  const lines = notYetStopped(store, listener, adviceOnCommand(store, planned, listener));
  const denial = only === "advice" ? undefined : stop(store, listener, "guard", lines, stopFrame("command"));
  if (!denial && only === "denial") return undefined;
  const told = denial ?? reminder(store, listener, "guard", lines);
  return told && { ...told, command: planned.command };
}

/** Not every host passes on advice before an edit, so a rule that only advises speaks when the file is read or changed. */
export function stopOnEdit(store: Store, listener: Listener, edits: readonly Edit[]): Told | undefined {
  return stop(store, listener, "guard", adviceOnEdit(store, edits, listener), stopFrame("edit"));
}

export function stopOnFinish(store: Store, listener: Listener): Told | undefined {
  const lines = notYetStopped(store, listener, adviceOnFinish(store, listener));
  return stop(store, listener, "send-back", lines, { open: "Sent back once by Carryover.", close: "" });
}

export function noteOnFailure(store: Store, listener: Listener, event: CommandEvent): Told | undefined {
  const told = reminder(store, listener, "failure", adviceOnFailure(store, event, listener));
  return told && { ...told, command: event.command };
}

export function noteOnPaths(store: Store, listener: Listener, touched: Touched): Told | undefined {
  return reminder(store, listener, "path", adviceOnPaths(store, touched, listener));
}
