import { asksForHelp, covers, installs } from "../checks.ts";
import { headOf, isSystemTool } from "../programs.ts";
import { flagName, isFlag, programName, type SimpleCommand } from "../shell/command.ts";
import { hasTrigger, type Trigger } from "../triggers.ts";
import type { WorkingForm } from "./fix.ts";
import { REPLACES, runsAsModule } from "./replaces.ts";
import { faultsCode, type Sighting } from "./sighting.ts";
import { findSwap } from "./swap.ts";

export interface Workaround {
  fix: WorkingForm;
  /** What it has that the failed one lacked. A command with any of these marks does not walk into the trap. */
  unless: string[];
}

/** Variables that change only what is printed. */
const DIAGNOSTIC = /^(?:\w*(?:DEBUG|VERBOSE|COLOR|TRACE|LOG)\w*)$/;

const ESCALATED = "(escalated)";

/** How a command is set up, apart from its own words. */
export function conditionsOf({ env, preamble }: SimpleCommand, escalated?: boolean): string[] {
  const variables = env
    .filter((setting) => !DIAGNOSTIC.test(flagName(setting)))
    .flatMap((setting) => [flagName(setting), setting]);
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

function workingForm(failed: SimpleCommand, trigger: Trigger, other: SimpleCommand, unless: string[]): WorkingForm {
  const { role, word } = trigger;
  const command = [...(unless.length > 0 ? other.preamble : []), other.text].join(" && ");
  const form: WorkingForm = { kind: "command", command };
  if (unless.includes(ESCALATED)) form.escalated = true;
  if (command === failed.text) form.unchanged = true;
  if (other.folder !== failed.folder) return { ...form, folder: other.folder };
  const isDropped = role === "path" && failed.program === other.program && !other.text.includes(programName(word));
  if (isDropped) return { ...form, without: word };
  return { ...form, swap: findSwap(failed.text, command, trigger) };
}

/** Ways to switch a safeguard off. They make a command pass, and are never to be recommended. */
const BYPASS =
  /^(?:sudo|-f|--force\S*|--no-verify|--no-gpg-sign|--admin|--insecure|--no-check-certificate|--break-system-packages|--ignore-scripts|--passWithNoTests|(?:HUSKY|LEFTHOOK|SKIP|GIT_SSL_NO_VERIFY|NODE_TLS_REJECT_UNAUTHORIZED)=.*)$/;

/** It passed by doing something else, or by not doing the check. */
function isNoSubstitute(failed: SimpleCommand, other: SimpleCommand): boolean {
  const added = [...other.env, ...other.words].filter(
    (word) => !failed.words.includes(word) && !failed.env.includes(word),
  );
  return (
    added.some((word) => BYPASS.test(word)) ||
    (asksForHelp(other) && !asksForHelp(failed)) ||
    (installs(other) && !installs(failed))
  );
}

/** Whether a command that passed is a working form of one that failed, with the code unchanged between them. */
export function findWorkaround(
  { command: failed, trigger, problem, escalated: wasEscalated }: Sighting,
  other: SimpleCommand,
  { escalated, root }: { escalated?: boolean; root: string },
): Workaround | undefined {
  const had = conditionsOf(failed, wasEscalated);
  const gained = conditionsOf(other, escalated).filter(
    // A variable that was not set at all may be set to anything.
    (mark) => !had.includes(mark) && (!mark.includes("=") || had.includes(flagName(mark))),
  );
  const workaround = (unless: string[]): Workaround | undefined =>
    isNoSubstitute(failed, other) ? undefined : { unless, fix: workingForm(failed, trigger, other, unless) };
  if (trigger.role !== "command") {
    if (gained.length > 0 && failed.program === other.program && hasTrigger(other, trigger, root))
      return workaround(gained);
    return REPLACES[trigger.role](failed, other, trigger.word) && !hasTrigger(other, trigger, root)
      ? workaround([])
      : undefined;
  }
  if (covers(other, failed))
    return gained.length > 0 || !hasTrigger(other, trigger, root) ? workaround(gained) : undefined;
  if (runsAsModule(failed, other)) return workaround([]);
  if (faultsCode(problem.kind) || /^(?:summary|exception)$/.test(problem.kind) || isSystemTool(failed))
    return undefined;
  const flags = addedFlags(failed, other);
  if (flags.length > 0) return workaround([...gained, ...flags]);
  return REPLACES.command(failed, other, trigger.word) && !hasTrigger(other, trigger, root)
    ? workaround([])
    : undefined;
}
