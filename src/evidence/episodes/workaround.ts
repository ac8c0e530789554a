import { covers, installs, isWhole, purposeOf } from "../checks.ts";
import { headOf, isPassive, isSearch, operandsOf, subcommandsOf } from "../programs.ts";
import { flagName, isFlag, programName, type SimpleCommand } from "../shell/command.ts";
import { launchOf, type Role, triggersOf } from "../triggers.ts";
import type { Fix } from "./fix.ts";
import { faultsCode, type Sighting } from "./sighting.ts";

/** A command that did what a failed one was meant to do. */
export interface Workaround {
  fix: Fix;
  /** What it has that the failed one lacked. A command with any of these marks does not walk into the trap. */
  unless: string[];
}

/** Variables that change only what is printed. */
const DIAGNOSTIC = /^(?:\w*(?:DEBUG|VERBOSE|COLOR|TRACE|LOG)\w*)$/;

/** How a command is set up, apart from its own words. */
export function conditionsOf({ env, preamble }: SimpleCommand, escalated?: boolean): string[] {
  const variables = env.map(flagName).filter((name) => !DIAGNOSTIC.test(name));
  const prepared = preamble.some((step) => !step.startsWith("export"));
  return [...variables, ...(prepared ? ["(prepared)"] : []), ...(escalated ? ["(escalated)"] : [])];
}

export function marksOf(command: SimpleCommand, escalated?: boolean): string[] {
  return [...conditionsOf(command, escalated), ...command.args.filter(isFlag).map(flagName)];
}

function targetsOf(command: SimpleCommand): string[] {
  const head = [...subcommandsOf(command), "run"];
  return operandsOf(command).filter((word) => !head.includes(word));
}

const sameWords = (a: string[], b: string[]): boolean => a.join("\n") === b.join("\n");
const sameFile = (a: string, b: string): boolean =>
  programName(a.replace(/\/$/, "")) === programName(b.replace(/\/$/, ""));

function sharesTarget(failed: SimpleCommand, other: SimpleCommand, except?: string): boolean {
  const wanted = targetsOf(failed).filter((word) => word !== except);
  return wanted.length === 0 || wanted.some((word) => other.args.includes(word));
}

/** `npm run typecheck` and `npx tsc`; not `npm run test:e2e` and `npm run test:unit`. */
function servesSameEnd(failed: SimpleCommand, other: SimpleCommand): boolean {
  const purpose = purposeOf(failed);
  if (!purpose || purpose !== purposeOf(other)) return false;
  return isWhole(failed) || (targetsOf(failed).length > 0 && sameWords(targetsOf(failed), targetsOf(other)));
}

/** For each role, whether a command that avoids the blamed word is the failed one in another form. */
const REPLACES: Record<Role, (failed: SimpleCommand, other: SimpleCommand, word: string) => boolean> = {
  program(failed, other, word) {
    const name = programName(word);
    if (name !== failed.program) return headOf(failed) === headOf(other);
    const isVariant = other.words
      .slice(0, 4)
      .some((part) => programName(part).replace(/^g|[\d.]+$/g, "") === name.replace(/^g|[\d.]+$/g, ""));
    if (isVariant) return isPassive(failed) || !isPassive(other);
    if (isSearch(failed)) return isSearch(other) && sharesTarget(failed, other);
    const wanted = operandsOf(failed);
    const keepsOperands =
      wanted.length > 0 &&
      sameWords(
        wanted,
        operandsOf(other)
          .filter((part) => part !== "run")
          .slice(-wanted.length),
      );
    return (keepsOperands && isPassive(failed) === isPassive(other)) || servesSameEnd(failed, other);
  },
  subcommand: (failed, other, word) =>
    (other.program === word &&
      sameWords(subcommandsOf(other), subcommandsOf({ program: word, args: failed.args.slice(1) }))) ||
    other.words.join(" ").endsWith(` ${failed.args.join(" ")}`) ||
    servesSameEnd(failed, other),
  script: (failed, other, word) =>
    (!isPassive(other) && (other.program === word || subcommandsOf(other).includes(word))) ||
    servesSameEnd(failed, other),
  flag: (failed, other) => failed.program === other.program && sameHead(failed, other) && sharesTarget(failed, other),
  value: (failed, other, word) =>
    headOf(failed) === headOf(other) &&
    sharesTarget(
      failed,
      other,
      failed.args.find((part) => part.includes(word)),
    ),
  module: (failed, other, word) =>
    launchOf(failed) !== launchOf(other) &&
    triggersOf(other).some((trigger) => trigger.role === "module" && trigger.word === word),
  path(failed, other, word) {
    if (headOf(failed) !== headOf(other)) return false;
    const rest = targetsOf(failed).filter((part) => part !== word);
    const dropsIt = rest.some((part) => !/\s/.test(part)) && sameWords(rest, targetsOf(other));
    return dropsIt || targetsOf(other).some((part) => sameFile(part, word));
  },
  glob: (failed, other, word) =>
    failed.program === other.program &&
    other.globs.length === 0 &&
    other.args.some((part) => part === word || word.endsWith(`=${part}`)),
  command: (failed, other) =>
    // In another folder, or through another tool.
    (failed.folder !== other.folder && sameWords(failed.words, other.words)) ||
    (failed.program !== other.program &&
      failed.folder === other.folder &&
      servesSameEnd(failed, other) &&
      isAkin(failed, other)),
};

function sameHead(failed: SimpleCommand, other: SimpleCommand): boolean {
  const [wanted, given] = [subcommandsOf(failed), subcommandsOf(other)];
  return wanted.length > 0 ? sameWords(wanted, given) : true;
}

/** With no word to blame, a pass in another language's tests says nothing of this failure. */
function isAkin(...commands: SimpleCommand[]): boolean {
  const families = [/^(?:npm|pnpm|yarn|bun|node|vitest|jest|mocha|tsc)$/, /^(?:python[\d.]*|pytest|unittest|tox)$/];
  const programs = commands.map(({ program }) => program);
  return families.some((family) => programs.every((name) => family.test(name) || /^(?:make|just)$/.test(name)));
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
    const command = [...other.preamble, other.text].join(" && ");
    const folder = other.folder === failed.folder ? undefined : other.folder;
    return {
      unless,
      fix: { kind: "command", command, folder, escalated: unless.includes("(escalated)") || undefined },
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
