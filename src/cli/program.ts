import { Command } from "commander";
import { packageVersion } from "../installation.ts";

/** Each is a file in `commands/`, loaded only when it is needed. */
const GROUPS: Record<string, string[]> = {
  "Set up:": ["init", "status", "doctor", "uninstall"],
  "Work:": ["resume", "finalize", "task", "guard", "run", "map"],
  "Memory:": ["remember", "recall", "show", "pin", "share", "forget", "prune"],
  "History:": ["log", "import", "export", "backtest"],
  "Learning:": ["learn", "dream", "skills", "bench"],
  "Inspect and share:": ["view", "report", "audit", "library"],
  "For agents:": ["hook", "mcp"],
};

/** The command line. When `asked` names a command, no other is loaded. */
export async function createProgram(asked = ""): Promise<Command> {
  const program = new Command("carryover")
    .description("Continuity and learning for coding agents.")
    .version(packageVersion())
    .enablePositionalOptions()
    .showHelpAfterError("Run it with --help to see its usage.")
    .exitOverride();
  const isKnown = Object.values(GROUPS).some((names) => names.includes(asked));
  for (const [heading, names] of Object.entries(GROUPS)) {
    for (const name of isKnown ? names.filter((candidate) => candidate === asked) : names) {
      const { define } = await import(`./commands/${name}.ts`);
      define(program.command(name).helpGroup(heading));
    }
  }
  return program;
}
