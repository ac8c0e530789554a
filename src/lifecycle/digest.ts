import { statSync } from "node:fs";
import { effectsDigester } from "../context/effects.ts";
import { toldDigester } from "../context/told.ts";
import { failureDigesters } from "../failures/digester.ts";
import type { Event, Session } from "../journal/event.ts";
import { appendEvents, journalFile, listJournals, readJournal, sessionKey } from "../journal/journal.ts";
import { learningDigesters } from "../learning/triggers.ts";
import { MOVES_SCHEMA } from "../memory/moves.ts";
import { RECORD_SCHEMA } from "../memory/record-index.ts";
import type { Digester, Store } from "../memory/store.ts";
import { type Deadline, NO_DEADLINE } from "../project/deadline.ts";
import { PROOF_SCHEMA } from "../rules/proof.ts";
import { resultsDigester } from "../rules/results.ts";
import { statementDigester } from "../statements/digester.ts";
import { workDigesters } from "../work/digesters.ts";

const DIGESTERS: Digester[] = [
  ...failureDigesters,
  // Before the work, which counts a constraint as something to hand on.
  statementDigester,
  ...workDigesters,
  toldDigester,
  ...learningDigesters,
  effectsDigester,
  resultsDigester,
];

export const INDEX_SCHEMA: string = [
  RECORD_SCHEMA,
  MOVES_SCHEMA,
  PROOF_SCHEMA,
  "create table journals(name text primary key, offset integer, steps integer, session text)",
  ...DIGESTERS.map((digester) => digester.schema),
].join(";");

/** Bytes digested under one hold of the write lock. Far above the longest line that a journal can hold. */
const CHUNK_BYTES = 1024 * 1024;

interface Journal {
  key: string;
  file: string;
  /** Its row in `journals`, which keeps an inbox's journal apart from the store's own of the same session. */
  name: string;
}

function prefixOf({ project }: Store, dir: string): string {
  return dir === project.localDir ? "" : "inbox/";
}

function journalIn(store: Store, dir: string, key: string): Journal {
  return { key, file: journalFile(dir, key), name: prefixOf(store, dir) + key };
}

function sizeOf(journal: Journal): number {
  return statSync(journal.file, { throwIfNoEntry: false })?.size ?? 0;
}

/** Returns false when nothing but an unfinished line was left. */
function digestChunk(store: Store, { key, file, name }: Journal): boolean {
  const cursor = store.db.get<{ offset: number; steps: number; session: string }>(
    "select * from journals where name = ?",
    name,
  );
  const { offset = 0, steps: before = 0 } = cursor ?? {};
  const part = readJournal(file, offset, CHUNK_BYTES);
  const session: Session | undefined =
    cursor && part.session?.origin !== "live" ? JSON.parse(cursor.session) : part.session;
  if (!session || part.offset === offset) return false;
  const steps = part.events.map((event, index) => ({ number: before + index + 1, event }));
  for (const digester of DIGESTERS) digester.digest(store, { key, session, steps });
  const sql = "insert or replace into journals values (?, ?, ?, ?)";
  store.db.run(sql, name, part.offset, before + steps.length, JSON.stringify(session));
  return true;
}

function offsetOf({ db }: Store, { name }: Journal): number | undefined {
  return db.get<{ offset: number }>("select offset from journals where name = ?", name)?.offset;
}

/** How much of a session's journal the index has yet to read. Undefined when it has read none of a journal that exists. */
export function undigestedBytes(store: Store, key: string): number | undefined {
  const journal = journalIn(store, store.project.writableDir, key);
  const [size, offset] = [sizeOf(journal), offsetOf(store, journal)];
  return offset === undefined && size > 0 ? undefined : size - (offset ?? 0);
}

function digestJournal(store: Store, journal: Journal, deadline: Deadline): boolean {
  while (sizeOf(journal) > (offsetOf(store, journal) ?? 0)) {
    if (deadline() <= 0) return false;
    if (!store.db.transaction(() => digestChunk(store, journal))) break;
  }
  return true;
}

/** Brings the index up to date with one session's journal. */
export function digestSession(store: Store, key: string, deadline: Deadline = NO_DEADLINE): void {
  digestJournal(store, journalIn(store, store.project.writableDir, key), deadline);
}

/** The same for the sessions that it heard from last, which are those that may be at work now. */
export function digestRecent(store: Store, sessions: number, deadline: Deadline): void {
  const recent = store.db.all<{ name: string }>("select name from journals order by rowid desc limit ?", sessions);
  for (const { name } of recent) digestSession(store, name, deadline);
}

/** The journals in a folder that the index has not read to their end. */
function journalsBehind(store: Store, dir: string, recent: number): Journal[] {
  const sql = `select value key, offset from json_each(?) left join journals on name = ? || value
    where offset is null or journals.rowid in (select rowid from journals order by rowid desc limit ?)`;
  return store.db
    .all<{ key: string; offset: number | null }>(sql, JSON.stringify(listJournals(dir)), prefixOf(store, dir), recent)
    .flatMap(({ key, offset }) => {
      const journal = journalIn(store, dir, key);
      return sizeOf(journal) > (offset ?? 0) ? [journal] : [];
    });
}

/**
 * Brings the index up to date with the journals, oldest first. Returns false if the deadline passed. With `recent`,
 * known journals beyond that many are taken as read: a session that wakes up is digested by its own next prompt.
 */
export function digestAll(store: Store, deadline: Deadline = NO_DEADLINE, recent = -1): boolean {
  const { localDir, writableDir } = store.project;
  const behind = [...new Set([localDir, writableDir])].flatMap((dir) => journalsBehind(store, dir, recent));
  const startOf = (journal: Journal): string =>
    (deadline() > 0 && readJournal(journal.file, 0, 64 * 1024).events[0]?.at) || "";
  return behind
    .map((journal) => ({ journal, start: startOf(journal) }))
    .sort((a, b) => (a.start < b.start ? -1 : 1))
    .every(({ journal }) => digestJournal(store, journal, deadline));
}

/** The one way in: journals the events, then learns from them. Returns them as they were stored. */
export function observe(store: Store, session: Session, events: readonly Event[], deadline?: Deadline): Event[] {
  const stored = appendEvents(store.project, session, events);
  digestSession(store, sessionKey(session), deadline);
  return stored;
}
