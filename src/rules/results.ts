// What came of each rule: how often it spoke, and whether the agent then kept to it.
import type { Event, ToldEvent } from "../journal/event.ts";
import type { Enforce } from "../memory/enforce.ts";
import type { Batch, Digester, Store } from "../memory/store.ts";
import { actionOf } from "./action.ts";
import { breachOf } from "./breach.ts";
import { runsWholeCheck } from "./command-match.ts";
import { type Rule, versionOf } from "./rule.ts";

/** A stop is `open` until the agent insists, does what was asked, or the turn ends. */
type Result = "advised" | "open" | "followed" | "overridden";

export interface Results {
  /** How often it stopped an action or advised against one. */
  fired: number;
  /** What came of its stops. */
  followed: number;
  overridden: number;
}

export const OVERRIDES_TO_DROP = 3;

function resultAfter(event: Event, enforce: Enforce, root: string): Result | undefined {
  const isFinishRule = "passes" in enforce && enforce.before === "finish";
  if (event.kind === "prompt" || event.kind === "end") return isFinishRule ? "overridden" : "followed";
  const action = event.kind === "feedback" ? undefined : actionOf(event, root);
  if (!action || (event.kind === "command" && event.status === "rejected")) return undefined;
  if ("passes" in enforce && action.commands.some((one) => runsWholeCheck(one, enforce.passes))) return "followed";
  if (breachOf({ enforce, paths: [] }, action)) return "overridden";
  return action.finishes ? "followed" : undefined;
}

function noteFirings({ db }: Store, key: string, step: number, event: ToldEvent): void {
  const { rules = [], denied, at, command, text } = event;
  for (const { id, version, enforce, occasions } of rules) {
    const action = command ?? (event.moment === "send-back" ? "finishing" : (occasions[0] ?? ""));
    const values = [key, step, id, version, at, JSON.stringify(enforce), denied ? "open" : "advised", action, text];
    db.run("insert or replace into firings values (?, ?, ?, ?, ?, ?, ?, ?, ?)", ...values);
  }
}

function digest(store: Store, { key, session, steps }: Batch): void {
  const { db } = store;
  const openStops = () =>
    db.all<{ rowid: number; enforce: string }>(
      "select rowid, enforce from firings where session = ? and result = 'open'",
      key,
    );
  let open = openStops();
  for (const { number, event } of steps) {
    if (event.kind === "told" && event.rules) noteFirings(store, key, number, event);
    else if (open.length === 0) continue;
    for (const { rowid, enforce } of open) {
      const result = resultAfter(event, JSON.parse(enforce), session.root);
      if (result) db.run("update firings set result = ? where rowid = ?", result, rowid);
    }
    open = openStops();
  }
}

export const resultsDigester: Digester = {
  schema: `
    create table firings(
      session text, step integer, id text, version text, at text, enforce text, result text, action text,
      text text, unique(session, step, id));
    create index firings_by_rule on firings(id, at)`,
  digest,
};

export function resultsOf({ db }: Store, id: string): Results {
  const sql = `select count(*) fired, count(*) filter (where result = 'followed') followed,
    count(*) filter (where result = 'overridden') overridden from firings where id = ?`;
  return { fired: 0, followed: 0, overridden: 0, ...db.get<Results>(sql, id) };
}

export function wasOverriddenSince({ db }: Store, { id }: Rule, session: string, step: number): boolean {
  const sql = "select 1 from firings where session = ? and step > ? and id = ? and result = 'overridden'";
  return db.get(sql, session, step, id) !== undefined;
}

/** Whether the latest stops of a rule, since the user last stood by it, were all overridden. */
export function isKeptOverridden({ db }: Store, rule: Rule, since: string): boolean {
  const sql = `select result from firings where id = ? and version = ? and at > ? and result in ('followed', 'overridden')
    order by at desc limit ${OVERRIDES_TO_DROP}`;
  const latest = db.all<{ result: Result }>(sql, rule.id, versionOf(rule), since);
  return latest.filter(({ result }) => result === "overridden").length === OVERRIDES_TO_DROP;
}
