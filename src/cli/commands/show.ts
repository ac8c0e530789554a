import type { Command } from "commander";
import { show } from "../../context/recall.ts";
import { recordText } from "../../lifecycle/readable.ts";
import { type JsonFlag, reporting } from "../options.ts";
import { print } from "../output.ts";
import { withRecords } from "../store.ts";

export function define(command: Command): void {
  reporting(command, "Show one record in full", "show 3f9a1c07be")
    .argument("<id>", "a record's id, or its first four characters or more")
    .action((id: string, flags: JsonFlag) =>
      withRecords((store) => print(flags, show(store, id), (record) => recordText(store, record))),
    );
}
