import type { Sequel } from "../context/effects.ts";
import { isForgotten } from "../failures/tables.ts";
import type { ToldEvent } from "../journal/event.ts";
import type { Store } from "../memory/store.ts";
import { NOT_A_ROUTE } from "../work/sessions.ts";

// Figures for all sessions, read from the index and never from the journals.

export type Moment = ToldEvent["moment"];

export interface Activity {
  session: string;
  host: string;
  branch: string | null;
  goal: string | null;
  imported: boolean;
  startedAt: string;
  lastAt: string;
  commands: number;
  edited: number;
  /** The different failures that it met, and those of them that an earlier session had met. */
  failures: number;
  repeats: number;
  /** How often it was told something. */
  notes: number;
  /** Estimated. */
  tokens: Partial<Record<Moment, number>>;
}

export interface Warning {
  session: string;
  step: number;
  at: string;
  command: string;
  text: string;
  /** The command was stopped, and not only commented on. */
  denied: boolean;
  sequel: Sequel;
  /** The agent ran into the failure all the same. */
  hit: boolean;
}

/** One aggregated row is several times cheaper than thousands of small ones. */
function tuples<Row extends unknown[]>(store: Store, columns: string, from: string): Row[] {
  const sql = `select json_group_array(json_array(${columns})) list from ${from}`;
  return JSON.parse(store.db.get<{ list: string }>(sql)?.list ?? "[]");
}

function addFailures(store: Store, sessions: Map<string, Activity>): void {
  const sightings = tuples<[failure: string, session: string, at: string]>(
    store,
    "failure, session, at",
    "(select failure, session, min(at) at from failure_history where what = 'failed' group by failure, session)",
  );
  const seen = new Set<string>();
  for (const [failure, key] of sightings.sort((a, b) => (a[2] < b[2] ? -1 : 1))) {
    const session = sessions.get(key);
    if (!session || isForgotten(store, failure)) continue;
    session.failures++;
    if (seen.has(failure)) session.repeats++;
    seen.add(failure);
  }
}

/** Every session, oldest first. */
export function listActivity(store: Store): Activity[] {
  const rows = store.db.all<Activity>(`
    select key session, session ->> 'host' host, branch, progress ->> 'goal' goal,
      session ->> 'origin' = 'imported' imported, progress ->> 'startedAt' startedAt, last_at lastAt,
      progress ->> 'commands' commands, json_array_length(progress, '$.edited') edited
    from sessions where ${NOT_A_ROUTE} order by startedAt, key`);
  const sessions = new Map<string, Activity>(
    rows.map((row) => [
      row.session,
      { ...row, imported: Boolean(row.imported), failures: 0, repeats: 0, notes: 0, tokens: {} },
    ]),
  );
  addFailures(store, sessions);
  const costs = tuples<[string, Moment, number, number]>(store, "session, moment, notes, tokens", "told_costs");
  for (const [key, moment, notes, tokens] of costs) {
    const session = sessions.get(key);
    if (!session) continue;
    session.notes += notes;
    session.tokens[moment] = tokens;
  }
  return [...sessions.values()];
}

/** The warnings given before commands, the latest first. */
export function listWarnings(store: Store): Warning[] {
  return store.db
    .all<Warning>("select session, step, at, command, text, denied, sequel, hit from warnings order by at desc")
    .map((row) => ({ ...row, denied: Boolean(row.denied), hit: Boolean(row.hit) }));
}
