import { readFileSync } from "node:fs";
import { join } from "node:path";
import { filesOf, HARFBUZZ_LOG, tree } from "./trees.ts";

interface Case {
  query: string;
  target: string;
}

const COMMITS = 300;
const MOST_PER_FILE = 5;

/** The newest commits that changed one source file and nothing else, with a subject of three words or more. */
function commitSubjects(): Case[] {
  const present = new Set(filesOf(tree("harfbuzz")));
  const cases: Case[] = [];
  for (const commit of readFileSync(HARFBUZZ_LOG, "utf8").split(/^commit [0-9a-f]{40}$/m)) {
    const query = /^ {4}(\S.*)/m.exec(commit)?.[1] ?? "";
    const target = /^ (\S+\.(?:c|cc|h|hh|py)) +\|.*\n 1 file changed/m.exec(commit)?.[1] ?? "";
    const isNew = !cases.some((earlier) => earlier.query === query);
    const hasRoom = cases.filter((earlier) => earlier.target === target).length < MOST_PER_FILE;
    if (present.has(target) && query.split(" ").length >= 3 && isNew && hasRoom) cases.push({ query, target });
    if (cases.length === COMMITS) break;
  }
  return cases;
}

/** A third of each tree's queries is the `tuning` set, and the rest is `held-out`. */
export function queriesFor(set: string, name: string): Case[] {
  if (name === "harfbuzz") return commitSubjects().filter((_, index) => (index % 3 === 0) === (set === "tuning"));
  return readFileSync(join(import.meta.dirname, "queries.tsv"), "utf8")
    .split("\n")
    .map((line) => line.split("\t"))
    .filter((row) => row[0] === set && row[1] === name)
    .map((row) => ({ target: row[2]!, query: row[3]! }));
}
