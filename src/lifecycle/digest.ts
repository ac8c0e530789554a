import { effectsDigester } from "../context/effects.ts";
import { toldDigester } from "../context/told.ts";
import { failureDigesters } from "../failures/digester.ts";
import type { Event, Session } from "../journal/event.ts";
import { appendEvents, journalFile, listJournals, readJournal, sessionKey } from "../journal/journal.ts";
import { noteLoss } from "../journal/order.ts";
import { noteTrouble } from "../journal/troubles.ts";
import { learningDigesters } from "../learning/triggers.ts";
import { emptyDatabase } from "../memory/database.ts";
import { MOVES_SCHEMA } from "../memory/moves.ts";
import { RECORD_SCHEMA } from "../memory/record-index.ts";
import type { Batch, Digester, Store } from "../memory/store.ts";
import { type Deadline, NO_DEADLINE } from "../project/deadline.ts";
import { messageOf } from "../project/errors.ts";
import { readBytes, statOf } from "../project/files.ts";
import { count, fingerprint } from "../project/text.ts";
import { PROOF_SCHEMA } from "../rules/proof.ts";
import { resultsDigester } from "../rules/results.ts";
import { statementDigester } from "../statements/digester.ts";
import { lastSetback } from "../work/checks/history.ts";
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
  "create table journals(name text primary key, offset integer, steps integer, session text, ending text)",
  "create table caught_up(yes)",
  ...DIGESTERS.map((digester) => digester.schema),
].join(";");

/** Bytes digested under one hold of the write lock. */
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
  return statOf(journal.file)?.size ?? 0;
}

/** How far the index has read a journal. */
interface Cursor {
  offset: number;
  steps: number;
  session: string | null;
  /** Marks the last bytes that were read. */
  ending: string;
}

function cursorOf({ db }: Store, { name }: Journal): Cursor | undefined {
  return db.get<Cursor>("select * from journals where name = ?", name);
}

function endingAt({ file }: Journal, offset: number): string {
  const length = Math.min(offset, 256);
  return fingerprint(readBytes(file, offset - length, length).toString("latin1"));
}

/** Whether what was read is no longer there, as after a power cut. The journal may have grown again since. */
function wasCut(journal: Journal, cursor: Cursor | undefined): boolean {
  return cursor !== undefined && endingAt(journal, cursor.offset) !== cursor.ending;
}

/** Steps over an event that a digester cannot handle. A fault of the disk or the index is thrown, to be tried again. */
function digestSteps(store: Store, batch: Batch): void {
  const { key, steps } = batch;
  store.db.exec("savepoint steps");
  try {
    for (const digester of DIGESTERS) digester.digest(store, batch);
  } catch (error) {
    if (!(error instanceof TypeError || error instanceof RangeError)) throw error;
    store.db.exec("rollback to steps");
    const half = Math.floor(steps.length / 2);
    if (half === 0)
      noteTrouble(store.project, "journal", `Skipped step ${steps[0]?.number} of ${key}: ${messageOf(error)}`);
    else for (const some of [steps.slice(0, half), steps.slice(half)]) digestSteps(store, { ...batch, steps: some });
  }
  store.db.exec("release steps");
}

function noteUnreadable({ project }: Store, { key }: Journal, lines: string[]): void {
  noteTrouble(project, "journal", `Skipped ${count(lines.length, "unreadable line")} in the journal of ${key}.`);
  for (const line of lines) {
    // What is left of a torn command says when it ran, but not whether it failed.
    const at = /"command":"/.test(line) && Date.parse(/"at":"([^"]+)"/.exec(line)?.[1] ?? "");
    if (at) noteLoss(project, at);
  }
}

function digestChunk(store: Store, journal: Journal): "more" | "done" | "cut" {
  const { key, file, name } = journal;
  const cursor = cursorOf(store, journal);
  if (wasCut(journal, cursor)) {
    noteTrouble(store.project, "journal", `The end of the journal of ${key} was lost. The rest was read again.`);
    const setback = lastSetback(store, key);
    if (setback !== undefined) noteLoss(store.project, setback);
    emptyDatabase(store.db);
    return "cut";
  }
  const { offset = 0, steps: before = 0 } = cursor ?? {};
  const part = readJournal(file, offset, CHUNK_BYTES);
  // Nothing but an unfinished line is left.
  if (part.offset === offset) return "done";
  const session: Session | undefined =
    cursor?.session && part.session?.origin !== "live" ? JSON.parse(cursor.session) : part.session;
  const steps = part.events.map((event, index) => ({ number: before + index + 1, event }));
  if (session) digestSteps(store, { key, session, steps });
  else if (steps.length > 0) noteTrouble(store.project, "journal", `The journal of ${key} has lost its first line.`);
  if (part.unreadable.length > 0) noteUnreadable(store, journal, part.unreadable);
  store.db.run(
    "insert or replace into journals values (?, ?, ?, ?, ?)",
    ...[name, part.offset, before + steps.length, session ? JSON.stringify(session) : null],
    endingAt(journal, part.offset),
  );
  return "more";
}

/** How much of a session's journal the index has yet to read. Undefined when it has no place in a journal that exists. */
export function undigestedBytes(store: Store, key: string): number | undefined {
  const journal = journalIn(store, store.project.writableDir, key);
  const [size, offset] = [sizeOf(journal), cursorOf(store, journal)?.offset];
  if (offset === undefined) return size > 0 ? undefined : 0;
  return size < offset ? undefined : size - offset;
}

function digestJournal(store: Store, journal: Journal, deadline: Deadline): boolean {
  for (let size = statOf(journal.file)?.size; size !== undefined; size = statOf(journal.file)?.size) {
    if (size === (cursorOf(store, journal)?.offset ?? 0)) break;
    if (deadline() <= 0) return false;
    const state = store.db.transaction(() => digestChunk(store, journal));
    if (state !== "more") return state === "done";
  }
  return true;
}

/** Brings the index up to date with one session's journal. Returns false if it could not. */
export function digestSession(store: Store, key: string, deadline: Deadline = NO_DEADLINE): boolean {
  return digestJournal(store, journalIn(store, store.project.writableDir, key), deadline);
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
      return sizeOf(journal) === (offset ?? 0) ? [] : [journal];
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

/** False for an index that is new or was emptied, until `catchUpWith` has run. */
export function hasCaughtUp({ db }: Store): boolean {
  return db.get("select 1 from caught_up") !== undefined;
}

/** Catches up, and does so again if that finds a journal cut and empties the index. */
export function catchUpWith<T>(store: Store, work: () => T): T {
  if (!hasCaughtUp(store)) store.db.run("insert into caught_up values (1)");
  const result = work();
  return hasCaughtUp(store) ? result : catchUpWith(store, work);
}

/** The one way in: journals the events, then learns from them. Returns them as they were stored. */
export function observe(store: Store, session: Session, events: readonly Event[], deadline?: Deadline): Event[] {
  const stored = appendEvents(store.project, session, events);
  digestSession(store, sessionKey(session), deadline);
  return stored;
}
