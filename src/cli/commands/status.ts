import type { Command } from "commander";
import { hostTitle } from "../../hosts/names.ts";
import { readTroubles, type Trouble } from "../../journal/troubles.ts";
import { describeLearning } from "../../learning/status.ts";
import { withStore } from "../../lifecycle/open.ts";
import { type Status, status } from "../../lifecycle/status.ts";
import { describeSearch } from "../../memory/search/semantic/switch.ts";
import { dayOf } from "../../project/dates.ts";
import { shortPath } from "../../project/paths.ts";
import { locateProject } from "../../project/project.ts";
import { type JsonFlag, reporting } from "../options.ts";
import { print, table } from "../output.ts";

const MOST_TROUBLES = 5;

function breakdown(counts: Record<string, number>): string {
  return Object.entries(counts)
    .sort((a, b) => b[1] - a[1])
    .map(([name, amount]) => `${amount} ${name}`)
    .join(", ");
}

function troubleRows(troubles: Trouble[]): string[][] {
  return troubles
    .slice(-MOST_TROUBLES)
    .map(({ at, source, message }) => ["Trouble:", `${dayOf(at)} ${source}: ${message}`]);
}

function readable({ root, records, sessions, learning, search, libraries, broken, troubles, next }: Status): string {
  const last = sessions.last ? `; the last was ${hostTitle(sessions.last.host)} on ${dayOf(sessions.last.lastAt)}` : "";
  const quality = [
    ["Kinds:", breakdown(records.byKind)],
    ["Known as:", breakdown(records.byBasis)],
    ["State:", breakdown(records.byState)],
  ];
  return table([
    ["Project:", root],
    ["Sessions:", `${sessions.total}${last}`],
    ["Records:", `${records.total}${records.unshared > 0 ? ` (${records.unshared} not shared)` : ""}`],
    ...(records.total > 0 ? quality : []),
    ...describeLearning(learning).map((line) => line.split(/(?<=^\w+:) /)),
    ...(search.model || search.problem ? [["Search:", describeSearch(search)]] : []),
    ...libraries.accepted.map(({ name, commit }) => ["Library:", `${name} at ${commit.slice(0, 10)}`]),
    ...libraries.offered.map((url) => [
      "Library:",
      `${url} is offered by this project; \`carryover library add\` accepts it`,
    ]),
    ...broken.map(({ file, problem }) => ["Skipped:", `${shortPath(file)}: ${problem}`]),
    ...troubleRows(troubles),
    ["Next:", next ?? "Nothing to fix."],
  ]);
}

export function define(command: Command): void {
  reporting(command, "Show what is remembered, how sound it is, and what to fix next", "status").action(
    async (flags: JsonFlag) => {
      try {
        print(flags, await withStore(undefined, status), readable);
      } catch (error) {
        // A store that cannot be opened is when the hooks' notes matter most.
        const troubles = readTroubles(locateProject(process.cwd()));
        print(flags, { troubles }, () => table(troubleRows(troubles)));
        throw error;
      }
    },
  );
}
