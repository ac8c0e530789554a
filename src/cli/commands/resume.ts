import type { Command } from "commander";
import { briefText } from "../../lifecycle/readable.ts";
import { resume } from "../../lifecycle/resume.ts";
import { type JsonFlag, reporting, wholeNumber } from "../options.ts";
import { print } from "../output.ts";
import { withRecords } from "../store.ts";

export function define(command: Command): void {
  reporting(command, "Print the brief that the next agent gets", 'resume "fix the cart totals"')
    .argument("[task...]", "what you are about to do")
    .option("--budget <tokens>", "the most tokens to spend", wholeNumber)
    .action(async (words: string[], flags: JsonFlag & { budget?: number }) => {
      const task = words.join(" ") || undefined;
      const brief = await withRecords((store) => resume(store, { task, budget: flags.budget }));
      print(flags, brief, briefText);
    });
}
