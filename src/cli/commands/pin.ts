import type { Command } from "commander";
import { describeRecord } from "../../context/recall.ts";
import { pin } from "../../memory/curate.ts";
import { keepRemark } from "../../statements/remarks/keep.ts";
import { type JsonFlag, reporting } from "../options.ts";
import { print } from "../output.ts";
import { withRecords } from "../store.ts";

export function define(command: Command): void {
  reporting(command, "Put a record in every brief, and never prune it", "pin 3f9a1c07be")
    .argument("<id>", "a record's id")
    .option("--off", "unpin it")
    .action(async (id: string, flags: JsonFlag & { off?: boolean }) => {
      const record = await withRecords((store) => describeRecord(store, pin(store, keepRemark(store, id), !flags.off)));
      print(flags, record, () => `${record.pinned ? "Pinned" : "Unpinned"} ${record.id}.`);
    });
}
