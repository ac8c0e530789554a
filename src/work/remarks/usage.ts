// How often each word has come up between the user and the agent. In a payments project "payment" singles nothing out.
import type { Store } from "../../memory/store.ts";

export const USAGE_SCHEMA = "create table word_usage(word text primary key, turns integer) without rowid";

export function noteUsage({ db }: Store, words: readonly string[]): void {
  const sql =
    "insert into word_usage select value, 1 from json_each(?) where true on conflict do update set turns = turns + 1";
  db.run(sql, JSON.stringify(words));
}

/** For each word, the number of finished turns that used it. */
export function usageOf({ db }: Store, words: readonly string[]): number[] {
  const sql = "select ifnull(turns, 0) turns from json_each(?) left join word_usage on word = value order by key";
  return db.all<{ turns: number }>(sql, JSON.stringify(words)).map(({ turns }) => turns);
}

export function unusedAmong(store: Store, words: readonly string[]): string[] {
  const usage = words.length > 0 ? usageOf(store, words) : [];
  return words.filter((_, index) => usage[index] === 0);
}
