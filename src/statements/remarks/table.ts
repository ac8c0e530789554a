// Every turn of the user's and the agent's closing words, searchable beside the records. Nothing is extracted.
import { forgottenIds } from "../../memory/forgotten.ts";
import { REMARK_ROWS, searchableText } from "../../memory/search/text-index.ts";
import type { Store } from "../../memory/store.ts";
import { CarryoverError } from "../../project/errors.ts";
import type { SqlValue } from "../../project/sqlite.ts";
import { fingerprint } from "../../project/text.ts";

/** Something that was said in a session, word for word. It never leaves this clone. */
export interface Remark {
  id: string;
  session: string;
  step: number;
  /** The number of the user's turn that it is, or that it closes. */
  turn: number;
  at: string;
  /** The user's words, or the agent's. */
  basis: "user" | "claimed";
  text: string;
  /** The agent's question, when it answers one. */
  occasion: string;
  /** 1 when the way it came about lets a hook offer it unasked. `recall` finds the others too. */
  offered: number;
}

export const REMARKS_SCHEMA = `
  create table remarks(
    row integer primary key, id text, session text, step integer, turn integer, at text, basis text, text text,
    occasion text, offered integer);
  create index remarks_by_id on remarks(id);
  create index remarks_by_session on remarks(session, at)`;

/** The end of a longer message is a paste, and indexing it would slow the prompt's hook. */
const MAX_INDEXED_CHARACTERS = 2_000;

const ID_PREFIX = "said-";
const MIN_ID_CHARACTERS = 4;

export function isRemarkId(id: string): boolean {
  return id.startsWith(ID_PREFIX);
}

/** The same "yes" to two questions is two remarks. */
export function remarkId(text: string, question = ""): string {
  return ID_PREFIX + fingerprint(question + text).slice(0, 8);
}

/** What stands for a remark in the list of what was forgotten. A turn is marked too, however much of it was quoted. */
export function marksOf({ id, basis, session, turn }: Omit<Remark, "offered">): string[] {
  return basis === "user" ? [id, `${session}#${turn}`] : [id];
}

/** A correction seldom names its subject, so a remark is also found by the `context` in which it was made. */
export function saveRemark(store: Store, remark: Remark, context: string): void {
  const { id, session, step, turn, at, basis, text, occasion, offered } = remark;
  if (!text || marksOf(remark).some((mark) => forgottenIds(store).has(mark))) return;
  const values = [id, session, step, turn, at, basis, text, occasion, offered];
  const row = store.db.run("insert into remarks values (null, ?, ?, ?, ?, ?, ?, ?, ?, ?)", ...values);
  const words = searchableText(`${text.slice(0, MAX_INDEXED_CHARACTERS)} ${occasion} ${context}`);
  store.db.run("insert into record_text(rowid, text) values (?, ?)", REMARK_ROWS + row, words);
}

/** Removes the remarks that match a condition on their table. */
export function removeRemarks({ db }: Store, where: string, ...values: SqlValue[]): void {
  for (const { row } of db.all<{ row: number }>(`delete from remarks where ${where} returning row`, ...values))
    db.run("delete from record_text where rowid = ?", REMARK_ROWS + row);
}

/** The remark with this id, or with an id that only it starts with. Words that were said twice give the later time. */
export function findRemark({ db }: Store, id: string): Remark | undefined {
  if (!isRemarkId(id) || id.length < ID_PREFIX.length + MIN_ID_CHARACTERS) return undefined;
  const [remark, other] = db.all<Remark>(
    `select id, session, step, turn, max(at) at, basis, text, occasion, offered from remarks
      where id >= ?1 and id < ?1 || '~' group by id`,
    id,
  );
  if (other) throw new CarryoverError("NOT_FOUND", `More than one remark's id starts with "${id}". Give more of it.`);
  return remark;
}
