import type { Event, Session } from "../journal/event.ts";
import { sanitize } from "../journal/sanitize.ts";
import { hashOf } from "../project/text.ts";
import { callIdOf, callKey, contentKey, gistOf } from "./event-keys.ts";
import type { Entry } from "./reading.ts";

/** Reads a session's events, a part at a time. The first part has its header. */
export type Journalled = (key: string) => Iterable<{ session?: Session; events: Event[] }>;

/** A journalled event that a transcript's event may turn out to be. */
interface Twin {
  id?: string;
  at: string;
  agent?: string;
}

/** Where one transcript stands among the session's events. */
export interface Trail {
  /** An earlier import paired its events up to this time, so a later run of the same command is none of them. */
  alignedUntil: string;
  /** Sums up its events so far. */
  key: number;
  isExport?: boolean;
}

/** Past this many events without a twin, the hooks had plainly stopped. */
const MOST_WAITING = 2000;

function isSettled(event: Event): boolean {
  return event.kind !== "command" || event.status !== "unknown";
}

/** What means the same wherever it stands in a journal. A failure filed after its fix would reopen it. */
function mayComeLate(event: Event): boolean {
  if (event.kind === "command") return ["rejected", "interrupted", "not-run"].includes(event.status);
  return event.kind === "feedback" || event.kind === "prompt";
}

/** It depends on their order, and stays within the whole numbers that a double holds. */
function follow(trail: Trail, key: number): void {
  trail.key = (trail.key * 3 + key) % 2 ** 50;
}

/**
 * Equal for two copies of a record without an id, in whichever files they stand. Words are told by their time. What has
 * no time, and a call, which may be made twice at once, is told by all that came before it.
 */
function copyKey({ event, undated }: Entry, trail: Trail): number {
  const own = hashOf(`${gistOf(event)} ${event.agent} ${undated ? "" : event.at}`);
  follow(trail, own);
  return undated || "command" in event || "paths" in event ? trail.key : own;
}

/** What one session's journal holds already, from hooks or from an earlier import, so that nothing counts twice. */
export class Known {
  /** Whether each call's outcome is known. */
  readonly #calls = new Map<number, boolean>();
  readonly #copies = new Set<number>();
  readonly #byContent = new Map<number, Twin[]>();
  #root = "";
  #lastAt = "";
  #seenByHooks = false;
  #matched = false;
  #waiting: Event[] = [];

  /** Takes in the session's own journal. */
  addJournal(events: Event[], session: Session): void {
    this.#root = session.root;
    for (const event of events) {
      this.#seenByHooks ||= session.origin === "live" || event.kind === "tree" || event.kind === "told";
      if (event.at > this.#lastAt) this.#lastAt = event.at;
      const call = callKey(event);
      if (call !== undefined) this.#calls.set(call, this.#calls.get(call) || isSettled(event));
      const key = contentKey(event);
      const twins = this.#byContent.get(key) ?? [];
      this.#byContent.set(key, twins);
      twins.push({ id: callIdOf(event), at: event.at, agent: event.agent });
    }
  }

  /** Each journalled event stands for one of the transcript's, so the third run of a command pairs with the third. */
  #claimByContent({ event, undated }: Entry, { alignedUntil }: Trail): boolean {
    if (this.#byContent.size === 0) return false;
    const twins = this.#byContent.get(contentKey(sanitize(event, this.#root))) ?? [];
    const own = callIdOf(event);
    const index = twins.findIndex(({ id, at, agent }) => {
      // Hooks keep an id that a model reuses as it is, where a reader makes it unique.
      if (id && own && !(this.#seenByHooks && own.startsWith(`${id}#`))) return false;
      // Hooks have their own clock, and their own names for subagents. A start takes a neighbour's time, as a reward does.
      if (this.#seenByHooks || event.kind === "start") return at > alignedUntil || at === event.at;
      return agent === event.agent && (undated || event.kind === "reward" || at === event.at);
    });
    if (index >= 0) twins.splice(index, 1);
    return index >= 0;
  }

  /** `settles`: the call is known, but not yet its outcome. */
  #standingOf(entry: Entry, trail: Trail): "new" | "known" | "settles" {
    // An export rewrites the paths in what was said, so only its times show what the journal had then.
    if (trail.isExport && entry.event.at <= this.#lastAt) return "known";
    const call = callKey(entry.event);
    if (call === undefined) {
      const isCopy = this.#copies.size === this.#copies.add(copyKey(entry, trail)).size;
      return isCopy || this.#claimByContent(entry, trail) ? "known" : "new";
    }
    follow(trail, call);
    const wasSettled = this.#calls.get(call);
    this.#calls.set(call, wasSettled || isSettled(entry.event));
    if (wasSettled === undefined) return this.#claimByContent(entry, trail) ? "known" : "new";
    return !wasSettled && isSettled(entry.event) ? "settles" : "known";
  }

  /** Given a transcript's next entry, returns the events that the journal should now gain. */
  admit(entry: Entry, trail: Trail): Event[] {
    const { event } = entry;
    const standing = this.#standingOf(entry, trail);
    if (standing === "new") {
      if (!this.#seenByHooks) return [event];
      return this.#waiting.push(event) > MOST_WAITING ? this.rest() : [];
    }
    if (event.kind === "start") return [];
    // What came before the hooks' first event is a whole stretch of work. Later gaps are single calls, out of place.
    const isWork = (missed: Event): boolean => !this.#matched && (missed.kind === "command" || missed.kind === "edit");
    const late = this.rest().filter((missed) => mayComeLate(missed) || isWork(missed));
    this.#matched = true;
    return standing === "settles" ? [...late, event] : late;
  }

  /** What the transcript holds after the last event that the hooks saw. */
  rest(): Event[] {
    return this.#waiting.splice(0);
  }
}
