import type { Command } from "commander";
import { recordFlags } from "../../lifecycle/readable.ts";
import { type Recalled, show } from "../../memory/recall.ts";
import { dayOf } from "../../project/dates.ts";
import { type JsonFlag, reporting } from "../options.ts";
import { print, shortPath, table } from "../output.ts";
import { withRecords } from "../store.ts";

function readable(record: Recalled): string {
  const details = Object.entries({
    Fix: record.fix,
    About: record.paths.join(", "),
    Scope: record.scope,
    Created: record.created && dayOf(record.created),
    File: record.file && shortPath(record.file),
  }).flatMap(([label, value]) => (value ? [[`${label}:`, value]] : []));
  return `${record.id}  ${record.kind} [${recordFlags(record)}]\n\n${record.text}\n\n${table(details)}`;
}

export function define(command: Command): void {
  reporting(command, "Show one record in full", "show 3f9a1c07be")
    .argument("<id>", "a record's id, or its first four characters or more")
    .action(async (id: string, flags: JsonFlag) =>
      print(flags, await withRecords((store) => show(store, id)), readable),
    );
}
