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
  /** How many of the terms it holds anywhere, and how many in its path or in the names that it defines. */
  terms: number;
  namedTerms: number;
}

export interface MatchOptions {
  limit: number;
  /** Leaves out a term where more files than this hold it, which bounds the work in a repository of any size. */
  mostHolders?: number;
}

const HITS = FIELDS.map(
  ({ table, score, key }, index) => `
    select files.path, term.value term, -${score} * weight score, '${table}' field
    from json_each(?${index + 3}) term cross join ${table} on ${table} match term.value
    cross join files on ${key} = ${table}.rowid and worktree = ?1`,
).join(" union all ");

const BEST = `
  with hits as materialized (${HITS})
  select path, sum(score) score, count(distinct term) terms,
    count(distinct term) filter (where field != 'words') namedTerms
  from hits group by path order by score desc, path limit ?2`;

type Field = (typeof FIELDS)[number]["table"];

export function isCommon({ db }: MapCache, field: Field, term: string, mostHolders: number): boolean {
  return !!db.get(`select 1 from ${field} where ${field} match ? limit 1 offset ?`, `"${term}"`, mostHolders);
}

/** The files whose path, definitions and text fit the terms best, by BM25 in each of the three. */
export function matchFiles(cache: MapCache, terms: readonly string[], options: MatchOptions): Match[] {
  const { limit, mostHolders } = options;
  const termsByField = FIELDS.map(({ table }) => {
    const searched = terms.filter((term) => !mostHolders || !isCommon(cache, table, term, mostHolders));
    return JSON.stringify(searched.map((term) => `"${term}"`));
  });
  return cache.db.all<Match>(BEST, cache.worktree, limit, ...termsByField);
}
