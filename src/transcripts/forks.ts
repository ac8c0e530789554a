import type { Event } from "../journal/event.ts";
import { sessionKey } from "../journal/journal.ts";
import { sanitize } from "../journal/sanitize.ts";
import { contentKey, inheritedKey } from "./event-keys.ts";
import type { Journalled } from "./known.ts";
import type { Span, Transcript } from "./transcript.ts";

/** Hooks have their own clock, which is this close to the transcript's. */
const HOOK_LAG_MS = 5000;

/** What a session's journal holds, as far as is needed to recognise a copy. */
interface History {
  isNamed: boolean;
  /** The `inheritedKey` of each event. */
  keys: Set<number>;
  /** The times at which hooks heard words, by their `contentKey`. */
  heard: Map<number, number[]>;
}

function holds({ keys, isNamed, heard }: History, event: Event): boolean {
  if (keys.has(inheritedKey(event, isNamed))) return true;
  const times = heard.size > 0 && "text" in event && heard.get(contentKey(sanitize(event, "")));
  return times ? times.some((time) => Math.abs(time - Date.parse(event.at)) < HOOK_LAG_MS) : false;
}

/** Finds the history that a fork has copied from its parent. */
export class Forks {
  readonly #spans: Span[];
  readonly #journal: Journalled;
  /** A session that ran for weeks may be the parent of every one that began meanwhile, and is read only once. */
  #histories = new Map<string, History>();

  constructor(spans: Span[], journal: Journalled) {
    this.#spans = spans;
    this.#journal = journal;
  }

  /** Notes a transcript that has been read to its end. */
  add(span: Span): void {
    this.#spans.push(span);
    this.#histories.delete(span.key);
  }

  /** A test for the events that a transcript has copied from a session that it may have been forked from. */
  inheritedBy(transcript: Transcript, own: string): (event: Event) => boolean {
    const parents = [...this.#possibleParents(transcript)].filter(([key]) => key !== own);
    this.#histories = new Map(parents.map(([key, isNamed]) => [key, this.#history(key, isNamed)]));
    const histories = [...this.#histories.values()];
    return (event) => histories.some((history) => holds(history, event));
  }

  /** A fork's copy keeps its times, so it begins while its parent was running, unless it names its parent (true). */
  #possibleParents({ format, opening }: Transcript): Map<string, boolean> {
    if (!format.copiesHistory || !opening || opening.session.task) return new Map();
    const { session, event, parent, undated } = opening;
    const running = this.#spans.filter(
      (span) => !undated && span.format === format.name && span.from <= event.at && event.at <= span.to,
    );
    const parents = new Map(running.map(({ key }) => [key, false]));
    return parent ? parents.set(sessionKey({ ...session, id: parent }), true) : parents;
  }

  #history(key: string, isNamed: boolean): History {
    const held = this.#histories.get(key);
    if (held?.isNamed === isNamed) return held;
    const history: History = { isNamed, keys: new Set(), heard: new Map() };
    let isLive = false;
    for (const { session, events } of this.#journal(key)) {
      isLive ||= session?.origin === "live";
      for (const event of events) {
        if (event.kind !== "start") history.keys.add(inheritedKey(event, isNamed));
        if (!isLive || (event.kind !== "prompt" && event.kind !== "turn-end")) continue;
        const words = contentKey(event);
        history.heard.set(words, [...(history.heard.get(words) ?? []), Date.parse(event.at)]);
      }
    }
    return history;
  }
}
