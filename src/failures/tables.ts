import { checkName, purposeOf } from "../evidence/checks.ts";
import { headOf } from "../evidence/programs.ts";
import { placelessSignatureOf } from "../evidence/signature.ts";
import { faultsCode } from "../evidence/toolchains/problem.ts";
import { kinOf, type Role } from "../evidence/triggers.ts";
import { forgottenIds } from "../memory/forgotten.ts";
import { DERIVED } from "../memory/places.ts";
import type { Store } from "../memory/store.ts";
import type { Failure } from "./failure.ts";
import { briefRank, isTrap, needsSetUp, promptName, runsOwnCode } from "./traps.ts";

export const FAILURE_SCHEMA: string = `
  create table failures(id text primary key, rank integer, last_at text, json text);
  create index failures_by_rank on failures(rank, last_at);
  create table failure_keys(key text, failure text, primary key(key, failure)) without rowid;
  create index failure_keys_by_failure on failure_keys(failure);
  create table failure_errors(
    signature text, session text, failure text, at text, file text, complaint text, fix text,
    primary key(signature, session, failure)) without rowid;
  create table failure_history(failure text, session text, step integer, what text, at text, change text);
  create index failure_history_by_failure on failure_history(failure, session);
  create table failure_lines(failure text, line text, primary key(failure, line)) without rowid;
  create table failure_noise(signature text primary key) without rowid;
  create table failure_trails(session text primary key, json text);
  create table disproved_failures(id text primary key) without rowid;
  create index failure_records on records(created) where kind = 'failure' and place != '${DERIVED}'`;

/** Bounds a look-up, however many failures share a key. */
const MOST_PER_LOOKUP = 40;
const LONGEST_SEARCHED_LINE = 1_000;

/** The trigger under which a record names the failure that it came from. */
export function failureKey(id: string): string {
  return `failure:${id}`;
}

export function isForgotten(store: Store, id: string): boolean {
  const forgotten = forgottenIds(store);
  return forgotten.has(id) || forgotten.has(failureKey(id));
}

/** The failures that a query for their `json` selects. */
export function selectFailures(store: Store, sql: string, ...values: (string | number)[]): Failure[] {
  return store.db
    .all<{ json: string }>(sql, ...values)
    .map((row): Failure => JSON.parse(row.json))
    .filter((failure) => !isForgotten(store, failure.id));
}

export function findFailure(store: Store, id: string): Failure | undefined {
  return selectFailures(store, "select json from failures where id = ?", id)[0];
}

export function failuresByKeys(store: Store, keys: readonly string[]): Failure[] {
  const sql = `select json from failures where id in (
    select failure from failure_keys where key in (select value from json_each(?)) limit ${MOST_PER_LOOKUP})`;
  return selectFailures(store, sql, JSON.stringify(keys));
}

/** Names the runs whose pass would resolve an open failure. Commands that are no check must match word for word. */
export function passKey(command: Failure["command"]): string {
  return `pass:${checkName(command)}${purposeOf(command) ? "" : ` ${command.args.join(" ").slice(0, 200)}`}`;
}

/** Names the faults in the code that one tool reports in the same words. Formatting is one failure for each check. */
export function wordingKey({ command, problem }: Pick<Failure, "command" | "problem">): string | undefined {
  if (!faultsCode(problem.kind) || problem.kind === "format") return undefined;
  return `says:${headOf(command)} ${placelessSignatureOf(problem)}`;
}

/** The failure that sightings with this id count towards. */
export function failureSeenAs(store: Store, id: string): Failure | undefined {
  return findFailure(store, id) ?? failuresByKeys(store, [`alias:${id}`])[0];
}

/** A command line as it is searched. Pasting it into a field of one line changes its white space. */
export function searchedLine(line: string): string {
  return line.replace(/\s+/g, "").toLowerCase().slice(0, LONGEST_SEARCHED_LINE);
}

/** Names the failures of a command that a known set-up step ends. */
export function setUpKey({ key }: Failure["trigger"]): string {
  return `setup:${key}`;
}

/** Names the traps of a program: all of them, or those that blame a word in one role. */
export function runKey(command: Failure["command"], role?: Role): string {
  return role ? `runs:${kinOf(command)} ${role}` : `runs:${kinOf(command)}`;
}

/** What must be noticed for as long as the failure stands. */
function keysOf(failure: Failure): string[] {
  const { command, trigger, status, aliases = [] } = failure;
  const names = [wordingKey(failure) ?? [], aliases.map((id) => `alias:${id}`)].flat();
  const awaited = status === "open" ? [...names, passKey(command)] : names;
  if (!isTrap(failure)) return needsSetUp(failure) ? [...awaited, setUpKey(trigger)] : awaited;
  const cause = trigger.needs ? `needs:${trigger.needs}` : `lacks:${trigger.role}`;
  const name = failure.fix && promptName(failure);
  return [
    ...awaited,
    trigger.key,
    cause,
    ...(trigger.needs && trigger.role === "program" ? ["lacks:program"] : []),
    ...((trigger.role === "flag" || trigger.role === "subcommand") && runsOwnCode(command) ? ["lacks:code"] : []),
    runKey(command),
    runKey(command, trigger.role),
    ...(name ? [`named:${name}`] : []),
  ];
}

/** Returns the keys by which it can now be found. */
export function saveFailure(store: Store, failure: Failure): string[] {
  const { db } = store;
  const sql = "insert or replace into failures values (?, ?, ?, ?)";
  db.run(sql, failure.id, briefRank(failure), failure.lastAt, JSON.stringify(failure));
  db.run("delete from failure_keys where failure = ?", failure.id);
  const keys = keysOf(failure);
  for (const key of keys) db.run("insert or ignore into failure_keys values (?, ?)", key, failure.id);
  return keys;
}

/** Whether passing runs print this error too. */
export function isNoise(store: Store, signature: string): boolean {
  return store.db.get("select 1 from failure_noise where signature = ?", signature) !== undefined;
}
