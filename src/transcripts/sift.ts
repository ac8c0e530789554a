import type { Event, Session } from "../journal/event.ts";
import { sessionKey } from "../journal/journal.ts";
import { relativeTo } from "../project/paths.ts";
import type { Collection } from "./collect.ts";
import type { Forks } from "./forks.ts";
import { type Journalled, Known, type Trail } from "./known.ts";
import { mergeByTime } from "./merge.ts";
import type { Entry } from "./reading.ts";
import type { Transcript } from "./transcript.ts";

/** What has been recorded before. */
export interface Past {
  journal: Journalled;
  forks: Forks;
  /** Whether bookmarks are kept, so that a later reading goes on from this one. */
  resumes: boolean;
  /** Takes out the words that were forgotten, as was done in the journal. */
  erase?(event: Event): Event;
}

interface Recalled {
  session: Session;
  known: Known;
  isInherited(event: Event): boolean;
  /** One for each transcript of the group. */
  trails: Trail[];
}

function recall(session: Session, group: Transcript[], past: Past): Recalled {
  const key = sessionKey(session);
  const known = new Known();
  let journalled: Session | undefined;
  for (const part of past.journal(key)) {
    journalled = part.session ?? journalled;
    known.addJournal(part.events, journalled ?? session);
  }
  return {
    session: journalled ? { ...journalled, origin: "imported" } : session,
    known,
    isInherited: past.forks.inheritedBy(group[0] as Transcript, key),
    trails: group.map(({ resume, opening }) => ({
      alignedUntil: resume?.reading.at ?? "",
      key: resume?.offset ?? 0,
      isExport: opening?.isExport,
    })),
  };
}

/** A subagent that starts in a subfolder keeps its session's root. A root that was only assumed gives way. */
function settleRoot(session: Session, own: string): void {
  if (own && own !== session.root && relativeTo(session.root, own) === undefined) session.root = own;
}

/** Reads the transcripts of one session together, and yields the events that the past does not hold. */
export function* newEntries(group: Transcript[], collection: Collection, past: Past): Generator<Entry> {
  const sessions = new Map<string, Recalled>();
  const streams = group.map((transcript) => collection.guard(transcript.source.path, transcript.entries(past.resumes)));
  for (const [read, stream] of mergeByTime(streams)) {
    const entry = past.erase ? { ...read, event: past.erase(read.event) } : read;
    const key = `${entry.session.host} ${entry.session.id}`;
    const recalled = sessions.get(key) ?? recall(entry.session, group, past);
    sessions.set(key, recalled);
    settleRoot(recalled.session, entry.session.root);
    if (recalled.isInherited(entry.event)) continue;
    for (const event of recalled.known.admit(entry, recalled.trails[stream] as Trail))
      yield { session: recalled.session, event };
  }
  for (const { session, known } of sessions.values()) for (const event of known.rest()) yield { session, event };
}
