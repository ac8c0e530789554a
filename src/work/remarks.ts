import type { Event } from "../journal/event.ts";
import { forgottenIds, markForgotten } from "../memory/forgotten.ts";
import { rankRows } from "../memory/search/relevance.ts";
import { strongest } from "../memory/search/strong.ts";
import { searchableText, TEXT_INDEX } from "../memory/search/text-index.ts";
import type { Batch, Digester, Store } from "../memory/store.ts";
import { fingerprint, oneLine } from "../project/text.ts";
import { subjectOf } from "./words/goal.ts";
import { remarkIn } from "./words/remarks.ts";

/** Something that the user told an earlier session, in their own words. It never leaves this clone. */
export interface Remark {
  id: string;
  session: string;
  at: string;
  text: string;
}

const MAX_CHARACTERS = { remark: 320, question: 160 };

function saveRemark(store: Store, remark: Omit<Remark, "id">, subject: string): void {
  const id = `said-${fingerprint(remark.text).slice(0, 6)}`;
  if (forgottenIds(store).has(id)) return;
  removeRemark(store, id);
  const row = store.db.run("insert into remarks values (null, ?, ?, ?, ?)", id, remark.session, remark.at, remark.text);
  store.db.run("insert into remark_text(rowid, text) values (?, ?)", row, searchableText(`${remark.text} ${subject}`));
}

function removeRemark({ db }: Store, id: string): boolean {
  const removed = db.get<{ row: number }>("delete from remarks where id = ? returning row", id);
  if (removed) db.run("delete from remark_text where rowid = ?", removed.row);
  return removed !== undefined;
}

function notePrompt(store: Store, { key, session }: Batch, event: Event): void {
  // A benchmark trial's prompt was written by no user of this project.
  if ((event.kind !== "prompt" && event.kind !== "feedback") || session.task !== undefined) return;
  const before = store.db.get<{ text: string }>("select text from last_prompts where session = ?", key)?.text;
  const asked = oneLine(event.text, MAX_CHARACTERS.question);
  const text = remarkIn(event.text, session.root);
  // A correction seldom names its subject, so it is also found by the request that it answers.
  if (text)
    saveRemark(
      store,
      { session: key, at: event.at, text: oneLine(text, MAX_CHARACTERS.remark) },
      `${asked} ${before ?? ""}`,
    );
  store.db.run("replace into last_prompts values (?, ?)", key, asked);
}

/** People state conventions and decisions in passing, in no form that a rule could turn into a record. */
export const remarkDigester: Digester = {
  schema: `
    create table remarks(row integer primary key, id text unique, session text, at text, text text);
    create table last_prompts(session text primary key, text text) without rowid;
    create virtual table remark_text using ${TEXT_INDEX}`,

  digest(store, batch) {
    for (const { event } of batch.steps) notePrompt(store, batch, event);
  },
};

/** The remarks that a prompt is clearly about, newest first, so that a later word is read before an earlier one. */
export function remarksAbout(store: Store, prompt: string, exceptSession?: string): Remark[] {
  const request = prompt.slice(0, MAX_CHARACTERS.remark);
  if (subjectOf(request).length < 2) return [];
  function* matches() {
    for (const relevance of rankRows(store, { text: "remark_text", rows: "remarks" }, request)) {
      const remark = store.db.get<Remark>("select id, session, at, text from remarks where row = ?", relevance.row);
      if (remark && remark.session !== exceptSession) yield { ...relevance, remark };
    }
  }
  return strongest(matches(), ({ remark }) => remark.text)
    .map(({ remark }) => remark)
    .sort((a, b) => (a.at < b.at ? 1 : -1));
}

/** False when no remark has this id. */
export function forgetRemark(store: Store, id: string): boolean {
  const existed = store.db.transaction(() => removeRemark(store, id));
  if (existed) markForgotten(store, [id]);
  return existed;
}
