import { countTokens } from "../context/budget.ts";
import { activeTask } from "../context/sources/map.ts";
import { listFailures } from "../failures/list.ts";
import { noteTrouble } from "../journal/troubles.ts";
import type { Store } from "../memory/store.ts";
import { deadlineIn } from "../project/deadline.ts";
import { withCache } from "../repo-map/cache/database.ts";
import { refreshCache } from "../repo-map/cache/refresh.ts";
import { drawMap } from "../repo-map/draw.ts";
import type { Focus } from "../repo-map/ranking/rank.ts";
import type { RepoMap } from "../repo-map/render.ts";
import { filesOfEpisode } from "../work/episode.ts";
import { selectEpisodes } from "../work/episodes.ts";

export interface MapOptions {
  /** What you are looking for, or about to do. Without it, the map follows the active task, if there is one. */
  query?: string;
  /** In tokens. */
  budget?: number;
  /** Called while files are parsed. */
  onProgress?: (done: number, total: number) => void;
}

const DEFAULT_BUDGET = 1_000;
/** How many pieces of past work, and how many failures, weigh on the map. */
const RECENT = 200;
const PREPARE_MS = 3_000;

function focusOf(store: Store, query: string | undefined): Focus {
  const task = activeTask(store);
  return {
    query,
    task: task && { goal: task.goal, paths: task.files },
    editedTogether: selectEpisodes(store, "true", [], RECENT).map(filesOfEpisode),
    fixedIn: listFailures(store, RECENT).flatMap(({ fix }) => (fix?.kind === "edit" ? [fix.paths] : [])),
  };
}

/** The files and definitions that matter most, within a token budget. */
export function map(store: Store, { query, budget = DEFAULT_BUDGET, onProgress }: MapOptions = {}): Promise<RepoMap> {
  const { project } = store;
  return withCache(project, async (cache) => {
    await refreshCache(project, cache, { onProgress });
    return drawMap(project, cache, focusOf(store, query), { budgetTokens: budget, countTokens });
  });
}

/** Spends a few seconds at most on the cache that a brief's entry points come from. A brief never fails for it. */
export async function prepareMap({ project }: Store): Promise<void> {
  try {
    await withCache(project, (cache) => refreshCache(project, cache, { deadline: deadlineIn(PREPARE_MS) }));
  } catch (error) {
    noteTrouble(project, "mapping", error);
  }
}
