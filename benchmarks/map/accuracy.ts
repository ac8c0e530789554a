import { table } from "../../src/cli/output.ts";
import { countTokens } from "../../src/context/budget.ts";
import { map } from "../../src/lifecycle/map.ts";
import { withStore } from "../../src/lifecycle/open.ts";
import { locateProject } from "../../src/project/project.ts";
import { entryPoints } from "../../src/repo-map/entry-points.ts";
import { aiderMaps } from "./aider.ts";
import { bm25Search } from "./bm25.ts";
import { queriesFor } from "./queries.ts";
import { TREE_NAMES, tree } from "./trees.ts";

interface Answer {
  method: string;
  tree: string;
  /** Of the target, from 1; 0 when it is absent. */
  place: number;
  files: number;
}

function pathsWithin(budget: number, paths: string[]): string[] {
  let left = budget;
  return paths.filter((path) => {
    left -= countTokens(`${path}\n`);
    return left >= 0;
  });
}

async function answersIn(name: string, set: string, budget: number, withAider: boolean): Promise<Answer[]> {
  const repo = tree(name);
  const cases = queriesFor(set, name);
  const bm25 = bm25Search(repo);
  const aider = withAider
    ? await aiderMaps(
        repo,
        budget,
        cases.map(({ query }) => query),
      )
    : undefined;
  return withStore(repo.root, async (store) => {
    const answers: Answer[] = [];
    for (const [index, { query, target }] of cases.entries()) {
      const ours = (await map(store, { query, budget })).files.map(({ path }) => path);
      const ranked = bm25(query);
      const lists = {
        Carryover: ours,
        ...(aider && { Aider: aider[index]!.files }),
        "BM25, as many files": ranked.slice(0, ours.length),
        "BM25, bare paths to the budget": pathsWithin(budget, ranked),
        "Entry points (hook)": entryPoints(store.project, query).map(({ path }) => path),
      };
      for (const [method, paths] of Object.entries(lists)) {
        answers.push({ method, tree: name, place: paths.indexOf(target) + 1, files: paths.length });
      }
    }
    return answers;
  });
}

/** Entry points for a task from another project are wrong whatever they are. */
function reportStrayEntryPoints(set: string): void {
  const spoke = TREE_NAMES.flatMap((name) => {
    const project = locateProject(tree(name).root);
    const foreign = TREE_NAMES.filter((other) => other !== name).flatMap((other) =>
      queriesFor(set, other).slice(0, 40),
    );
    return foreign.map(({ query }) => entryPoints(project, query).length > 0);
  });
  console.log(
    `Entry points were offered for ${spoke.filter(Boolean).length} of ${spoke.length} queries about another tree.`,
  );
}

/** How often each method's answer holds the file that a query is about. */
export async function reportAccuracy(set: string, budget: number, withAider: boolean): Promise<void> {
  const answers: Answer[] = [];
  for (const name of TREE_NAMES) answers.push(...(await answersIn(name, set, budget, withAider)));
  const rows = [...new Set(answers.map(({ method }) => method))].map((method) => {
    const own = answers.filter((answer) => answer.method === method);
    const hits = own.filter(({ place }) => place > 0);
    // Aider lists its files by name, so they have no places.
    const within = (most: number) => (method === "Aider" ? "-" : hits.filter(({ place }) => place <= most).length);
    return [
      method,
      `${hits.length}/${own.length}`,
      ...TREE_NAMES.map((name) => hits.filter((hit) => hit.tree === name).length),
      within(1),
      within(5),
      (own.reduce((sum, { files }) => sum + files, 0) / own.length).toFixed(1),
      own.filter(({ files }) => files === 0).length,
    ];
  });
  console.log(`\nTarget found, ${set} queries, ${budget} tokens`);
  console.log(table([["Method", "Found", ...TREE_NAMES, "First", "Top 5", "Files shown", "Silent"], ...rows]));
  reportStrayEntryPoints(set);
}
