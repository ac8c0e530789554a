import { historyOf } from "../../src/failures/list.ts";
import { failureIdOf } from "../../src/failures/records.ts";
import type { Event } from "../../src/journal/event.ts";
import { journalFile, readJournal } from "../../src/journal/journal.ts";
import type { Replayed } from "../../src/lifecycle/replay.ts";
import { findRecord } from "../../src/memory/records.ts";
import type { Store } from "../../src/memory/store.ts";
import { clipMiddle, fingerprint } from "../../src/project/text.ts";
import type { Project } from "./score.ts";

/** A stop or a recalled fix, with what a judge needs to say whether it was right. */
export interface Item {
  project: string;
  callId?: string;
  trap: string;
  command: string;
  output: string;
  told: string[];
  fix?: string;
  /** The latest earlier episode: its failure, and the steps up to its end if it had one. */
  earlier: string[];
  /** What the agent really did next. */
  next: string[];
}

const SEED = "third";
const MOST = { items: 100, ofOneTrap: 10, steps: 16 };

function describe(event: Event, length = 300): string[] {
  if (event.kind === "edit") return [`edit ${event.paths.join(", ")}\n${clipMiddle(event.diff ?? "", length)}`];
  if (event.kind !== "command") return [];
  const how = [event.status, event.cwd, event.escalated && "outside the sandbox"].filter(Boolean).join(", ");
  return [`$ ${clipMiddle(event.command, 300)} (${how})\n${clipMiddle(event.output, length)}`];
}

function earlierEpisode(store: Store, failure: string, call: Replayed, eventsOf: (key: string) => Event[]): string[] {
  const before = historyOf(store, failure).filter(({ at }) => at < call.event.at);
  const isPair = (end: (typeof before)[number]) => (start: (typeof before)[number]) =>
    start.what === "failed" && start.session === end.session && start.step < end.step;
  const end = before.findLast((moment) => moment.what === "resolved" && before.some(isPair(moment)));
  const start = before.findLast(end ? isPair(end) : ({ what }) => what === "failed");
  if (!start) return [];
  const [first, ...rest] = eventsOf(start.session).slice(start.step - 1, (end ?? start).step);
  return [...describe(first as Event, 2_500), ...rest.flatMap((event) => describe(event)).slice(-MOST.steps)];
}

export function itemsOf({ name, calls }: Project, store: Store): Item[] {
  const eventsOf = (key: string): Event[] => readJournal(journalFile(store.project.localDir, key)).events;
  return calls.flatMap((call): Item[] => {
    const { event, warning, recall, fix } = call;
    const record = findRecord(store, (recall ?? warning)?.id ?? "");
    const trap = record ? failureIdOf(record) : (recall ?? warning)?.id;
    if (!trap || !(warning || fix)) return [];
    const events = eventsOf(call.session);
    const index = events.findLastIndex((other) => other.kind === "command" && other.callId === event.callId);
    return [
      {
        ...{ project: name, callId: event.callId, trap, command: clipMiddle(event.command, 600) },
        output: clipMiddle(event.output, 2_500),
        told: [warning?.text ?? [], recall?.text ?? []].flat(),
        fix,
        earlier: earlierEpisode(store, trap, call, eventsOf),
        next: events
          .slice(index + 1)
          .flatMap((later) => describe(later))
          .slice(0, 4),
      },
    ];
  });
}

/** The same sample every time, and none that was picked for looking good. */
export function sample(items: Item[]): Item[] {
  const order = (item: Item): string => fingerprint(`${SEED} ${item.callId}`);
  const taken = new Map<string, number>();
  return items
    .toSorted((a, b) => (order(a) < order(b) ? -1 : 1))
    .filter(({ project, trap }) => {
      const count = (taken.get(project + trap) ?? 0) + 1;
      taken.set(project + trap, count);
      return count <= MOST.ofOneTrap;
    })
    .slice(0, MOST.items);
}
