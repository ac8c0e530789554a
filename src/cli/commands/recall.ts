import type { Command } from "commander";
import type { RecallOptions } from "../../context/recall.ts";
import { recallText } from "../../lifecycle/readable.ts";
import { recallWithRemarks } from "../../lifecycle/recall.ts";
import { KINDS } from "../../memory/record.ts";
import { describeSearch, switchModel } from "../../memory/search/semantic/switch.ts";
import { CarryoverError } from "../../project/errors.ts";
import { type JsonFlag, reporting, wholeNumber } from "../options.ts";
import { print } from "../output.ts";
import { withRecords } from "../store.ts";

async function switchSearch(choice: string, words: string[], flags: JsonFlag): Promise<void> {
  if (words.length > 0) {
    const message =
      "`--semantic` changes a setting and takes no query. Run `carryover recall --semantic on`, then search.";
    throw new CarryoverError("USAGE", message);
  }
  const search = await withRecords((store) => switchModel(store, choice, console.error));
  print(flags, { search }, () => `Search: ${describeSearch(search)}`);
}

export function define(command: Command): void {
  reporting(command, "Search memory, or list what matters most", 'recall "retry policy"', "recall --kind failure")
    .argument("[query...]", "plain text")
    .option("--kind <kind>", KINDS.join(", "))
    .option("--path <path>", "only records about this file or folder")
    .option("--as-of <date>", "what held on this date (YYYY-MM-DD)")
    .option("--limit <count>", "the most results (default: 10)", wholeNumber)
    .option("--all", "add what is no longer current")
    .option("--semantic <on|off|folder>", "from now on also search by meaning; `on` downloads a 24 MB model")
    .action(async (words: string[], { semantic, ...flags }: JsonFlag & RecallOptions & { semantic?: string }) => {
      if (semantic !== undefined) return switchSearch(semantic, words, flags);
      const found = await withRecords((store) =>
        recallWithRemarks(store, { ...flags, query: words.join(" ") }, process.cwd()),
      );
      print(flags, found, () => recallText(found, { more: "--limit", all: "--all" }));
    });
}
