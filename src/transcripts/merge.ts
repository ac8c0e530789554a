import { sessionKey } from "../journal/journal.ts";
import type { Entry } from "./reading.ts";
import type { Transcript } from "./transcript.ts";

function byStart(a: Transcript | undefined, b: Transcript | undefined): number {
  const [first = "", second = ""] = [a?.opening?.event.at, b?.opening?.event.at];
  return Number(first > second) - Number(first < second);
}

/**
 * The transcripts of each session, such as its own and its subagents', with the session that began first first.
 * `onCount` hears how many sessions there are so far.
 */
export function groupBySession(transcripts: Iterable<Transcript>, onCount?: (count: number) => void): Transcript[][] {
  const groups = new Map<unknown, Transcript[]>();
  for (const transcript of transcripts) {
    const key = transcript.opening ? sessionKey(transcript.opening.session) : transcript;
    const group = groups.get(key) ?? [];
    groups.set(key, group);
    group.push(transcript);
    onCount?.(groups.size);
  }
  return Array.from(groups.values(), (group) => group.sort(byStart)).sort((a, b) => byStart(a[0], b[0]));
}

/** Interleaves streams by time, keeping each one's own order. Each entry comes with its stream's number. */
export function* mergeByTime(streams: Iterator<Entry>[]): Generator<[entry: Entry, stream: number]> {
  const heads = streams.flatMap((stream, number) => {
    const first = stream.next();
    return first.done ? [] : { stream, number, entry: first.value };
  });
  while (heads.length > 0) {
    const earliest = heads.reduce((best, head) => (head.entry.event.at < best.entry.event.at ? head : best));
    yield [earliest.entry, earliest.number];
    const next = earliest.stream.next();
    if (next.done) heads.splice(heads.indexOf(earliest), 1);
    else earliest.entry = next.value;
  }
}
