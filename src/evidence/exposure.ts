import { looksElsewhere, marksOf } from "./episodes/workaround.ts";
import { isPassive } from "./programs.ts";
import { provisions } from "./provision.ts";
import type { SimpleCommand } from "./shell/command.ts";
import { type CommandLine, expectsFailure, parseCommand } from "./shell/parse.ts";
import { type Trigger, triggersOf } from "./triggers.ts";

/** A command that is about to run, with what about it may have been blamed before. */
export interface Exposure {
  command: SimpleCommand;
  triggers: Trigger[];
  marks: string[];
}

/** Whether the line itself may supply what the trigger once lacked. */
function maySupply(earlier: SimpleCommand[], command: SimpleCommand, { role, word, key }: Trigger): boolean {
  if (role === "flag") return earlier.some(provisions);
  if (role === "glob" && earlier.some(({ program }) => program === "setopt")) return true;
  if (role === "value" || role === "surplus" || role === "syntax" || key.startsWith("glob:in ")) return false;
  if (role === "ignored")
    return earlier.some(({ text, writes }) => [text, ...writes].some((part) => part.includes(".gitignore")));
  if ((role === "program" || role === "module") && looksElsewhere(command)) return true;
  return earlier.some((step) => {
    if (step.writes.length > 0 || provisions(step)) return true;
    return role === "path" || role === "glob" || role === "branch"
      ? !isPassive(step)
      : step.program !== command.program && step.args.includes(word);
  });
}

/** The commands of a line that will certainly run, and whose failure the line does not expect. */
export function exposuresOf(line: CommandLine & { escalated?: boolean }, root: string): Exposure[] {
  const commands = parseCommand(line, root);
  return commands.flatMap((command, index) => {
    if (command.conditional || expectsFailure(commands, command)) return [];
    const earlier = commands.slice(0, index);
    // Whoever silences a look at something expects that it may fail. The shell's own refusal ends the whole line.
    const roles = command.muted && isPassive(command) ? (["glob", "syntax"] as const) : undefined;
    const triggers = triggersOf(command, root, roles).filter((trigger) => !maySupply(earlier, command, trigger));
    return { command, triggers, marks: marksOf(command, line.escalated) };
  });
}
