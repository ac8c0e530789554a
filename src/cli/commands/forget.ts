import type { Command } from "commander";
import { forgetById } from "../../lifecycle/forget.ts";
import { loadRecords, recordsNamed } from "../../memory/records.ts";
import { isInForce, standingOf } from "../../memory/state.ts";
import { oneLine } from "../../project/text.ts";
import { type JsonFlag, reporting } from "../options.ts";
import { print } from "../output.ts";
import { withRecords } from "../store.ts";

export function define(command: Command): void {
  reporting(command, "Delete a record, and do not learn it again", "forget 3f9a1c07be")
    .argument("<id>", "the id of a record, or of a remark that a brief quoted")
    .action(async (id: string, flags: JsonFlag) => {
      await withRecords((store) => {
        const replaced = recordsNamed(store, id).flatMap((record) =>
          [...loadRecords(store, record.supersedes)].filter((older) => !isInForce(standingOf(store, older))),
        );
        print(flags, forgetById(store, id), (forgotten) => `Forgot ${forgotten.id}.`);
        for (const older of replaced.filter((record) => isInForce(standingOf(store, record)))) {
          console.error(`carryover: ${older.id}, which it replaced, holds again: ${oneLine(older.text, 80)}`);
        }
      });
    });
}
