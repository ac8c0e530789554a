import type { Command } from "commander";
import { map } from "../../lifecycle/map.ts";
import { withStore } from "../../lifecycle/open.ts";
import { withProgress } from "../interaction.ts";
import { type JsonFlag, reporting, wholeNumber } from "../options.ts";
import { print } from "../output.ts";

export function define(command: Command): void {
  reporting(command, "Show the files and definitions that matter most", 'map "retry failed payments" --budget 500')
    .argument("[query...]", "what you are looking for, or about to do")
    .option("--budget <tokens>", "the most tokens to spend (default: 1000)", wholeNumber)
    .action(async (words: string[], flags: JsonFlag & { budget?: number }) => {
      const options = { query: words.join(" "), budget: flags.budget };
      const result = await withProgress("Parsing", (onProgress) =>
        withStore(undefined, (store) => map(store, { ...options, onProgress })),
      );
      print(
        flags,
        result,
        ({ text, omitted }) => text || (omitted > 0 ? "Nothing fits in this budget." : "There are no files to map."),
      );
    });
}
