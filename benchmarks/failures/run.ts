// Scores the guard and recall on recorded sessions of five projects. `--sample FILE` also writes what a judge reads.
import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { table } from "../../src/cli/output.ts";
import type { Replayed } from "../../src/lifecycle/replay.ts";
import { hasShared } from "../../test/support/scratch.ts";
import { type Item, itemsOf, sample } from "./sample.ts";
import { dominantTrapSessions, figuresOf, isDominantTrap, readLabels, replayCorpus, type Share } from "./score.ts";

const { values } = parseArgs({ options: { sample: { type: "string" } } });
if (!hasShared("corpus/series")) process.exit(1);

const items: Item[] = [];
const projects = replayCorpus((project, store) => values.sample && items.push(...itemsOf(project, store)));
const all = projects.flatMap(({ calls }) => calls);
const withoutTrap = (calls: Replayed[]) => calls.filter((call) => !isDominantTrap(call));
const groups: [string, Replayed[]][] = [
  ...projects.flatMap(({ name, calls }): [string, Replayed[]][] =>
    calls.some(isDominantTrap)
      ? [
          [name, calls],
          ["  without `rtk bun`", withoutTrap(calls)],
        ]
      : [[name, calls]],
  ),
  ["all", all],
  ["  without `rtk bun`", withoutTrap(all)],
];

const show = ([part, whole]: Share): string =>
  whole ? `${part}/${whole} (${((100 * part) / whole).toFixed(1)}%)` : "-";

for (const corrected of [false, true]) {
  const labels = readLabels({ corrected });
  const rows = groups.map(([name, calls]) => [name, ...Object.values(figuresOf(calls, labels)).map(show)]);
  console.log(`\nAgainst the labels ${corrected ? "with corrections.json" : "as published"} (model-labelled)`);
  console.log(
    table([["", "guard spoke", "stops right", "with advice", "repeats caught", "with a fix", "hidden seen"], ...rows]),
  );
  console.log(`Sessions in which \`rtk bun\` failed and was warned of: ${show(dominantTrapSessions(all, labels))}`);
}

for (const { name, sessions, records, found } of projects) {
  console.log([`\n${name}: ${records.length} project records from ${sessions} sessions`, ...records].join("\n  "));
  console.log(`  Failed commands that the viewer finds as they ran: ${show(found)}`);
}
if (values.sample) writeFileSync(values.sample, `${JSON.stringify(sample(items), null, 2)}\n`);
