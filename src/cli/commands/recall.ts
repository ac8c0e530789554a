import type { Command } from "commander";
import { recallText } from "../../lifecycle/readable.ts";
import { type RecallOptions, recall } from "../../memory/recall.ts";
import { KINDS } from "../../memory/record.ts";
import { type JsonFlag, reporting, wholeNumber } from "../options.ts";
import { print } from "../output.ts";
import { withRecords } from "../store.ts";

export function define(command: Command): void {
  reporting(command, "Search memory, or list the newest records", 'recall "retry policy"', "recall --kind failure")
    .argument("[query...]", "plain text")
    .option("--kind <kind>", KINDS.join(", "))
    .option("--path <path>", "only records about this file or folder")
    .option("--as-of <date>", "what held on this date (YYYY-MM-DD)")
    .option("--limit <count>", "the most results (default: 10)", wholeNumber)
    .option("--all", "add what is no longer current")
    .action(async (words: string[], flags: JsonFlag & RecallOptions) => {
      const found = await withRecords((store) => recall(store, { ...flags, query: words.join(" ") }, process.cwd()));
      print(flags, found, () => recallText(found, { more: "--limit", all: "--all" }));
    });
}
