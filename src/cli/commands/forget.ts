import type { Command } from "commander";
import { forget } from "../../memory/curate.ts";
import { type JsonFlag, reporting } from "../options.ts";
import { print } from "../output.ts";
import { withRecords } from "../store.ts";

export function define(command: Command): void {
  reporting(command, "Delete a record, and do not learn it again", "forget 3f9a1c07be")
    .argument("<id>", "a record's id")
    .action(async (id: string, flags: JsonFlag) => {
      print(flags, await withRecords((store) => forget(store, id)), (forgotten) => `Forgot ${forgotten.id}.`);
    });
}
