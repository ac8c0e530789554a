import type { Sequel } from "../context/effects.ts";
import { isForgotten } from "../failures/tables.ts";
import type { ToldEvent } from "../journal/event.ts";
import type { Store } from "../memory/store.ts";
import { allRepeats } from "../rules/repeats.ts";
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
  /** The user's turns that said again what an earlier session had kept, and those for which the agent had been told it. */
  saidAgain: number;
  saidAgainThoughTold: number;
  /** How often it was told something. */
  notes: number;
  /** Estimated. */
  tokens: Partial<Record<Moment, number>>;
}

export interface Warning {
  session: string;
  step: number;
  at: string;
  /** For a rule about edits or finishing, what the agent was about to do. */
  command: string;
  text: string;
  /** It came from a rule, and not from an earlier failure. */
  byRule: boolean;
  /** The command was stopped, and not only commented on. */
  denied: boolean;
  sequel: Sequel;
  /** The agent ran into the failure all the same. */
  hit: boolean;
  /** The agent went ahead as it had planned, whatever it did afterwards. */
  ignored: boolean;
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

function addRepeats(store: Store, sessions: Map<string, Activity>): void {
  const turns = new Map<string, { session: string; wasTold: boolean }>();
  for (const { session, at, wasTold } of allRepeats(store)) {
    const turn = `${session} ${at}`;
    turns.set(turn, { session, wasTold: wasTold || turns.get(turn)?.wasTold === true });
  }
  for (const { session: key, wasTold } of turns.values()) {
    const session = sessions.get(key);
    if (!session) continue;
    session.saidAgain++;
    if (wasTold) session.saidAgainThoughTold++;
  }
}

/** Every session, oldest first. */
export function listActivity(store: Store): Activity[] {
  const rows = store.db.all<Activity>(`
    select key session, session ->> 'host' host, branch, progress ->> 'goal' goal,
      session ->> 'origin' = 'imported' imported, progress ->> 'startedAt' startedAt, last_at lastAt,
      progress ->> 'commands' commands, json_array_length(progress, '$.edited') edited
    from sessions where ${NOT_A_ROUTE} order by startedAt, key`);
  const none = { failures: 0, repeats: 0, saidAgain: 0, saidAgainThoughTold: 0, notes: 0 };
  const sessions = new Map<string, Activity>(
    rows.map((row) => [row.session, { ...row, ...none, imported: Boolean(row.imported), tokens: {} }]),
  );
  addFailures(store, sessions);
  addRepeats(store, sessions);
  const costs = tuples<[string, Moment, number, number]>(store, "session, moment, notes, tokens", "told_costs");
  for (const [key, moment, notes, tokens] of costs) {
    const session = sessions.get(key);
    if (!session) continue;
    session.notes += notes;
    session.tokens[moment] = tokens;
  }
  return [...sessions.values()];
}

/** The warnings about commands that had failed, and the stops by rules. The latest come first. */
export function listWarnings(store: Store): Warning[] {
  const sql = `
    select session, step, at, command, text, false byRule, denied, sequel, hit, hit or sequel = 'passed' ignored from warnings
    union all
    select session, step, at, action, text, true, true, iif(min(result = 'followed'), 'followed', 'unknown'), false,
      max(result = 'overridden') from firings where result != 'advised' group by session, step
    order by at desc`;
  return store.db.all<Warning>(sql).map((row) => ({
    ...row,
    byRule: Boolean(row.byRule),
    denied: Boolean(row.denied),
    hit: Boolean(row.hit),
    ignored: Boolean(row.ignored),
  }));
}
