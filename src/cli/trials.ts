import { type Command, InvalidArgumentError } from "commander";
import { AGENT_NAMES } from "../bench/agents/choose.ts";
import { CarryoverError } from "../project/errors.ts";
import { confirm } from "./interaction.ts";
import { collect, wholeNumber } from "./options.ts";

// What the commands that run trials have in common.

export function atLeast(least: number): (value: string) => number {
  return (value) => {
    const number = wholeNumber(value);
    if (number < least || number > 100_000) throw new InvalidArgumentError(`Give a number from ${least} to 100000.`);
    return number;
  };
}

export function agentOptions(command: Command): Command {
  return command
    .option("--agent <name>", AGENT_NAMES.join(", "))
    .option("--agent-command <command>", "or any shell command that takes its prompt on standard input")
    .option("--agent-url <url>", "the OpenAI-compatible server of the shell and one-turn agents")
    .option("--env <name>", "pass this variable on to the agent's command; may be repeated", collect)
    .option("--timeout <seconds>", "the agent's deadline, in place of each task's own", atLeast(1))
    .option("--yes", "do not ask before running");
}

/** Returns only if the user agrees to run commands unconfined. */
export async function consent(what: string, yes: boolean | undefined): Promise<void> {
  const warning = `This runs ${what} on this machine, as you. It is not a sandbox: commands can reach your files and the network.`;
  if (yes) console.error(warning);
  else if (!(await confirm(`${warning} Go on?`)))
    throw new CarryoverError("REFUSED", `${warning} To go on, add --yes.`);
}
