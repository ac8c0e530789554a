import { join } from "node:path";
import { readText } from "../project/files.ts";
import type { Project } from "../project/project.ts";
import type { MapCache } from "./cache/database.ts";
import { rankDefinitions } from "./ranking/definitions.ts";
import { type Focus, rankFiles } from "./ranking/rank.ts";
import { type Budget, MOST_SIGNATURES, type RepoMap, renderMap, type Signature } from "./render.ts";
import { signatureAt } from "./signature.ts";

/** Ranks what the cache holds and fits it to the budget. Signatures come from the files: the cache holds no code. */
export function drawMap(project: Project, cache: MapCache, focus: Focus, budget: Budget): RepoMap {
  const ranking = rankFiles(cache, focus);
  const read = (path: string): Signature[] => {
    const numbers = [...new Set(rankDefinitions(cache, ranking, path).map(([, line]) => line))];
    const lines = (numbers.length > 0 && readText(join(project.root, path))?.split("\n")) || [];
    return numbers.slice(0, MOST_SIGNATURES).map((line) => ({ line, text: signatureAt(lines, line) }));
  };
  const known = new Map<string, Signature[]>();
  const signaturesOf = (path: string): Signature[] => {
    if (!known.has(path)) known.set(path, read(path));
    return known.get(path) ?? [];
  };
  const heading = ranking.unmatched ? "(Nothing matches the query, so this map is not narrowed to it.)" : undefined;
  return renderMap({ paths: ranking.paths, total: ranking.total, signaturesOf, heading }, budget);
}
