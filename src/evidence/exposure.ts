import { purposeOf } from "./checks.ts";
import { looksElsewhere, marksOf } from "./episodes/workaround.ts";
import {
  editsInPlace,
  headOf,
  isInterpreter,
  isPassive,
  isProbe,
  isSearch,
  isWidelyKnown,
  operandsOf,
} from "./programs.ts";
import { provisions } from "./provision.ts";
import type { SimpleCommand } from "./shell/command.ts";
import { type CommandLine, expectsFailure, parseCommand } from "./shell/parse.ts";
import { type Trigger, triggersOf } from "./triggers.ts";
import { logsIn } from "./whole-command.ts";

/** A command that is about to run, with what about it may have been blamed before. */
export interface Exposure {
  command: SimpleCommand;
  triggers: Trigger[];
  marks: string[];
}

const MOVES_FILES =
  /^(?:git (?:checkout|switch|pull|merge|rebase|reset|restore|stash|apply|am|cherry-pick|revert|mv)|gh pr checkout|\w+ (?:pkg|config)|cp|mv|ln|patch)(?: |$)/;

/** Whether a step may change the project's scripts, settings or code. */
function mayChangeProject(step: SimpleCommand): boolean {
  return MOVES_FILES.test(headOf(step)) || editsInPlace(step) || (isInterpreter(step) && !purposeOf(step));
}

/** Whether the project's own files decide if the word is known, and not the machine or another's tool. */
function dependsOnProject(command: SimpleCommand, { role, key }: Trigger): boolean {
  if (role === "program") return key.includes(" ") || key.includes("/");
  if (role === "command") return /^(?:command|project):/.test(key);
  if (role === "flag" || role === "subcommand") return !isWidelyKnown(command) || purposeOf(command) === "test";
  return role === "script" || role === "module" || role === "value";
}

/** Whether the line itself may supply what the trigger once lacked. */
function maySupply(earlier: SimpleCommand[], command: SimpleCommand, trigger: Trigger): boolean {
  const { role, word, key } = trigger;
  if (dependsOnProject(command, trigger) && earlier.some(mayChangeProject)) return true;
  if (role === "command" && earlier.some((step) => step.program === command.program && logsIn(step))) return true;
  if (role === "flag") return earlier.some(provisions);
  if (role === "value")
    return earlier.some((step) => headOf(step) !== headOf(command) && operandsOf(step).includes(word));
  if (role === "glob" && earlier.some(({ program }) => program === "setopt")) return true;
  if (role === "surplus" || role === "syntax" || key.startsWith("glob:in ")) return false;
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

/** Whether the command does its job though this path is missing: a probe has its answer, and a search goes on to the rest. */
function doesWithout(command: SimpleCommand, { role, key }: Trigger, triggers: readonly Trigger[]): boolean {
  if (role !== "path" && (role !== "glob" || key.startsWith("glob:in "))) return false;
  const hasOthers = triggers.some((other) => other.role === "path" && other.key !== key);
  return isProbe(command) || (role === "path" && isSearch(command) && hasOthers);
}

/** The commands of a line that will certainly run, and whose failure the line does not expect. */
export function exposuresOf(line: CommandLine & { escalated?: boolean }, root: string): Exposure[] {
  const commands = parseCommand(line, root);
  return commands.flatMap((command, index) => {
    if (command.conditional || expectsFailure(commands, command)) return [];
    const earlier = commands.slice(0, index);
    // Whoever silences a look at something expects that it may fail. The shell's own refusal ends the whole line.
    const roles = command.muted && isPassive(command) ? (["glob", "syntax"] as const) : undefined;
    const triggers = triggersOf(command, root, roles).filter(
      (trigger, _, all) => !maySupply(earlier, command, trigger) && !doesWithout(command, trigger, all),
    );
    return { command, triggers, marks: marksOf(command, line.escalated) };
  });
}
