import type { MapCache } from "../cache/database.ts";
import { languageOf } from "../languages/table.ts";
import type { Tags } from "../parsing/tags.ts";
import { isCompound } from "../terms.ts";
import { addEdge, type Edges } from "./page-rank.ts";

/**
 * Files point to the symbols that they use, and symbols to the files that define them. With symbols as nodes, the
 * graph grows with the number of tags, where edges between files would grow with users times definers.
 */
export interface SymbolGraph {
  /** The first nodes. */
  paths: string[];
  /** For each path: see `weightOf`. */
  weights: number[];
  /** The nodes after the paths: names that one file defines and another uses. */
  symbols: string[];
  edges: Edges;
}

export function familyOf(path: string): string {
  return languageOf(path)?.family ?? "";
}

export function symbolKey(family: string, name: string): string {
  return `${family} ${name}`;
}

/** Every file also uses code from outside, which leads nowhere. Without it, one doubtful name could take a whole walk. */
const OUTSIDE = { symbol: "", weight: 100 };

/** How surely a use of a name means one of its definitions here. Names are not resolved, and `pop` may be anyone's. */
function certainty(name: string, definers: number): number {
  const isType = /^[A-Z]/.test(name);
  return ((isCompound(name) ? 1 : isType ? 0.5 : 0.03) * (name.startsWith("_") ? 0.2 : 1)) / definers;
}

function buildGraph({ db, worktree }: MapCache): SymbolGraph {
  const files = db.all<{ path: string; weight: number; definitions: string | null; refs: string | null }>(
    `select path, weight, definitions, refs from files left join contents on contents.id = content
     where worktree = ? and mapped order by path`,
    worktree,
  );
  const definers = new Map<string, Set<number>>();
  for (const [file, { path, definitions }] of files.entries()) {
    const family = familyOf(path);
    for (const [name] of JSON.parse(definitions ?? "[]") as Tags["definitions"]) {
      const key = symbolKey(family, name);
      definers.set(key, (definers.get(key) ?? new Set<number>()).add(file));
    }
  }

  const edges: Edges = { from: [], to: [], weight: [] };
  const nodes = new Map([[OUTSIDE.symbol, files.length]]);
  for (const [file, { path, refs }] of files.entries()) {
    const family = familyOf(path);
    if (refs) addEdge(edges, file, files.length, OUTSIDE.weight);
    for (const [name, times] of JSON.parse(refs ?? "[]") as Tags["references"]) {
      const key = symbolKey(family, name);
      const homes = definers.get(key);
      // A file that defines a name itself most likely means its own.
      if (!homes || homes.has(file)) continue;
      if (!nodes.has(key)) nodes.set(key, files.length + nodes.size);
      addEdge(edges, file, nodes.get(key) as number, Math.ceil(100 * Math.sqrt(times) * certainty(name, homes.size)));
    }
  }
  for (const [key, node] of nodes) for (const file of definers.get(key) ?? []) addEdge(edges, node, file, 1);
  return {
    paths: files.map(({ path }) => path),
    weights: files.map(({ weight }) => weight),
    symbols: [...nodes.keys()],
    edges,
  };
}

/** The worktree's graph, which is kept until one of its files changes. */
export function loadGraph(cache: MapCache): SymbolGraph {
  const { db, worktree } = cache;
  const stored = db.get<{ graph: string }>("select graph from graphs where worktree = ?", worktree);
  if (stored) return JSON.parse(stored.graph);
  return db.transaction(() => {
    const graph = buildGraph(cache);
    db.run("insert or replace into graphs values (?, ?)", worktree, JSON.stringify(graph));
    return graph;
  });
}
