import type { Event, Session } from "../journal/event.ts";
import { sessionKey } from "../journal/journal.ts";
import { sanitize } from "../journal/sanitize.ts";
import type { Project } from "../project/project.ts";
import { listSome, oneLine } from "../project/text.ts";
import type { Skipped } from "./collect.ts";
import { gather } from "./discover.ts";
import { Forks } from "./forks.ts";
import { groupBySession } from "./merge.ts";
import { newEntries, type Past } from "./sift.ts";

export interface ReadSession {
  key: string;
  session: Session;
  /** As a journal would hold them: redacted, clipped, and with paths relative to the session's root. */
  events: Event[];
  files: string[];
}

/** Enough of an event to recognise a copy of it. */
function outline(event: Event): Event {
  return { ...event, ...("output" in event && { output: "" }), ...("diff" in event && { diff: undefined }) };
}

/**
 * Reads transcripts, and the folders that hold them, one session at a time and oldest first, changing nothing. Given
 * a project and no paths, it reads those that `import` would find. What cannot be read is added to `skipped`.
 */
export function* streamTranscripts(
  paths: readonly string[],
  skipped: Skipped[],
  project?: Project,
): Generator<ReadSession> {
  const collection = gather(paths, project);
  const outlines = new Map<string, { session: Session; events: Event[] }[]>();
  const journal: Past["journal"] = (key) => outlines.get(key) ?? [];
  const past: Past = { journal, forks: new Forks([], journal), resumes: false };
  const transcripts = Array.from(collection.sources, (source) => collection.open(source) ?? []).flat();
  for (const group of groupBySession(transcripts)) {
    const files = [...new Set(group.map(({ source }) => source.path))];
    const sessions = new Map<string, ReadSession>();
    for (const { session, event } of newEntries(group, collection, past)) {
      const key = sessionKey(session);
      const read = sessions.get(key) ?? { key, session, events: [], files };
      sessions.set(key, read);
      read.events.push(sanitize(event, session.root));
    }
    for (const read of sessions.values()) {
      const { key, session, events } = read;
      if (!session.task) outlines.set(key, [...(outlines.get(key) ?? []), { session, events: events.map(outline) }]);
      yield read;
    }
    for (const { bookmark, source } of group) {
      if (bookmark?.span) past.forks.add(bookmark.span);
      const tools = bookmark?.tally.commands === 0 && bookmark.tally.unknownTools;
      const reason = tools && `It holds no command, and its calls of ${listSome(tools, 5)} were not understood.`;
      if (reason) skipped.push({ path: source.path, reason: oneLine(reason) });
    }
  }
  skipped.push(...collection.skipped);
}

/** The same, all at once. */
export function readTranscripts(
  paths: readonly string[],
  project?: Project,
): { sessions: ReadSession[]; skipped: Skipped[] } {
  const skipped: Skipped[] = [];
  return { sessions: [...streamTranscripts(paths, skipped, project)], skipped };
}
