import type { Command } from "commander";
import { type FinalizeOptions, finalize } from "../../lifecycle/finalize.ts";
import { finalizeText } from "../../lifecycle/readable.ts";
import { type JsonFlag, reporting } from "../options.ts";
import { print } from "../output.ts";
import { withRecords } from "../store.ts";

export function define(command: Command): void {
  reporting(
    command,
    "Write a handoff to commit, and name what the work left unproven",
    'finalize --summary "Totals round per line" --next "Apply the same to refunds"',
  )
    .option("--summary <text>", "what was done")
    .option("--next <text>", "what the next agent should do first")
    .action(async (flags: JsonFlag & FinalizeOptions) => {
      const result = await withRecords((store) => finalize(store, flags));
      print(flags, result, finalizeText);
    });
}
