import { posix } from "node:path";
import type { Purpose } from "../../evidence/checks.ts";
import type { Session } from "../../journal/event.ts";
import type { Store } from "../../memory/store.ts";
import { pathsDownTo } from "../../project/paths.ts";
import type { Check } from "./check.ts";
import { suits } from "./languages.ts";
import { MOST_RUNS } from "./ledger.ts";
import { declaredChecks } from "./manifests.ts";
import type { CheckRun } from "./runs.ts";

export const CHECK_RUNS_SCHEMA = `
  create table check_runs(session text, key text, "order" integer, at text, tree text, run text, primary key(session, key));
  create index check_runs_by_tree on check_runs(tree, "order", at);
  create table whole_passes(key text, session text, at text, kind text, json text, primary key(key, session));
  create index whole_passes_by_kind on whole_passes(kind, at)`;

export interface SeenRun extends CheckRun {
  session: string;
}

/** One of the project's checks, seen to pass or read from a manifest. */
export interface ProjectCheck extends Check {
  basis: "observed" | "inferred";
}

export function indexRuns({ db }: Store, key: string, session: Session, runs: readonly CheckRun[]): void {
  // A transcript does not show the tree, so its runs belong to none.
  const tree = session.origin === "live" ? (session.worktree ?? "") : null;
  db.run("delete from check_runs where session = ?", key);
  for (const run of runs) {
    db.run(
      "insert into check_runs values (?, ?, ?, ?, ?, ?)",
      key,
      run.key,
      run.order,
      run.at,
      tree,
      JSON.stringify(run),
    );
    if (run.narrow || run.outcome !== "passed") continue;
    const json = JSON.stringify({ ...run, code: undefined });
    db.run("insert or replace into whole_passes values (?, ?, ?, ?, ?)", run.key, key, run.at, run.kind, json);
  }
}

/**
 * The recent runs in this working tree, by any agent, newest first. They are no more than one session keeps, so that no
 * pass outlasts a later failure that its session has dropped.
 */
export function recentRuns({ db, project }: Store): SeenRun[] {
  const sql = `select session, run from check_runs where tree = ? order by "order" desc, at desc, rowid desc limit ?`;
  return db.all<{ session: string; run: string }>(sql, project.worktree, MOST_RUNS).map(({ session, run: json }) => {
    const run: CheckRun = JSON.parse(json);
    // Its own time is too early if the clock had been set back.
    return { ...run, session, at: new Date(Math.max(run.order, Date.parse(run.at))).toISOString() };
  });
}

/** The place of a session's latest run that did not pass. */
export function lastSetback({ db }: Store, key: string): number | undefined {
  const sql = `select max("order") latest from check_runs where session = ? and run ->> 'outcome' != 'passed'`;
  return db.get<{ latest: number | null }>(sql, key)?.latest ?? undefined;
}

/** The check of a kind that recent sessions passed most often; with `paths`, one that runs in a folder above them. */
export function observedCheck({ db }: Store, kind: Purpose, paths: readonly string[] = []): ProjectCheck | undefined {
  const sql = `select json, max(at) latest, count(*) sessions
    from (select * from whole_passes where kind = ? order by at desc limit 10) group by key order by sessions desc, latest desc`;
  const checks = db
    .all<{ json: string }>(sql, kind)
    .map((row): Check => JSON.parse(row.json))
    .filter((one) => suits(one, paths));
  const check =
    checks.find(({ folder }) => paths.length > 0 && paths.every((path) => path.startsWith(`${folder}/`))) ??
    checks.find(({ folder }) => folder === ".") ??
    (paths.length === 0 ? checks[0] : undefined);
  return check && { ...check, basis: "observed" };
}

/** The root, then each deeper folder that holds all of these files. */
function foldersAbove([first = "", ...others]: readonly string[]): string[] {
  const folders = pathsDownTo(posix.dirname(first));
  return [...new Set([".", ...folders.filter((folder) => others.every((path) => path.startsWith(`${folder}/`)))])];
}

/** The first of these kinds that has a check: one that was seen to pass, and failing that one that a manifest declares. */
function firstCheck(store: Store, kinds: readonly Purpose[], paths: readonly string[]): ProjectCheck | undefined {
  let declared: Check[] | undefined;
  for (const kind of kinds) {
    const observed = observedCheck(store, kind, paths);
    if (observed) return observed;
    declared ??= foldersAbove(paths).flatMap((folder) => declaredChecks(store.project, folder));
    const check = declared.find((one) => one.kind === kind && suits(one, paths));
    if (check) return { ...check, basis: "inferred" };
  }
  return undefined;
}

/** How this project, or these files, are checked. */
export function projectCheck(store: Store, kind: Purpose, paths: readonly string[] = []): ProjectCheck | undefined {
  return firstCheck(store, [kind], paths);
}

/** The one check that a change to these paths should pass. */
export function validationFor(store: Store, paths: readonly string[]): ProjectCheck | undefined {
  return firstCheck(store, ["test", "check", "typecheck", "build", "lint"], paths);
}
