import { Argument, type Command } from "commander";
import { HOST_NAMES } from "../../hosts/names.ts";
import { CarryoverError } from "../../project/errors.ts";
import { described } from "../options.ts";

/** Only help and wrong usage come this far: bin.ts answers a real call without loading the parser. */
export function define(command: Command): void {
  described(command, "Answer an agent's hook; the payload comes on standard input", "hook generic < event.json")
    .addArgument(new Argument("<host>", "the agent that is calling").choices(HOST_NAMES))
    .argument("[event]", "the event, for a host whose payload does not name it")
    .action(() => {
      throw new CarryoverError("USAGE", "Give the host straight after `hook`: carryover hook HOST [EVENT]");
    });
}
