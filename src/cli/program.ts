import { Command, CommanderError } from "commander";
import { packageVersion } from "../installation.ts";
import { CarryoverError, messageOf } from "../project/errors.ts";

export interface CommandModule {
  define(command: Command): void;
}

/** Each is a file in `commands/`, loaded only when it is needed. */
const GROUPS: Record<string, string[]> = {
  "Set up:": ["init", "status", "doctor", "uninstall"],
  "Work:": ["resume", "finalize", "task", "guard", "run", "map"],
  "Memory:": ["remember", "review", "recall", "show", "pin", "share", "forget", "prune"],
  "History:": ["log", "import", "export", "backtest"],
  "Learning:": ["learn", "dream", "skills", "bench"],
  "Inspect and share:": ["view", "report", "audit", "library"],
  "For agents:": ["hook", "mcp"],
};

/** The command line. When `asked` names a command, no other is loaded. */
export async function createProgram(load: (name: string) => Promise<CommandModule>, asked = ""): Promise<Command> {
  const program = new Command("carryover")
    .description("Continuity and learning for coding agents.")
    .version(packageVersion())
    .enablePositionalOptions()
    .commandsGroup("Help:")
    .helpCommand("help [command]", "Show a command's flags, with an example")
    .configureOutput({ outputError: (text, write) => write(text.replace(/^error:/, "carryover:")) })
    .showHelpAfterError("Run it with --help to see its usage.")
    .exitOverride();
  const isKnown = Object.values(GROUPS).some((names) => names.includes(asked));
  for (const [heading, names] of Object.entries(GROUPS)) {
    for (const name of isKnown ? names.filter((candidate) => candidate === asked) : names) {
      const { define } = await load(name);
      define(program.command(name).helpGroup(heading));
    }
  }
  return program;
}

/** Runs the command that the arguments name, and sets the exit status. */
export async function runProgram(program: Command): Promise<void> {
  // A reader such as `head` may close the pipe early, which is no fault of ours.
  process.stdout.on("error", () => process.exit());

  try {
    await program.parseAsync();
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? 0 : 2;
    } else {
      console.error(`carryover: ${messageOf(error)}`);
      process.exitCode = error instanceof CarryoverError && error.code === "USAGE" ? 2 : 1;
    }
  }
}
