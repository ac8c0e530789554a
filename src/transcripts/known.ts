import type { Event, Session } from "../journal/event.ts";
import { redact } from "../journal/redact.ts";
import { sanitize } from "../journal/sanitize.ts";
import { fingerprint } from "../project/text.ts";

/** A journalled event that a transcript's event may turn out to be. */
interface Twin {
  hasId: boolean;
  settled: boolean;
}

const CALL_KINDS = new Set<Event["kind"]>(["command", "edit", "read", "plan", "feedback"]);
/** Past this many events without a twin, the hooks had plainly stopped. */
const MOST_WAITING = 2000;

function callIdOf(event: Event): string | undefined {
  return "callId" in event ? event.callId : undefined;
}

function isSettled(event: Event): boolean {
  return event.kind !== "command" || event.status !== "unknown";
}

/** Nearly every event is one of these, so they are shared. */
const SETTLED = { withId: { hasId: true, settled: true }, withoutId: { hasId: false, settled: true } };

function twinOf(event: Event): Twin {
  const hasId = callIdOf(event) !== undefined;
  if (!isSettled(event)) return { hasId, settled: false };
  return hasId ? SETTLED.withId : SETTLED.withoutId;
}

/** Words that closed a transcript may prove, when it has grown, not to have closed the turn. */
function kindOf({ kind }: Event): string {
  return kind === "turn-end" ? "message" : kind;
}

/** A session can hold a million events, and a number takes a fraction of a string's memory. */
function keyOf(text: string): number {
  return Number.parseInt(fingerprint(text).slice(3), 16);
}

/** Equal for two copies of one record, in whichever files they stand. */
function exactKey(event: Event): number | undefined {
  const id = callIdOf(event);
  if (CALL_KINDS.has(event.kind)) return id ? keyOf(`${event.kind} ${id}`) : undefined;
  return keyOf(`${kindOf(event)} ${event.at} ${"text" in event ? event.text?.slice(0, 24) : ""}`);
}

/** Equal for a stored event and another report of it that has no id in common, nor the same time. */
function contentKey(event: Event): number {
  const content = ["command", "text", "paths", "reward"].map((key) => event[key as keyof Event] ?? "");
  return keyOf(
    `${kindOf(event)} ${content
      .join(" ")
      .replace(/[\s"]+/g, " ")
      .trim()}`,
  );
}

/** Scripted models reuse ids, so a copy must also have the same command. */
export function inheritedKey(event: Event): number {
  return keyOf(
    `${exactKey(event)} ${event.kind === "command" ? redact(event.command.slice(0, 400)).slice(0, 24) : ""}`,
  );
}

/** What means the same wherever it stands in a journal. A failure filed after its fix would reopen it. */
function mayComeLate(event: Event): boolean {
  if (event.kind === "command") return ["rejected", "interrupted", "not-run"].includes(event.status);
  return event.kind === "feedback" || event.kind === "prompt";
}

/** What one session's journal holds already, from hooks or from an earlier import, so that nothing counts twice. */
export class Known {
  readonly #exact = new Map<number, Twin>();
  readonly #byContent = new Map<number, Twin[]>();
  readonly #inherited: Set<number>[];
  #root = "";
  #seenByHooks = false;
  #matched = false;
  #waiting: Event[] = [];

  /** `inherited` holds the histories that the session may have copied. */
  constructor(inherited: Set<number>[]) {
    this.#inherited = inherited;
  }

  /**
   * Takes in the session's own journal. Events up to `alignedUntil` were paired with the transcript's by an earlier
   * import, so a later run of the same command is not mistaken for one of them.
   */
  addJournal(events: Event[], session: Session, alignedUntil = ""): void {
    this.#root = session.root;
    for (const event of events) {
      this.#seenByHooks ||= session.origin === "live" || event.kind === "tree" || event.kind === "told";
      const twin = this.#note(event);
      if (event.at <= alignedUntil) continue;
      const key = contentKey(event);
      const twins = this.#byContent.get(key) ?? [];
      this.#byContent.set(key, twins);
      twins.push(twin);
    }
  }

  #note(event: Event, key = exactKey(event)): Twin {
    const twin = twinOf(event);
    if (key && !this.#exact.get(key)?.settled) this.#exact.set(key, twin);
    return twin;
  }

  /** Each journalled event stands for one of the transcript's, so the third run of a command pairs with the third. */
  #claimByContent(event: Event): Twin | undefined {
    if (this.#byContent.size === 0) return undefined;
    const twins = this.#byContent.get(contentKey(sanitize(event, this.#root))) ?? [];
    const index = twins.findIndex((twin) => !twin.hasId || callIdOf(event) === undefined);
    return index < 0 ? undefined : twins.splice(index, 1)[0];
  }

  #isInherited(event: Event): boolean {
    const key = this.#inherited.length > 0 ? inheritedKey(event) : 0;
    return this.#inherited.some((history) => history.has(key));
  }

  /** Given a transcript's next event, returns those that the journal should now gain. */
  admit(event: Event): Event[] {
    if (this.#isInherited(event)) return [];
    const key = exactKey(event);
    const exact = key === undefined ? undefined : this.#exact.get(key);
    const twin = exact?.hasId ? exact : (this.#claimByContent(event) ?? exact);
    const settles = twin?.hasId === true && callIdOf(event) !== undefined && !twin.settled && isSettled(event);
    this.#note(event, key);
    if (!twin) {
      if (!this.#seenByHooks) return [event];
      return this.#waiting.push(event) > MOST_WAITING ? this.rest() : [];
    }
    if (event.kind === "start") return [];
    // What came before the hooks' first event is a whole stretch of work. Later gaps are single calls, out of place.
    const isWork = (missed: Event): boolean => !this.#matched && (missed.kind === "command" || missed.kind === "edit");
    const late = this.rest().filter((missed) => mayComeLate(missed) || isWork(missed));
    this.#matched = true;
    return settles ? [...late, event] : late;
  }

  /** What the transcript holds after the last event that the hooks saw. */
  rest(): Event[] {
    return this.#waiting.splice(0);
  }
}
