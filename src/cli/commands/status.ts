import type { Command } from "commander";
import { hostTitle } from "../../hosts/names.ts";
import { withStore } from "../../lifecycle/open.ts";
import { type Status, status } from "../../lifecycle/status.ts";
import { dayOf } from "../../project/dates.ts";
import { type JsonFlag, reporting } from "../options.ts";
import { print, shortPath, table } from "../output.ts";

const MOST_TROUBLES = 5;

function breakdown(counts: Record<string, number>): string {
  return Object.entries(counts)
    .sort((a, b) => b[1] - a[1])
    .map(([name, amount]) => `${amount} ${name}`)
    .join(", ");
}

function readable({ root, records, sessions, broken, troubles, next }: Status): string {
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
    ...broken.map(({ file, problem }) => ["Skipped:", `${shortPath(file)}: ${problem}`]),
    ...troubles
      .slice(-MOST_TROUBLES)
      .map(({ at, source, message }) => ["Trouble:", `${dayOf(at)} ${source}: ${message}`]),
    ["Next:", next ?? "Nothing to fix."],
  ]);
}

export function define(command: Command): void {
  reporting(command, "Show what is remembered, how sound it is, and what to fix next", "status").action(
    async (flags: JsonFlag) => {
      print(flags, await withStore(undefined, status), readable);
    },
  );
}
