import { appliesHere } from "../memory/applies.ts";
import type { Enforce } from "../memory/enforce.ts";
import type { MemoryRecord, StoredRecord } from "../memory/record.ts";
import { loadRecords, selectRecords } from "../memory/records.ts";
import { isInForce, standingOf } from "../memory/state.ts";
import type { Store } from "../memory/store.ts";
import { fingerprint } from "../project/text.ts";
import { isForOneWork } from "../work/constraints.ts";
import { constraintsInForce } from "../work/in-force.ts";
import { type Action, milestonesOf } from "./action.ts";
import { breachOf, type Terms } from "./breach.ts";
import { invocationsOf } from "./invocations.ts";

/** A record that a program can check. */
export type Rule = StoredRecord & { enforce: Enforce };

export function isRule<T extends MemoryRecord>(record: T): record is T & { enforce: Enforce } {
  return record.enforce !== undefined;
}

/** Changes whenever the rule would match differently, so that a proof or an acceptance never outlives its terms. */
export function versionOf({ id, enforce, paths, applies }: Terms & { id: string }): string {
  const terms = [Object.entries(enforce).sort(), paths.map(({ path }) => path), applies?.folder];
  return `${id}:${fingerprint(JSON.stringify(terms)).slice(0, 8)}`;
}

/** The keys under which the index files the rules that an action could break. See `enforceKey`. */
export function enforceKeysOf(action: Action): string[] {
  return [
    ...action.commands.flatMap(invocationsOf).map(({ program }) => `rule:run:${program}`),
    ...milestonesOf(action).map((milestone) => `rule:before:${milestone}`),
    ...(action.edits.length > 0 ? ["rule:edit"] : []),
  ];
}

function rulesInForce(store: Store, ids: readonly string[], session: string | undefined): Rule[] {
  const holds = (rule: Rule): boolean =>
    isForOneWork(rule)
      ? constraintsInForce(store, session, ({ id }) => id === rule.id).length > 0
      : isInForce(standingOf(store, rule));
  return [...loadRecords(store, ids)]
    .filter(isRule)
    .filter((rule) => (!rule.applies || appliesHere(store.project, rule.applies)) && holds(rule));
}

/** Most rules on edits are ruled out by their key alone, which ends with their text or their folder. */
function editKeysFor({ db }: Store, { edits }: Action): string[] {
  const sql = "select json_group_array(key) keys from record_keys where key >= 'rule:edit:' and key < 'rule:edit;'";
  const keys: string[] = JSON.parse(db.get<{ keys: string }>(sql)?.keys ?? "[]");
  return keys.filter((key) => {
    const needle = key.slice("rule:edit:".length);
    return edits.some(
      ({ path, added, takesFolder }) => takesFolder || path.includes(needle) || added?.includes(needle),
    );
  });
}

/** The rules in force that an action touches. It runs before every tool call, so it loads only those that match. */
export function rulesTouchedBy(store: Store, action: Action, session?: string): Rule[] {
  const keys = enforceKeysOf(action).flatMap((key) => (key === "rule:edit" ? editKeysFor(store, action) : key));
  if (keys.length === 0) return [];
  const sql = `select id, json -> 'enforce' enforce from record_keys cross join records using (row)
    where key in (select value from json_each(?))`;
  const ids = store.db
    .all<{ id: string; enforce: string }>(sql, JSON.stringify(keys))
    .flatMap(({ id, enforce }) => (breachOf({ enforce: JSON.parse(enforce), paths: [] }, action) ? id : []));
  return rulesInForce(store, ids, session);
}

export const RULE_ROWS = "select row from record_keys where key > 'rule:' and key < 'rule;'";

/** Every rule that is in force or suggested, newest first. */
export function allRules(store: Store): Rule[] {
  return [...selectRecords(store, `row in (${RULE_ROWS})`)].filter(isRule).filter((rule) => {
    const standing = standingOf(store, rule);
    return isInForce(standing) || (standing.state === "suggested" && !isForOneWork(rule));
  });
}
