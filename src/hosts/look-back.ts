import type { Event } from "../journal/event.ts";
import { journalFile, sessionKey } from "../journal/journal.ts";
import { readBytes } from "../project/files.ts";
import { type JsonObject, parseObject } from "../project/json.ts";
import { locateProject } from "../project/project.ts";
import type { Origin } from "./reading.ts";

/** What a hook wants was nearly always written just now. The longer reach is for a line that holds a large output. */
const RECENT_BYTES = 256 * 1024;
const FAR_BYTES = 4 * 1024 * 1024;

/** The last record near the end of a JSON Lines file that holds this text and passes the test. */
export function lastRecord(file: unknown, text: string, test: (record: JsonObject) => boolean): JsonObject | undefined {
  if (typeof file !== "string") return undefined;
  for (const reach of [RECENT_BYTES, FAR_BYTES]) {
    const bytes = readBytes(file, -reach);
    for (let found = bytes.lastIndexOf(text); found >= 0; ) {
      const start = bytes.lastIndexOf(10, found) + 1;
      const end = bytes.indexOf(10, found);
      const record = parseObject(bytes.toString("utf8", start, end < 0 ? bytes.length : end));
      if (record && test(record)) return record;
      found = bytes.subarray(0, start).lastIndexOf(text);
    }
    if (bytes.length < reach) break;
  }
  return undefined;
}

/** The session's latest event of a kind. */
export function lastJournalled<Kind extends Event["kind"]>(
  { host, sessionId, cwd }: Origin,
  kind: Kind,
): Extract<Event, { kind: Kind }> | undefined {
  const file = journalFile(locateProject(cwd).writableDir, sessionKey({ host, id: sessionId }));
  return lastRecord(file, `"kind":"${kind}"`, (record) => record.kind === kind) as
    | Extract<Event, { kind: Kind }>
    | undefined;
}
