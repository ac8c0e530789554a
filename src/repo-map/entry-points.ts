import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Project } from "../project/project.ts";
import { type MapCache, peekCache } from "./cache/database.ts";
import { definitionsOf } from "./cache/rows.ts";
import { isCommon, type Match, matchFiles } from "./ranking/match.ts";
import { isTest } from "./roles.ts";
import { nameMatcher, queryTerms, queryWords } from "./terms.ts";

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

/** Words that any task may have, and that its file need not. */
const ANY_TASK =
  /^(?:fix|add|implement|update|change|make|support|improve|investigate|refactor|bug|issue|wrong|broken)$/;

/** It is named after the task and holds most of its telling words: the fewer in its names, the more in its text. */
function isClear({ terms, namedTerms }: Match, tellingWords: number): boolean {
  return namedTerms > 0 && terms >= tellingWords * (namedTerms > 1 ? 0.6 : 0.75);
}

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
  const find = (cache: MapCache): EntryPoint[] => {
    const matches = matchFiles(cache, terms, { limit: limit * 2, mostHolders: MOST_HOLDERS });
    const telling = queryWords(task, MOST_WORDS).filter(
      (word) => !ANY_TASK.test(word) && !isCommon(cache, "words", word, MOST_HOLDERS),
    );
    const least = (matches[0]?.score ?? 0) * LEAST_SHARE_OF_BEST;
    return matches
      .filter(
        (match) => match.score >= least && isClear(match, telling.length) && existsSync(join(project.root, match.path)),
      )
      .slice(0, limit)
      .map(({ path }) => ({ path, symbols: symbolsFor(cache, path, terms), isTest: isTest(path) }));
  };
  return peekCache(project, find) ?? [];
}
