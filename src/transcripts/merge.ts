import { sessionKey } from "../journal/journal.ts";
import type { Entry } from "./reading.ts";
import type { Transcript } from "./transcript.ts";

/** The transcripts of each session, such as its own and its subagents', with the session that began first first. */
export function groupBySession(transcripts: Transcript[]): Transcript[][] {
  const startOf = ({ opening }: Transcript): string => opening?.event.at ?? "";
  const groups = new Map<unknown, Transcript[]>();
  for (const transcript of transcripts.toSorted((a, b) => startOf(a).localeCompare(startOf(b), "en"))) {
    const key = transcript.opening ? sessionKey(transcript.opening.session) : transcript;
    const group = groups.get(key) ?? [];
    groups.set(key, group);
    group.push(transcript);
  }
  return [...groups.values()];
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
