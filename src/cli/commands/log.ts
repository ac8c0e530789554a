import type { Command } from "commander";
import { type LogOptions, log } from "../../lifecycle/log.ts";
import { withStore } from "../../lifecycle/open.ts";
import { logText } from "../../lifecycle/readable.ts";
import { type JsonFlag, reporting, wholeNumber } from "../options.ts";
import { print } from "../output.ts";

export function define(command: Command): void {
  reporting(
    command,
    "List and search sessions, or read a slice of one",
    'log --search "timed out"',
    "log last --from 20 --to 30",
  )
    .argument("[session]", "a session's name or id, the start of one, or `last`")
    .option("--search <text>", "only steps that hold all of these words")
    .option("--from <position>", "the first step or row, counted from 1", wholeNumber)
    .option("--to <position>", "the last step or row", wholeNumber)
    .action(async (session: string | undefined, flags: JsonFlag & LogOptions) => {
      const result = await withStore(undefined, (store) => log(store, { ...flags, session }));
      print(flags, result, () => logText(result, "--from", flags.search));
    });
}
