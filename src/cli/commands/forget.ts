import type { Command } from "commander";
import { describeRevived, forgetById } from "../../lifecycle/forget.ts";
import { type JsonFlag, reporting } from "../options.ts";
import { print } from "../output.ts";
import { withRecords } from "../store.ts";

export function define(command: Command): void {
  reporting(command, "Delete a record, and do not learn it again", "forget 3f9a1c07be")
    .argument("<id>", "the id of a record, or of a remark that a brief quoted")
    .action(async (id: string, flags: JsonFlag) => {
      await withRecords((store) => {
        const forgotten = forgetById(store, id);
        print(flags, { id: forgotten.id, files: forgotten.files }, () => `Forgot ${forgotten.id}.`);
        for (const note of describeRevived(forgotten)) console.error(`carryover: ${note}`);
      });
    });
}
