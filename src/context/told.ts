import type { Digester, Store } from "../memory/store.ts";
import { fingerprint } from "../project/text.ts";
import type { Listener } from "./candidate.ts";

/** Stands among the ids of a context that has had its brief. */
export const BRIEFED = "(brief)";

/** Stands for a line of a brief, word for word. */
export function lineId(text: string): string {
  return `line:${fingerprint(text)}`;
}

/** Tracks what each context has heard, and how often each record has been of use. */
export const toldDigester: Digester = {
  schema: `
    create table heard(session text, agent text, id text, primary key(session, agent, id)) without rowid;
    create table denied(session text, id text, primary key(session, id)) without rowid;
    create table announced(id text primary key) without rowid;
    create table uses(id text primary key, times integer, last_at text) without rowid`,

  digest({ db }, { key, steps }) {
    for (const { event } of steps) {
      const agent = event.agent ?? "";
      if (event.kind === "compaction") db.run("delete from heard where session = ? and agent = ?", key, agent);
      if (event.kind !== "told") continue;
      for (const id of event.announced ?? []) db.run("insert or ignore into announced values (?)", id);
      const ofBrief = event.moment === "brief" ? [BRIEFED, ...event.text.split("\n").map(lineId)] : [];
      for (const id of ofBrief) db.run("insert or ignore into heard values (?, ?, ?)", key, agent, id);
      for (const id of event.ids) {
        db.run("insert or ignore into heard values (?, ?, ?)", key, agent, id);
        if (event.denied) db.run("insert or ignore into denied values (?, ?)", key, id);
        // Being listed in a brief says nothing of a record's use; matching what the agent is doing does.
        if (event.moment === "brief") continue;
        db.run(
          "insert into uses values (?1, 1, ?2) on conflict do update set times = times + 1, last_at = ?2",
          id,
          event.at,
        );
      }
    }
  },
};

export function hasHeard(store: Store, { key, agent = "" }: Listener, id: string): boolean {
  return store.db.get("select 1 from heard where session = ? and agent = ? and id = ?", key, agent, id) !== undefined;
}

/** Unlike what was heard, a denial outlasts compaction: each trap stops a session only once. */
export function wasDenied(store: Store, { key }: Listener, id: string): boolean {
  return store.db.get("select 1 from denied where session = ? and id = ?", key, id) !== undefined;
}

/** How often a record matched what an agent was doing. */
export function timesUsed(store: Store, id: string): number {
  return store.db.get<{ times: number }>("select times from uses where id = ?", id)?.times ?? 0;
}

export function lastUsed(store: Store, id: string): string | undefined {
  return store.db.get<{ last_at: string }>("select last_at from uses where id = ?", id)?.last_at;
}

export function mostUsedIds(store: Store, limit: number): string[] {
  const sql = "select id from uses where id not like '%:%' order by times desc, id limit ?";
  return store.db.all<{ id: string }>(sql, limit).map((row) => row.id);
}
