import { type Command, InvalidArgumentError } from "commander";

export interface JsonFlag {
  json?: boolean;
}

/** Gives a command that reports its description, its example and `--json`. */
export function reporting(command: Command, description: string, ...examples: string[]): Command {
  return described(command, description, ...examples).option("--json", "print the result as JSON");
}

export function described(command: Command, description: string, ...examples: string[]): Command {
  const lines = examples.map((example) => `  carryover ${example}`).join("\n");
  return command.description(description).addHelpText("after", `\nExample:\n${lines}`);
}

export function wholeNumber(value: string): number {
  if (!/^\d+$/.test(value)) throw new InvalidArgumentError("Give a whole number.");
  return Number(value);
}

/** For a flag that may be repeated. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}
