import type { Command } from "commander";
import { runObserved } from "../../lifecycle/run.ts";
import { described } from "../options.ts";

export function define(command: Command): void {
  described(command, "Run and observe a command, for an agent that has no hooks", "run -- npm test")
    .argument("<command...>", "the program and its arguments, or one quoted command line")
    .passThroughOptions()
    .action(async (argv: string[]) => {
      process.exitCode = await runObserved(argv);
    });
}
