import type { Event } from "../journal/event.ts";
import { sessionKey } from "../journal/journal.ts";
import { inheritedKey } from "./known.ts";
import type { Span, Transcript } from "./transcript.ts";

/** Finds the history that a fork has copied from its parent. */
export class Forks {
  readonly #spans: Span[];
  readonly #journal: (key: string) => Iterable<{ events: Event[] }>;
  /** A session that ran for weeks may be the parent of every one that began meanwhile, and is read only once. */
  #histories = new Map<string, Set<number>>();

  constructor(spans: Span[], journal: (key: string) => Iterable<{ events: Event[] }>) {
    this.#spans = spans;
    this.#journal = journal;
  }

  /** Notes a transcript that has been read to its end. */
  add(span: Span): void {
    this.#spans.push(span);
    this.#histories.delete(span.key);
  }

  /** For each session that the transcript may have been forked from, the `inheritedKey` of its events. */
  historiesFor(transcript: Transcript, own: string): Set<number>[] {
    const parents = this.#possibleParents(transcript).filter((key) => key !== own);
    this.#histories = new Map(parents.map((key) => [key, this.#histories.get(key) ?? this.#read(key)]));
    return [...this.#histories.values()];
  }

  /** A fork's copy keeps its times, so it begins while its parent was running, unless it names its parent. */
  #possibleParents({ format, opening }: Transcript): string[] {
    if (!format.copiesHistory || !opening || opening.session.task) return [];
    const { session, event, parent } = opening;
    const running = this.#spans.filter(
      (span) => span.format === format.name && span.from <= event.at && event.at <= span.to,
    );
    return [
      ...new Set([...running.map(({ key }) => key), ...(parent ? [sessionKey({ ...session, id: parent })] : [])]),
    ];
  }

  #read(key: string): Set<number> {
    const history = new Set<number>();
    for (const { events } of this.#journal(key)) {
      for (const event of events) if (event.kind !== "start") history.add(inheritedKey(event));
    }
    return history;
  }
}
