import { type Command, Option } from "commander";
import { type PruneResult, prune, undoPrune } from "../../lifecycle/prune.ts";
import { count } from "../../project/text.ts";
import { type JsonFlag, reporting } from "../options.ts";
import { print } from "../output.ts";
import { withRecords } from "../store.ts";

function readable({ proposals, applied }: PruneResult): string {
  if (proposals.length === 0) return "Nothing to prune.";
  const entries = proposals.map(
    ({ id, action, reason, text }) => `${action} ${id}: ${reason}${text ? `\n    ${text}` : ""}`,
  );
  return [
    ...entries,
    applied ? "Done. `carryover prune --undo` reverses it." : "Nothing was changed. Add --apply to do this.",
  ].join("\n");
}

export function define(command: Command): void {
  reporting(command, "Propose records to archive and journals to expire, with reasons", "prune --apply")
    .option("--apply", "carry out the proposals")
    .addOption(new Option("--undo", "reverse the last --apply").conflicts("apply"))
    .action(async (flags: JsonFlag & { apply?: boolean; undo?: boolean }) => {
      const result = await withRecords((store) => (flags.undo ? undoPrune(store) : prune(store, flags)));
      print(flags, result, flags.undo ? () => `Restored ${count(result.proposals.length, "item")}.` : readable);
    });
}
