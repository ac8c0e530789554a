import type { Event, Session } from "../journal/event.ts";
import { sessionKey } from "../journal/journal.ts";
import { sanitize } from "../journal/sanitize.ts";
import { Collection, type Skipped } from "./collect.ts";
import { Known } from "./known.ts";
import { groupBySession, mergeByTime } from "./merge.ts";
import { Transcript } from "./transcript.ts";

export interface ReadSession {
  key: string;
  session: Session;
  /** As a journal would hold them: redacted, clipped, and with paths relative to the session's root. */
  events: Event[];
  files: string[];
}

/** Reads transcripts, and the folders that hold them, into memory. Sessions come oldest first. */
export function readTranscripts(paths: readonly string[]): { sessions: ReadSession[]; skipped: Skipped[] } {
  const collection = new Collection();
  for (const path of paths) collection.add({ path });
  const transcripts = collection.sources.flatMap(
    (source) => collection.attempt(source.path, () => new Transcript(source, [])) ?? [],
  );
  const sessions = new Map<string, ReadSession>();
  const known = new Map<string, Known>();
  for (const group of groupBySession(transcripts)) {
    const files = [...new Set(group.map(({ source }) => source.path))];
    const streams = group.map((transcript) => collection.guard(transcript.source.path, transcript.entries()));
    for (const { session, event } of mergeByTime(streams)) {
      const key = sessionKey(session);
      const read = sessions.get(key) ?? { key, session, events: [], files };
      // Where forks copy history, a call belongs to the first session that has it.
      const scope = group[0]?.format.copiesHistory && !session.task && event.kind !== "start" ? session.host : key;
      const filter = known.get(scope) ?? new Known();
      sessions.set(key, read);
      known.set(scope, filter);
      for (const admitted of filter.admit(event)) read.events.push(sanitize(admitted, read.session.root));
    }
  }
  return { sessions: [...sessions.values()], skipped: collection.skipped };
}
