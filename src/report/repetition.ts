import type { Store } from "../memory/store.ts";
import { dayOf } from "../project/dates.ts";
import { repeatedRecords } from "../rules/repeats.ts";
import type { Activity } from "./activity.ts";

/** How often the user had to repeat themselves. */
export interface Repetition {
  /** The latest weeks that had a session, oldest first. `from` is the Monday. */
  weeks: { from: string; sessions: number; saidAgain: number }[];
  /** What they said most often. */
  most: { id: string; text: string; times: number }[];
}

const MOST = { weeks: 8, records: 5 };

function mondayOf(instant: string): string {
  const day = new Date(dayOf(instant));
  day.setUTCDate(day.getUTCDate() - ((day.getUTCDay() + 6) % 7));
  return day.toISOString().slice(0, 10);
}

export function repetitionOf(store: Store, sessions: readonly Activity[]): Repetition {
  const weeks = new Map<string, Repetition["weeks"][number]>();
  for (const { startedAt, saidAgain } of sessions) {
    const from = mondayOf(startedAt);
    const week = weeks.get(from) ?? { from, sessions: 0, saidAgain: 0 };
    weeks.set(from, { from, sessions: week.sessions + 1, saidAgain: week.saidAgain + saidAgain });
  }
  const most = repeatedRecords(store)
    .filter(({ archived }) => !archived)
    .map(({ id, text, quotes = [] }) => ({ id, text, times: quotes.length }))
    .sort((a, b) => b.times - a.times);
  return { weeks: [...weeks.values()].slice(-MOST.weeks), most: most.slice(0, MOST.records) };
}
