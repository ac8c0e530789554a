import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import type { Event, Session } from "../journal/event.ts";
import { appendEvents, type JournalPart, journalFile, readJournal, sessionKey } from "../journal/journal.ts";
import { eraserOf } from "../memory/erased.ts";
import type { Store } from "../memory/store.ts";
import { tryLock } from "../project/lock.ts";
import type { Project } from "../project/project.ts";
import { localDirs } from "../project/project.ts";
import { findBookmark, importedSpans, saveBookmark } from "../transcripts/bookmarks.ts";
import type { Collection, Skipped } from "../transcripts/collect.ts";
import { gather } from "../transcripts/discover.ts";
import { Forks } from "../transcripts/forks.ts";
import { groupBySession } from "../transcripts/merge.ts";
import type { Counts, Entry } from "../transcripts/reading.ts";
import { newEntries, type Past } from "../transcripts/sift.ts";
import type { Source } from "../transcripts/source.ts";
import type { Tally, Transcript } from "../transcripts/transcript.ts";
import { digestQueue } from "./digest-queue.ts";
import { type Learned, learnedSince, recordIds } from "./learned.ts";
import { type Migrated, migrate } from "./migrate.ts";

export interface ImportOptions {
  /** Transcripts, folders of them, or another tool's memory folder. Default: what is found for this repository. */
  paths?: readonly string[];
  /** Reads and counts, and changes nothing. */
  dryRun?: boolean;
  /** Called as each session is done. */
  onProgress?: (done: number, total: number) => void;
}

/** What a whole file holds, whether or not it was imported before. */
export interface ImportedFile {
  path: string;
  format: string;
  commands: number;
  /** Commands for which the host reported an error or a non-zero exit code. */
  errored: number;
  filesEdited: number;
  prompts: number;
  /** Lines too damaged to read, if there are any. */
  lostLines?: number;
  /** The tools whose calls were not understood, if there are any. */
  unknownTools?: string[];
}

export interface ImportReport {
  files: ImportedFile[];
  migrated: Migrated[];
  skipped: Skipped[];
  /** The sessions that gained events, and how many events were new. */
  sessions: number;
  events: number;
  /** New records, the most useful first. They stay local until they are shared. */
  learned: Learned[];
}

type Tallies = Map<Source, Tally | undefined>;

/** These bound memory. */
const BATCH = { events: 1000, characters: 2_000_000 };
const JOURNAL_PART_BYTES = 1024 * 1024;
const LOCK_POLL_MS = 100;

function* journalParts(project: Project, key: string): Generator<JournalPart> {
  for (const dir of localDirs(project)) {
    for (let offset = 0; ; ) {
      const part = readJournal(journalFile(dir, key), offset, JOURNAL_PART_BYTES);
      if (part.offset === offset) break;
      offset = part.offset;
      yield part;
    }
  }
}

function sizeOf(event: Event): number {
  return ("output" in event ? event.output.length : 0) + ("text" in event ? (event.text?.length ?? 0) : 0);
}

function* batchesOf(entries: Iterable<Entry>): Generator<{ session: Session; events: Event[] }> {
  let batch: { session: Session; events: Event[]; size: number } | undefined;
  for (const { session, event } of entries) {
    if (batch && (batch.session !== session || batch.events.length >= BATCH.events || batch.size >= BATCH.characters)) {
      yield batch;
      batch = undefined;
    }
    batch ??= { session, events: [], size: 0 };
    batch.events.push(event);
    batch.size += sizeOf(event);
  }
  if (batch) yield batch;
}

/** One row for each path: a database holds many sources. */
function filesOf(tallies: Tallies): ImportedFile[] {
  const byPath = new Map<string, Tally[]>();
  for (const [{ path }, tally] of tallies) if (tally) byPath.set(path, [...(byPath.get(path) ?? []), tally]);
  return [...byPath].map(([path, parts]) => {
    const sum = (key: keyof Counts): number => parts.reduce((total, part) => total + part[key], 0);
    const unknownTools = [...new Set(parts.flatMap((part) => part.unknownTools ?? []))];
    const filesEdited = new Set(parts.flatMap(({ edited }) => edited)).size;
    return {
      path,
      format: parts[0]?.format ?? "",
      commands: sum("commands"),
      errored: sum("errored"),
      filesEdited,
      prompts: sum("prompts"),
      ...(sum("lostLines") > 0 && { lostLines: sum("lostLines") }),
      ...(unknownTools.length > 0 && { unknownTools }),
    };
  });
}

/** Opens the sources that have changed since they were imported. The others' tallies are those of their bookmarks. */
function* openChanged(project: Project, collection: Collection, tallies: Tallies): Generator<Transcript> {
  for (const source of collection.sources) {
    const earlier = findBookmark(project, source);
    const isUnchanged = earlier?.stamp === source.stamp;
    tallies.set(source, isUnchanged ? earlier.tally : undefined);
    const transcript = isUnchanged ? undefined : collection.open(source, earlier);
    if (transcript) yield transcript;
  }
}

async function importTranscripts(
  store: Store,
  collection: Collection,
  { dryRun, onProgress }: ImportOptions,
): Promise<Pick<ImportReport, "files" | "sessions" | "events">> {
  const { project } = store;
  const tallies: Tallies = new Map();
  const sessions = new Set<string>();
  let events = 0;
  let done = 0;
  let groups: Transcript[][] = [];
  const queue = digestQueue(store, () => onProgress?.(++done, groups.length));
  try {
    groups = groupBySession(openChanged(project, collection, tallies), dryRun ? undefined : queue.expect);
    const journal: Past["journal"] = (key) => journalParts(project, key);
    const forks = new Forks(groups.length > 0 ? importedSpans(project) : [], journal);
    for (const group of groups) {
      const keys = new Set<string>();
      const entries = newEntries(group, collection, { journal, forks, resumes: true, erase: eraserOf(store) });
      for (const { session, events: batch } of batchesOf(entries)) {
        // A transcript that never says where it ran is taken to have run here.
        const root = session.root || project.root;
        if (!dryRun) appendEvents(project, { ...session, root }, batch);
        keys.add(sessionKey(session));
        events += batch.length;
      }
      // Journal first: after a crash, a second reading finds its events there.
      for (const { source, bookmark } of group) {
        tallies.set(source, bookmark?.tally);
        if (bookmark?.span) forks.add(bookmark.span);
        if (bookmark && !dryRun) saveBookmark(project, source, bookmark);
      }
      for (const key of keys) sessions.add(key);
      queue.add(dryRun ? [] : [...keys]);
      await nextTurn();
    }
  } finally {
    await queue.close();
  }
  return { files: filesOf(tallies), sessions: sessions.size, events };
}

/** Two imports at once would each find the journal without the other's events. */
async function takeTurn(project: Project): Promise<() => void> {
  for (;;) {
    const release = tryLock(project, "import");
    if (release) return release;
    await sleep(LOCK_POLL_MS);
  }
}

/** Learns from past sessions, oldest first, as if their hooks had fired. Repeating it adds only what is new. */
export async function importHistory(store: Store, options: ImportOptions = {}): Promise<ImportReport> {
  const { paths = [], dryRun = false } = options;
  const release = dryRun ? undefined : await takeTurn(store.project);
  try {
    const before = recordIds(store);
    const collection = gather(paths, store.project);
    const imported = await importTranscripts(store, collection, options);
    const migrated = migrate(store, collection, dryRun);
    return { ...imported, migrated, skipped: collection.skipped, learned: learnedSince(store, before) };
  } finally {
    release?.();
  }
}
