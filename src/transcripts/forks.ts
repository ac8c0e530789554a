import type { Event } from "../journal/event.ts";
import { sessionKey } from "../journal/journal.ts";
import { inheritedKey } from "./event-keys.ts";
import type { Span, Transcript } from "./transcript.ts";

/** The `inheritedKey` of a session's events. */
interface History {
  isNamed: boolean;
  keys: Set<number>;
}

/** Finds the history that a fork has copied from its parent. */
export class Forks {
  readonly #spans: Span[];
  readonly #journal: (key: string) => Iterable<{ events: Event[] }>;
  /** A session that ran for weeks may be the parent of every one that began meanwhile, and is read only once. */
  #histories = new Map<string, History>();

  constructor(spans: Span[], journal: (key: string) => Iterable<{ events: Event[] }>) {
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
    return (event) => histories.some(({ keys, isNamed }) => keys.has(inheritedKey(event, isNamed)));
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
    const keys = new Set<number>();
    for (const { events } of this.#journal(key)) {
      for (const event of events) if (event.kind !== "start") keys.add(inheritedKey(event, isNamed));
    }
    return { isNamed, keys };
  }
}
