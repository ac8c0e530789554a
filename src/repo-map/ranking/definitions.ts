import type { MapCache } from "../cache/database.ts";
import { definitionsOf } from "../cache/rows.ts";
import type { Definition } from "../parsing/tags.ts";
import { nameMatcher } from "../terms.ts";
import { familyOf, symbolKey } from "./graph.ts";
import type { Ranking } from "./rank.ts";

/** A file's definitions, one for each name: first those that fit the query, then those that are used most. */
export function rankDefinitions(cache: MapCache, { terms, symbolRanks }: Ranking, path: string): Definition[] {
  const fitOf = nameMatcher(terms);
  const family = familyOf(path);
  const seen = new Set<string>();
  return definitionsOf(cache, path)
    .filter(([name]) => !seen.has(name) && seen.add(name))
    .map((definition) => {
      const [name] = definition;
      return { definition, fit: fitOf(name), rank: symbolRanks.get(symbolKey(family, name)) ?? 0 };
    })
    .sort((a, b) => b.fit - a.fit || b.rank - a.rank)
    .map(({ definition }) => definition);
}
