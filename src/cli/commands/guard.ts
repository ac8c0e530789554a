import type { Command } from "commander";
import { guard } from "../../lifecycle/guard.ts";
import { guardText } from "../../lifecycle/readable.ts";
import { collect, type JsonFlag, reporting } from "../options.ts";
import { print } from "../output.ts";
import { withRecords } from "../store.ts";

export function define(command: Command): void {
  reporting(
    command,
    "Ask whether a command or an edit is safe; with neither, whether it is safe to finish",
    'guard --command "pip install httpx"',
    "guard --path src/auth/session.ts",
    "guard",
  )
    .option("--command <text>", "a command line that you are about to run; repeatable", collect)
    .option("--path <path>", "a path that you are about to change; repeatable", collect)
    .action(async (flags: JsonFlag & { command?: string[]; path?: string[] }) => {
      const options = { command: flags.command?.join("\n"), paths: flags.path };
      const result = await withRecords((store) => guard(store, options, process.cwd()));
      print(flags, result, guardText);
    });
}
