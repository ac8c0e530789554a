import { composeBrief } from "../context/brief.ts";
import type { Section } from "../context/kinds.ts";
import type { Basis, State } from "../memory/record.ts";
import type { Store } from "../memory/store.ts";
import { noteRoute } from "./route.ts";
import { treeNow } from "./tree-now.ts";

export interface ResumeOptions {
  /** What you are about to do. It selects what is relevant, and adds a route when there is evidence for one. */
  task?: string;
  /** In tokens. */
  budget?: number;
}

export interface Brief {
  text: string;
  tokens: number;
  omitted: number;
  items: { section: Section; text: string; basis: Basis; state: State }[];
}

export async function resume(store: Store, { task, budget }: ResumeOptions = {}): Promise<Brief> {
  // Only a task has entry points, and the map's code is large.
  if (task) await (await import("./map.ts")).prepareMap(store);
  const tree = treeNow(store);
  const brief = composeBrief(store, { task, ...tree }, { budgetTokens: budget });
  noteRoute(store, brief, tree);
  const items = brief.kept.map(({ section, text, basis, state = "current" }) => ({ section, text, basis, state }));
  return { text: brief.text, tokens: brief.tokens, omitted: brief.omitted, items };
}
