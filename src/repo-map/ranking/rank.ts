import type { MapCache } from "../cache/database.ts";
import { languageOf } from "../languages/table.ts";
import { queryTerms, spellsOut } from "../terms.ts";
import { loadGraph, type SymbolGraph } from "./graph.ts";
import { matchFiles } from "./match.ts";
import { addEdge, type Edges, pageRank } from "./page-rank.ts";

/** What is known about the work, beyond the code itself. */
export interface Focus {
  query?: string;
  task?: { goal: string; paths: string[] };
  /** The files that each past piece of work edited. */
  editedTogether?: string[][];
  /** The files in which each past failure was fixed. */
  fixedIn?: string[][];
}

export interface Ranking {
  /** Best first. */
  paths: string[];
  /** How many files the map knows. */
  total: number;
  /** By `symbolKey`. Absent for a name that no other file uses. */
  symbolRanks: Map<string, number>;
  /** The terms of the query, or else of the task. */
  terms: string[];
  /** A query was given, and no file holds any of it. */
  unmatched: boolean;
}

const MOST_QUERY_WORDS = 40;
const MOST_MATCHES = 300;
/** Scores are raised to this power, so that a few good matches outweigh hundreds of poor ones. */
const SHARPNESS = 4;
/** A walk from matches stays near them. One from everywhere goes far, to find what the code is built on. */
const DAMPING = { focused: 0.4, overview: 0.85 };
/** Beside a query, the active task only tips the balance. */
const TASK_BESIDE_QUERY = 0.15;
/** Work that edited more files than this says little about any two of them. */
const MOST_EDITED_TOGETHER = 20;
/** On the scale of the graph's edges, where one use of a distinctive name is 100. */
const EDITED_TOGETHER_WEIGHT = 400;
const BOOST_PER_FIX = 0.25;
const UNPARSED_IN_OVERVIEW = 0.2;

/** Where walks start: a share for each path. */
type Seeds = Map<string, number>;

function seedsFor(cache: MapCache, graph: SymbolGraph, text: string, paths: readonly string[] = []): Seeds {
  const matches = matchFiles(cache, queryTerms(text, MOST_QUERY_WORDS), { limit: MOST_MATCHES });
  const best = matches[0]?.score ?? 1;
  const seeds: Seeds = new Map(matches.map(({ path, score }) => [path, (score / best) ** SHARPNESS]));
  for (const path of [...graph.paths.filter(spellsOut(text)), ...paths]) seeds.set(path, (seeds.get(path) ?? 0) + 2);
  return seeds;
}

/** With nothing to follow, walks start from all the code, and seldom from licences, settings and other such files. */
function overviewSeeds({ paths, weights }: SymbolGraph): number[] {
  return paths.map((path, node) => (weights[node] ?? 0) * (languageOf(path) ? 1 : UNPARSED_IN_OVERVIEW));
}

/** Adds a node for each group, through which its files lead to each other. */
function withGroups(edges: Edges, groups: readonly number[][], firstNode: number): Edges {
  const joined = { from: [...edges.from], to: [...edges.to], weight: [...edges.weight] };
  for (const [index, files] of groups.entries()) {
    for (const file of files) {
      addEdge(joined, file, firstNode + index, EDITED_TOGETHER_WEIGHT / Math.sqrt(files.length));
      addEdge(joined, firstNode + index, file, 1);
    }
  }
  return joined;
}

export function rankFiles(cache: MapCache, { query = "", task, editedTogether = [], fixedIn = [] }: Focus): Ranking {
  const graph = loadGraph(cache);
  const nodeOf = new Map(graph.paths.map((path, node) => [path, node]));
  const nodesOf = (paths: readonly string[]): number[] => paths.flatMap((path) => nodeOf.get(path) ?? []);
  const groups = editedTogether.map(nodesOf).filter(({ length }) => length > 1 && length <= MOST_EDITED_TOGETHER);
  const firstGroup = graph.paths.length + graph.symbols.length;

  const asked = seedsFor(cache, graph, query);
  const active = task ? seedsFor(cache, graph, task.goal, task.paths) : new Map<string, number>();
  const taskShare = asked.size > 0 ? TASK_BESIDE_QUERY : 1;
  const start = new Float64Array(firstGroup + groups.length);
  start.set(graph.paths.map((path) => (asked.get(path) ?? 0) + taskShare * (active.get(path) ?? 0)));
  const isFocused = start.some(Boolean);
  if (!isFocused) start.set(overviewSeeds(graph));

  const damping = isFocused ? DAMPING.focused : DAMPING.overview;
  const ranks = pageRank(withGroups(graph.edges, groups, firstGroup), start, damping);
  const fixes = new Map<string, number>();
  for (const path of fixedIn.flat()) fixes.set(path, (fixes.get(path) ?? 0) + 1);
  const scored = graph.paths.map((path, node) => ({
    path,
    score: (ranks[node] ?? 0) * (1 + BOOST_PER_FIX * Math.sqrt(fixes.get(path) ?? 0)),
  }));
  return {
    paths: scored
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score)
      .map(({ path }) => path),
    total: graph.paths.length,
    symbolRanks: new Map(graph.symbols.map((key, index) => [key, ranks[graph.paths.length + index] ?? 0])),
    terms: queryTerms(asked.size > 0 ? query : (task?.goal ?? ""), MOST_QUERY_WORDS),
    unmatched: query.trim() !== "" && asked.size === 0,
  };
}
