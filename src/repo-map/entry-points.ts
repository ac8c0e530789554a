import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Project } from "../project/project.ts";
import { type MapCache, peekCache } from "./cache/database.ts";
import { definitionsOf } from "./cache/rows.ts";
import { type Match, matchFiles } from "./ranking/match.ts";
import { isTest } from "./roles.ts";
import { nameMatcher, queryTerms } from "./terms.ts";

export interface EntryPoint {
  path: string;
  /** Up to two of its definitions that fit the task. */
  symbols: string[];
  isTest: boolean;
}

const MOST_WORDS = 10;
const MOST_HOLDERS = 200;
/** A file far behind the best match is noise. */
const LEAST_SHARE_OF_BEST = 0.7;

function symbolsFor(cache: MapCache, path: string, terms: readonly string[]): string[] {
  const fitOf = nameMatcher(terms);
  return [...new Set(definitionsOf(cache, path).map(([name]) => name))]
    .map((name) => ({ name, fit: fitOf(name) }))
    .filter(({ fit }) => fit > 0)
    .sort((a, b) => b.fit - a.fit)
    .slice(0, 2)
    .map(({ name }) => name);
}

/**
 * Where to start on a task, best first; nothing when no file is clearly about it. It only searches the cache, with
 * a bounded number of rows, so a hook can afford it.
 */
export function entryPoints(project: Project, task: string, limit = 3): EntryPoint[] {
  const terms = queryTerms(task, MOST_WORDS);
  const isClear = (match: Match): boolean =>
    match.namedTerms > 0 && match.terms >= Math.min(3, Math.ceil(terms.length / 4));
  const find = (cache: MapCache): EntryPoint[] => {
    const matches = matchFiles(cache, terms, { limit: limit * 2, mostHolders: MOST_HOLDERS });
    const least = (matches[0]?.score ?? 0) * LEAST_SHARE_OF_BEST;
    return matches
      .filter((match) => match.score >= least && isClear(match) && existsSync(join(project.root, match.path)))
      .slice(0, limit)
      .map(({ path }) => ({ path, symbols: symbolsFor(cache, path, terms), isTest: isTest(path) }));
  };
  return peekCache(project, find) ?? [];
}
