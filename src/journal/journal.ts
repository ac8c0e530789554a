import { appendFileSync, existsSync } from "node:fs";
import { join, sep } from "node:path";
import { listFolder, readBytes } from "../project/files.ts";
import { parseObject } from "../project/json.ts";
import { localFolder, type Project } from "../project/project.ts";
import { fingerprint } from "../project/text.ts";
import type { Event, Session } from "./event.ts";
import { sanitize } from "./sanitize.ts";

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

/** Adds events to a session's journal, and returns them as they were stored. */
export function appendEvents(project: Project, session: Session, events: readonly Event[]): Event[] {
  const stored = events.map((event) => sanitize(event, session.root));
  if (stored.length === 0) return stored;
  const file = journalFile(project.writableDir, sessionKey(session));
  const hasHeader = existsSync(file) && hasHeaderFor(file, session);
  if (!hasHeader) localFolder(project, JOURNAL_FOLDER);
  const lines = [...(hasHeader ? [] : [{ ...session, kind: "session" }]), ...stored].map((entry) =>
    JSON.stringify(entry),
  );
  // One write, so concurrent hooks never interleave. The leading newline closes a line that a killed writer tore.
  appendFileSync(file, `\n${lines.join("\n")}\n`, { mode: 0o600 });
  return stored;
}

export interface JournalPart {
  /** Present when the part includes a header. A live one overrides an imported one. */
  session?: Session;
  events: Event[];
  /** The byte at which to go on reading. */
  offset: number;
}

/** Reads the whole lines in up to `length` bytes after `offset`. Torn lines are skipped. */
export function readJournal(file: string, offset = 0, length?: number): JournalPart {
  const bytes = readBytes(file, offset, length);
  const end = bytes.lastIndexOf(10) + 1;
  const part: JournalPart = { events: [], offset: offset + end };
  for (const line of bytes.toString("utf8", 0, end).split("\n")) {
    const entry = line && parseObject(line);
    if (!entry) continue;
    if (entry.kind === "session") {
      const { kind: _kind, ...session } = entry;
      if (part.session?.origin !== "live") part.session = session as unknown as Session;
    } else if (typeof entry.at === "string") {
      part.events.push(entry as unknown as Event);
    }
  }
  return part;
}
