import type { Session } from "../journal/event.ts";
import type { Digester, Store } from "../memory/store.ts";
import type { SqlValue } from "../project/sqlite.ts";
import { AGENT_EDITS_SCHEMA, indexEdits } from "./checks/edits.ts";
import { CHECK_RUNS_SCHEMA, indexRuns } from "./checks/history.ts";
import { EPISODES_SCHEMA, indexEpisode } from "./episodes.ts";
import { advance, emptyProgress, type Progress } from "./progress.ts";

export interface SessionState {
  key: string;
  session: Session;
  progress: Progress;
}

/** How the id of a journal that holds only the routes given by `resume` starts. */
export const ROUTE_ID = "resume-";

/** A condition on the `sessions` table. A route's journal is no agent's session. */
export const NOT_A_ROUTE = `key not like 'generic-${ROUTE_ID}%'`;

/** Keeps every session's progress. This is the automatic handoff. */
export const sessionDigester: Digester = {
  schema: `
    -- Episodes hold their requests, commits, setbacks, files and accounts.
    create table sessions(key text primary key, last_at text, branch text, acted integer, session text, progress text);
    create index sessions_by_time on sessions(last_at);
    create index sessions_to_sweep on sessions(last_at) where acted;
    ${EPISODES_SCHEMA}; ${CHECK_RUNS_SCHEMA}; ${AGENT_EDITS_SCHEMA}`,

  digest(store, { key, session, steps }) {
    if (!steps[0]) return;
    const progress = findSession(store, key)?.progress ?? emptyProgress(steps[0].event.at);
    const state = { key, session, progress };
    // A trial of a benchmark task is no work of the user's.
    const isWork = session.task === undefined;
    for (const { event } of steps) {
      const { episode } = progress;
      advance(progress, event, session.root);
      if (isWork && progress.episode !== episode) indexEpisode(store, state, episode);
    }
    store.db.run(
      "insert or replace into sessions values (?, ?, ?, ?, ?, ?)",
      ...[key, progress.lastAt, progress.branch ?? null],
      ...[Number(session.origin === "live" && progress.actedSinceSnapshot)],
      ...[JSON.stringify(session), JSON.stringify(progress)],
    );
    if (!isWork || steps.every(({ event }) => event.kind === "told" || event.kind === "read")) return;
    indexEpisode(store, state, progress.episode);
    indexRuns(store, key, session, progress.checks);
    indexEdits(store, { key, session, steps });
  },
};

/** Sessions that match a condition on the `sessions` table, most recently active first. */
export function selectSessions(store: Store, where = "true", values: SqlValue[] = [], limit = -1): SessionState[] {
  const sql = `select key, session, progress from sessions where ${where} order by last_at desc limit ${limit}`;
  return store.db
    .all<Record<"key" | "session" | "progress", string>>(sql, ...values)
    .map((row) => ({ key: row.key, session: JSON.parse(row.session), progress: JSON.parse(row.progress) }));
}

export function findSession(store: Store, key: string): SessionState | undefined {
  return selectSessions(store, "key = ?", [key])[0];
}
