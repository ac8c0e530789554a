import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Project } from "../project/project.ts";
import { type MapCache, peekCache } from "./cache/database.ts";
import { definitionsOf } from "./cache/rows.ts";
import { countHolders, fieldHolding, matchFiles } from "./ranking/match.ts";
import { isCompound, nameMatcher, queryTerms, queryWords, spellsOut, writtenWords } from "./terms.ts";

export interface EntryPoint {
  path: string;
  /** Up to two of its definitions that fit the task. */
  symbols: string[];
}

const MOST_POINTS = 3;
const MOST_WORDS = 10;
const MOST_HOLDERS = 200;
/** A file far behind the best match is noise. */
const LEAST_SHARE_OF_BEST = 0.7;

/** Words that any task may have, and that its file need not. */
const ANY_TASK =
  /^(?:fix|add|implement|update|change|make|support|improve|investigate|refactor|bug|issue|wrong|broken)$/;

/** How much of a task a file must account for, if it is named after the task, and if it only defines some of its words. */
const LEAST_COVERAGE = { named: 0.5, other: 0.75 };
/** A word counts for less where a file only mentions it. */
const CREDIT = { paths: 1, names: 1, words: 0.5 };

interface TaskWord {
  word: string;
  /** A rare word weighs more, and one that no file holds most of all: it suggests that the task lies elsewhere. */
  weight: number;
}

function weighWords(cache: MapCache, task: string): TaskWord[] {
  return queryWords(task, MOST_WORDS)
    .filter((word) => !ANY_TASK.test(word))
    .map((word) => {
      const holders = countHolders(cache, "words", word, MOST_HOLDERS);
      return { word, weight: Math.log(1 + (5 * MOST_HOLDERS) / (holders + 1)) };
    });
}

/** The task spells out the file or a compound name in it, or the file accounts for enough of the task's words. */
function isAbout(cache: MapCache, { path, symbols }: EntryPoint, task: string, words: readonly TaskWord[]): boolean {
  const written = new Set(writtenWords(task));
  if (spellsOut(task)(path) || symbols.some((name) => isCompound(name) && written.has(name))) return true;
  const held = words.map(({ word, weight }) => ({ weight, field: fieldHolding(cache, path, word) }));
  const covered = held.reduce((sum, { weight, field }) => sum + (field ? weight * CREDIT[field] : 0), 0);
  const coverage = covered / words.reduce((sum, { weight }) => sum + weight, 0);
  const fitOf = nameMatcher(words.map(({ word }) => word));
  const isNamed = held.some(({ field }) => field === "paths") || symbols.some((name) => fitOf(name) > 1);
  if (isNamed) return coverage >= LEAST_COVERAGE.named;
  return coverage >= LEAST_COVERAGE.other && held.filter(({ field }) => field === "names").length > 1;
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
export function entryPoints(project: Project, task: string): EntryPoint[] {
  const terms = queryTerms(task, MOST_WORDS);
  const find = (cache: MapCache): EntryPoint[] => {
    const matches = matchFiles(cache, terms, { limit: MOST_POINTS * 2, mostHolders: MOST_HOLDERS });
    const least = (matches[0]?.score ?? 0) * LEAST_SHARE_OF_BEST;
    const words = weighWords(cache, task);
    return matches
      .filter(({ path, score }) => score >= least && existsSync(join(project.root, path)))
      .map(({ path }) => ({ path, symbols: symbolsFor(cache, path, terms) }))
      .filter((point) => isAbout(cache, point, task, words))
      .slice(0, MOST_POINTS);
  };
  return peekCache(project, find) ?? [];
}
