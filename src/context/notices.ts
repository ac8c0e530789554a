// The one line that the person sees. The agent is not told it.
import type { ToldEvent } from "../journal/event.ts";
import { ARCHIVE_FOLDER } from "../memory/places.ts";
import { loadRecords, UNREPLACED } from "../memory/records.ts";
import type { Store } from "../memory/store.ts";
import { count, oneLine } from "../project/text.ts";
import type { Line } from "./budget.ts";

/** What the agent is told, and the person's part of the line about it. That part is not journalled. */
export type Told = ToldEvent & { terms?: string[]; notice?: string };

const MAX_CHARACTERS_QUOTED = 90;
const MAX_ANNOUNCED = 200;

/** A withdrawal is an archived record that replaces another. */
const WITHDRAWAL = `file like '${ARCHIVE_FOLDER}/%' and json_array_length(json, '$.supersedes') > 0
  and json -> '$.suggested' is null`;

/** What the person is told of the lines that the agent was given: that work was resumed, or an action stopped. */
export function noticeOf(lines: readonly Line[]): string | undefined {
  const stop = lines.find(({ deny }) => deny);
  if (stop) return `stopped the agent once: ${oneLine(stop.body, 2 * MAX_CHARACTERS_QUOTED)}`;
  const work = lines.find(({ resumes }) => resumes);
  return work?.resumes && `resumed "${oneLine(work.resumes, MAX_CHARACTERS_QUOTED)}"`;
}

/** Announces, once, what a plain order has just saved or withdrawn, and what an agent or the reader has since. */
export function savedNotice(store: Store): Told | undefined {
  const sql = `select distinct id from record_keys cross join records using (row)
    where key = 'proposed' and place in (select value from json_each(?)) and id not in (select id from announced)
    and (${UNREPLACED} or ${WITHDRAWAL}) order by created desc limit ${MAX_ANNOUNCED}`;
  const local = store.places.flatMap(({ name, role, scope }) => (role === "local" && scope !== "global" ? name : []));
  const ids = store.db.all<{ id: string }>(sql, JSON.stringify(local)).map(({ id }) => id);
  const [newest] = loadRecords(store, ids);
  if (!newest) return undefined;
  const [withdrawn] = newest.archived ? loadRecords(store, newest.supersedes) : [];
  const words = oneLine((withdrawn ?? newest).text, MAX_CHARACTERS_QUOTED);
  const saved = `${withdrawn ? "withdrew" : "saved"} "${words}" (undo: carryover forget ${newest.id})`;
  const notice = ids.length > 1 ? `${saved} and ${count(ids.length - 1, "more thing")} (carryover recall)` : saved;
  const at = store.now().toISOString();
  return { kind: "told", at, moment: "prompt", text: "", tokens: 0, ids: [], notice, announced: ids };
}

export function noticeLine(store: Store, said: readonly Told[]): string | undefined {
  const notices = said.flatMap(({ notice }) => notice ?? []);
  return store.config.notices && notices.length > 0 ? `Carryover ${notices.join("; ")}` : undefined;
}
