import { appendFileSync, existsSync } from "node:fs";
import { join, sep } from "node:path";
import { listFolder, readBytes, statOf } from "../project/files.ts";
import { parseObject } from "../project/json.ts";
import { localFolder, type Project } from "../project/project.ts";
import { fingerprint } from "../project/text.ts";
import type { CommandEvent, EditEvent, Event, Session } from "./event.ts";
import { nextOrder, noteLoss } from "./order.ts";
import { sanitize } from "./sanitize.ts";
import { isEvent, isHeader } from "./shape.ts";

export const JOURNAL_FOLDER = "journal";

/** Names a session in file names, the index and the `log` command. */
export function sessionKey({ host, id }: Pick<Session, "host" | "id">): string {
  const key = `${host}-${id}`;
  return /^[\w-]{1,100}$/.test(key) ? key : `${host.replace(/\W/g, "-").slice(0, 30)}-${fingerprint(key)}`;
}

export function journalFile(localDir: string, key: string): string {
  return `${localDir}${sep}${JOURNAL_FOLDER}${sep}${key}.jsonl`;
}

export function listJournals(localDir: string): string[] {
  const names = listFolder(join(localDir, JOURNAL_FOLDER));
  return names.filter((name) => name.endsWith(".jsonl")).map((name) => name.slice(0, -".jsonl".length));
}

/** A kill or a full disk can tear a header, and a session that was imported while it ran goes on live. */
function hasHeaderFor(file: string, { origin }: Session): boolean {
  const start = readBytes(file, 0, 4096).toString();
  const end = start.indexOf('"kind":"session"}\n');
  return end >= 0 && (origin === "imported" || start.lastIndexOf('"origin":"live"', end) >= 0);
}

/** Far above any event of clipped fields, so only a list without end reaches it. */
const LONGEST_LINE = 512 * 1024;
const MOST_LISTED = 500;

/** An event with its lists cut, for one that would make too long a line. */
function shortened(event: Event): Event {
  const cut = Object.entries(event).map(([key, value]) => [
    key,
    Array.isArray(value) ? value.slice(0, MOST_LISTED) : value,
  ]);
  const shorter = Object.fromEntries(cut);
  return JSON.stringify(shorter).length <= LONGEST_LINE ? shorter : { ...shorter, snapshot: undefined };
}

/** What an agent did to the code or learned of it. A pass cannot be trusted once one of these is lost. */
function isAction(event: Event): event is CommandEvent | EditEvent {
  return event.kind === "command" || event.kind === "edit";
}

function append(project: Project, session: Session, events: readonly Event[]): Event[] {
  const file = journalFile(project.writableDir, sessionKey(session));
  const hasHeader = existsSync(file) && hasHeaderFor(file, session);
  if (!hasHeader) localFolder(project, JOURNAL_FOLDER);
  const lines = hasHeader ? [] : [JSON.stringify({ ...session, kind: "session" })];
  const stored = events.map((event) => {
    // A command whose result comes late keeps the place that it was given when it began.
    const needsOrder = session.origin === "live" && isAction(event) && event.order === undefined;
    const safe = sanitize(needsOrder ? { ...event, order: nextOrder(project) } : event, session.root);
    const line = JSON.stringify(safe);
    const kept = line.length <= LONGEST_LINE ? safe : shortened(safe);
    lines.push(kept === safe ? line : JSON.stringify(kept));
    return kept;
  });
  // One write, so concurrent hooks never interleave. The leading newline closes a line that a killed writer tore.
  appendFileSync(file, `\n${lines.join("\n")}\n`, { mode: 0o600 });
  return stored;
}

/** Adds events to a session's journal, and returns them as they were stored. */
export function appendEvents(project: Project, session: Session, events: readonly Event[]): Event[] {
  try {
    return events.length > 0 ? append(project, session, events) : [];
  } catch (error) {
    if (session.origin === "live" && events.some(isAction)) noteLoss(project);
    throw error;
  }
}

/** A hook lives no longer than this, and its process id may then be given to another. */
const RESENT = { withinMs: 60_000, withinBytes: 2 * LONGEST_LINE };

/** The events that a server journalled for this launcher. They came in one write, so it is all of them or none. */
export function eventsRelayedBy(project: Project, session: Session, launcher: number): Event[] {
  const file = journalFile(project.writableDir, sessionKey(session));
  const { events } = readJournal(file, Math.max(0, (statOf(file)?.size ?? 0) - RESENT.withinBytes));
  return events.filter((event) => event.launcher === launcher && Date.now() - Date.parse(event.at) < RESENT.withinMs);
}

export interface JournalPart {
  /** Present when the part includes a header. A live one overrides an imported one. */
  session?: Session;
  events: Event[];
  /** The byte at which to go on reading. */
  offset: number;
  /** The start of each line that was stepped over. */
  unreadable: string[];
}

/** A longer line is stepped over unread. */
const LONGEST_LINE_READ = 32 * 1024 * 1024;

/** Reads the whole lines in about `length` bytes after `offset`, and more if the first line is longer. */
export function readJournal(file: string, offset = 0, length?: number): JournalPart {
  const bytes = readBytes(file, offset, length);
  const end = bytes.lastIndexOf(10) + 1;
  if (end === 0 && bytes.length === length) {
    if (length < LONGEST_LINE_READ) return readJournal(file, offset, length * 2);
    return { events: [], offset: offset + length, unreadable: [""] };
  }
  const part: JournalPart = { events: [], offset: offset + end, unreadable: [] };
  for (const line of bytes.toString("utf8", 0, end).split("\n")) {
    if (!line.trim()) continue;
    const entry = parseObject(line);
    if (entry && isHeader(entry)) {
      const { kind: _kind, ...session } = entry;
      if (part.session?.origin !== "live") part.session = session as unknown as Session;
    } else if (entry && isEvent(entry)) part.events.push(entry as unknown as Event);
    else part.unreadable.push(line.slice(0, 300));
  }
  return part;
}
