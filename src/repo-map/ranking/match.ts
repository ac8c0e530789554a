import type { MapCache } from "../cache/database.ts";

/** Where a term can be found, what it is worth there, and how that table's rows lead to files. */
const FIELDS = [
  { table: "paths", score: "bm25(paths, 1, 2) * 0.8", key: "files.id" },
  { table: "names", score: "bm25(names) * 0.5", key: "files.content" },
  { table: "words", score: "bm25(words)", key: "files.content" },
] as const;

export interface Match {
  path: string;
  score: number;
}

export interface MatchOptions {
  limit: number;
  /** Leaves out a term where this many files hold it, which bounds the work in a repository of any size. */
  mostHolders?: number;
}

const HITS = FIELDS.map(
  ({ table, score, key }, index) => `
    select files.path, -${score} * weight score
    from json_each(?${index + 3}) term cross join ${table} on ${table} match term.value
    cross join files on ${key} = ${table}.rowid and worktree = ?1`,
).join(" union all ");

const BEST = `
  with hits as materialized (${HITS})
  select path, sum(score) score from hits group by path order by score desc, path limit ?2`;

type Field = (typeof FIELDS)[number]["table"];

/** How many files hold the term in a field. Counting stops at `most`. */
export function countHolders({ db }: MapCache, field: Field, term: string, most: number): number {
  const sql = `select count(*) holders from (select 1 from ${field} where ${field} match ? limit ?)`;
  return db.get<{ holders: number }>(sql, `"${term}"`, most)?.holders ?? 0;
}

const FIRST_FIELD = `
  select case ${FIELDS.map(
    ({ table, key }) =>
      `when exists (select 1 from ${table} where ${table} match ?3 and rowid = ${key}) then '${table}'`,
  ).join(" ")} end field
  from files where worktree = ?1 and path = ?2`;

/** Where a file holds a term: in its path, or else in a name that it defines, or else in its text. */
export function fieldHolding({ db, worktree }: MapCache, path: string, term: string): Field | undefined {
  return db.get<{ field: Field | null }>(FIRST_FIELD, worktree, path, `"${term}"`)?.field ?? undefined;
}

/** The files whose path, definitions and text fit the terms best, by BM25 in each of the three. */
export function matchFiles(cache: MapCache, terms: readonly string[], options: MatchOptions): Match[] {
  const { limit, mostHolders } = options;
  const termsByField = FIELDS.map(({ table }) => {
    const searched = terms.filter(
      (term) => !mostHolders || countHolders(cache, table, term, mostHolders) < mostHolders,
    );
    return JSON.stringify(searched.map((term) => `"${term}"`));
  });
  return cache.db.all<Match>(BEST, cache.worktree, limit, ...termsByField);
}
