// Follows how sessions end after a skill was shown. A hook reaches this file.
import { purposeOf } from "../../evidence/checks.ts";
import { readRun } from "../../evidence/outcome.ts";
import type { Digester, Store } from "../../memory/store.ts";
import { skillId } from "../skills/match.ts";

/** A session ends well if its last check passed, or if a verifier says so. With neither, it tells nothing. */
export const skillOutcomes: Digester = {
  schema: `
    create table endings(session text primary key, at text, passed integer, stumbled integer, ended integer) without rowid;
    create table skill_showings(id text, session text, at text, on_failure integer, primary key(id, session)) without rowid`,

  digest({ db }, { key, session, steps }) {
    const last = steps.at(-1)?.event;
    if (!last) return;
    let passed: number | null = null;
    let stumbled = 0;
    for (const { event } of steps) {
      if (event.kind === "reward") passed = Number(event.reward >= 1);
      if (event.kind === "told") {
        for (const id of event.ids.filter((told) => told.startsWith(skillId("")))) {
          const onFailure = Number(event.moment === "failure");
          db.run("insert or ignore into skill_showings values (?, ?, ?, ?)", id, key, event.at, onFailure);
        }
      }
      if (event.kind !== "command") continue;
      const run = readRun(event, session.root);
      if (run.outcome === "failed") stumbled = 1;
      for (const command of run.commands) {
        const isSettled = command.outcome === "passed" || command.outcome === "failed";
        if (isSettled && purposeOf(command)) passed = Number(command.outcome === "passed");
      }
    }
    const sql = `insert into endings values (?1, ?2, ?3, ?4, ?5) on conflict do update
      set at = ?2, passed = coalesce(?3, passed), stumbled = max(stumbled, ?4), ended = ?5`;
    db.run(sql, key, last.at, passed, stumbled, Number(steps.some(({ event }) => event.kind === "end")));
  },
};

export interface Ending {
  passed: number;
  /** Whether any of its commands failed. */
  stumbled: number;
  /** When the skill was shown to it; null if it never was. */
  shownAt: string | null;
  onFailure: number | null;
}

/** A session that is still at work may be red only for the moment. */
const SETTLED_AFTER_MS = 3_600_000;

/** How every finished session ended, oldest first. */
export function endingsFor(store: Store, name: string): Ending[] {
  const sql = `select passed, stumbled, shown.at shownAt, on_failure onFailure
    from endings left join skill_showings shown on shown.session = endings.session and id = ?
    where passed is not null and (ended or endings.at < ?) order by endings.at`;
  return store.db.all<Ending>(sql, skillId(name), new Date(store.now().getTime() - SETTLED_AFTER_MS).toISOString());
}
