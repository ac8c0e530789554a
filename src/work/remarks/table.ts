import { forgottenIds, markForgotten } from "../../memory/forgotten.ts";
import type { Basis } from "../../memory/record.ts";
import type { Store } from "../../memory/store.ts";
import type { SqlValue } from "../../project/sqlite.ts";
import { fingerprint } from "../../project/text.ts";
import { stemsOf } from "../words/goal.ts";

/** Something from an earlier session, word for word. It never leaves this clone. */
export interface Remark {
  id: string;
  session: string;
  at: string;
  /** The user's words, a command that was seen to work, or the agent's conclusion. */
  basis: Exclude<Basis, "inferred">;
  text: string;
  /** What it answered, where it cannot be read without: the agent's question, or the request that a command met. */
  occasion: string;
}

/** Where a remark was made. `turn` names the user's message, which stays the same however much of it is kept. */
export interface Origin extends Pick<Remark, "session" | "at"> {
  turn: string;
}

/** A remark before it is dated and saved. */
export interface Found extends Pick<Remark, "basis" | "text" | "occasion"> {
  /** It shows signs of knowledge from outside the code, so a slighter match brings it back. */
  isNotable: boolean;
}

export const REMARKS_SCHEMA = `
  create table remarks(
    id text primary key, session text, at text, turn text, basis text, text text, occasion text, notable integer
  );
  create index remarks_by_turn on remarks(turn);
  create table remark_words(word text, at text, id text, own integer, primary key(word, at, id)) without rowid;
  create index words_by_remark on remark_words(id)`;

/** The same "yes" to two questions is two remarks. */
export function remarkId(text: string, question = ""): string {
  return `said-${fingerprint(question + text).slice(0, 8)}`;
}

/** A correction seldom names its subject, so a remark is also found by the `exchange` that it was part of. */
export function saveRemark(store: Store, found: Found, { session, at, turn }: Origin, exchange: string): void {
  const { basis, text, occasion, isNotable } = found;
  const id = remarkId(text, basis === "user" ? occasion : "");
  const forgotten = forgottenIds(store);
  if (forgotten.has(id) || (basis === "user" && forgotten.has(turn))) return;
  removeRemark(store, id, at);
  if (store.db.get("select 1 from remarks where id = ?", id)) return;
  store.db.run(
    "insert into remarks values (?, ?, ?, ?, ?, ?, ?, ?)",
    id,
    session,
    at,
    turn,
    basis,
    text,
    occasion,
    Number(isNotable),
  );
  const sql = "insert or ignore into remark_words select value, ?, ?, ? from json_each(?)";
  store.db.run(sql, at, id, 1, JSON.stringify(stemsOf(`${text} ${occasion}`)));
  store.db.run(sql, at, id, 0, JSON.stringify(stemsOf(exchange)));
}

/** With `asOf`, a remark that was made later stays: an old transcript may be imported at any time. */
export function removeRemark({ db }: Store, id: string, asOf?: string): void {
  const sql = "delete from remarks where id = ? and at <= ifnull(?, at) returning id";
  if (db.get(sql, id, asOf ?? null)) db.run("delete from remark_words where id = ?", id);
}

/** Returns whether there were any. */
export function removeRemarksOf(store: Store, turn: string, bases: readonly Remark["basis"][]): boolean {
  const sql = "select id from remarks where turn = ? and basis in (select value from json_each(?))";
  const made = store.db.all<{ id: string }>(sql, turn, JSON.stringify(bases));
  for (const { id } of made) removeRemark(store, id);
  return made.length > 0;
}

/** False when no remark has this id. A rebuilt index may keep more or less of a message, so the message is marked too. */
export function forgetRemark(store: Store, id: string): boolean {
  const remark = store.db.get<Pick<Remark, "basis"> & Origin>("select * from remarks where id = ?", id);
  if (!remark) return false;
  markForgotten(store, remark.basis === "user" ? [id, remark.turn] : [id]);
  store.db.transaction(() => removeRemark(store, id));
  return true;
}

/** Returns a function that puts a remark back as it is now. Reading its session again would find its words no longer new. */
export function copyRemark({ db }: Store, id: string): (later: Store) => void {
  const copies = ["remarks", "remark_words"].flatMap((table) =>
    db
      .all<Record<string, SqlValue>>(`select * from ${table} where id = ?`, id)
      .map((row) => ({ table, values: Object.values(row) })),
  );
  return (later) =>
    later.db.transaction(() => {
      for (const { table, values } of copies)
        later.db.run(`replace into ${table} values (${values.map(() => "?")})`, ...values);
    });
}
