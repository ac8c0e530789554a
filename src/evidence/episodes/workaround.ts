import { covers, installs } from "../checks.ts";
import { headOf, isPassive } from "../programs.ts";
import { flagName, isFlag, type SimpleCommand } from "../shell/command.ts";
import { triggersOf } from "../triggers.ts";
import type { Fix } from "./fix.ts";
import { REPLACES } from "./replaces.ts";
import { faultsCode, type Sighting } from "./sighting.ts";
import { findSwap } from "./swap.ts";

/** A command that did what a failed one was meant to do. */
export interface Workaround {
  fix: Fix;
  /** What it has that the failed one lacked. A command with any of these marks does not walk into the trap. */
  unless: string[];
}

/** Variables that change only what is printed. */
const DIAGNOSTIC = /^(?:\w*(?:DEBUG|VERBOSE|COLOR|TRACE|LOG)\w*)$/;

const ESCALATED = "(escalated)";

/** How a command is set up, apart from its own words. */
export function conditionsOf({ env, preamble }: SimpleCommand, escalated?: boolean): string[] {
  const variables = env.map(flagName).filter((name) => !DIAGNOSTIC.test(name));
  const prepared = preamble.some((step) => !step.startsWith("export"));
  return [...variables, ...(prepared ? ["(prepared)"] : []), ...(escalated ? [ESCALATED] : [])];
}

export function marksOf(command: SimpleCommand, escalated?: boolean): string[] {
  return [...conditionsOf(command, escalated), ...command.args.filter(isFlag).map(flagName)];
}

/** Flags that the other command adds to the failed one, all else being equal. */
function addedFlags(failed: SimpleCommand, other: SimpleCommand): string[] {
  const keepsAll =
    failed.folder === other.folder &&
    headOf(failed) === headOf(other) &&
    failed.args.every((word) => other.args.includes(word));
  const added = other.args.filter((word) => isFlag(word) && !failed.args.includes(word)).map(flagName);
  return keepsAll
    ? added.filter((flag) => !/^(?:--|-[vqh]+|--(?:verbose|quiet|help|version|dry-run))$/.test(flag))
    : [];
}

/** Whether a command that passed is a working form of one that failed, with the code unchanged between them. */
export function findWorkaround(
  { command: failed, trigger, problem, escalated: wasEscalated }: Sighting,
  other: SimpleCommand,
  { escalated, root }: { escalated?: boolean; root: string },
): Workaround | undefined {
  const had = conditionsOf(failed, wasEscalated);
  const gained = conditionsOf(other, escalated).filter((mark) => !had.includes(mark));
  const workaround = (unless: string[]): Workaround => {
    const isPrepared = gained.length > 0;
    const command = [...(isPrepared ? other.preamble : []), other.text].join(" && ");
    const folder = other.folder === failed.folder ? undefined : other.folder;
    const swap = folder
      ? undefined
      : findSwap(failed.text, command, trigger.role === "command" ? undefined : trigger.word);
    // Another command may have no other path to fall back on.
    const carriesOver = trigger.role !== "path" || Boolean(swap?.to);
    const needsApproval = unless.includes(ESCALATED) || undefined;
    return {
      unless,
      fix: { kind: "command", command, folder, swap: carriesOver ? swap : undefined, escalated: needsApproval },
    };
  };
  if (installs(other) && !installs(failed)) return undefined;
  if (other.args.some((word) => /^--(?:help|version)$/.test(word) && !failed.args.includes(word))) return undefined;
  const keepsTrigger = triggersOf(other, root).some(({ key }) => key === trigger.key);
  if (trigger.role !== "command") {
    if (keepsTrigger) return gained.length > 0 ? workaround(gained) : undefined;
    return REPLACES[trigger.role](failed, other, trigger.word) ? workaround([]) : undefined;
  }
  if (covers(other, failed)) return gained.length > 0 || !keepsTrigger ? workaround(gained) : undefined;
  if (faultsCode(problem.kind) || /^(?:summary|exception)$/.test(problem.kind) || isPassive(failed)) return undefined;
  const flags = addedFlags(failed, other);
  if (flags.length > 0) return workaround([...gained, ...flags]);
  return !keepsTrigger && REPLACES.command(failed, other, trigger.word) ? workaround([]) : undefined;
}
