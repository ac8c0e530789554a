import { installs } from "./checks.ts";
import { conditionsOf, marksOf } from "./episodes/workaround.ts";
import { isPassive } from "./programs.ts";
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
function maySupply(earlier: SimpleCommand[], command: SimpleCommand, { role, word }: Trigger): boolean {
  if (role === "flag") return earlier.some(installs);
  if (role === "value" || role === "surplus") return false;
  const findsPrograms = conditionsOf(command).some((mark) => /^(?:\(prepared\)|\w*PATH)$/.test(mark));
  if (findsPrograms && (role === "program" || role === "module")) return true;
  return earlier.some((step) => {
    if (step.writes.length > 0 || installs(step)) return true;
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
    const triggers = triggersOf(command, root).filter((trigger) => !maySupply(earlier, command, trigger));
    return { command, triggers, marks: marksOf(command, line.escalated) };
  });
}
