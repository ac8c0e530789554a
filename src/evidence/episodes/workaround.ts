import { asksForHelp, covers, installs, purposeOf } from "../checks.ts";
import { headOf, isSystemTool, launchOf, targetsOf } from "../programs.ts";
import { provisions } from "../provision.ts";
import { flagName, isFlag, programName, type SimpleCommand } from "../shell/command.ts";
import { faultsCode } from "../toolchains/problem.ts";
import { hasTrigger } from "../triggers.ts";
import type { WorkingForm } from "./fix.ts";
import { REPLACES, runsSameScript } from "./replaces.ts";
import { findRetarget } from "./retarget.ts";
import type { Sighting } from "./sighting.ts";
import type { Swap } from "./swap.ts";
import { workingForm } from "./working-form.ts";

/** Where a working form shows that a trap is narrower than its trigger. */
export interface Reach {
  /** It bites only a command that is given one of these; with none, only a command that is given nothing. */
  targets?: string[];
  /** It bites only a command that is launched in this way. */
  launch?: string;
}

export interface Workaround {
  fix: WorkingForm;
  /** What it has that the failed one lacked. A command with any of these marks does not walk into the trap. */
  unless: string[];
  reach?: Reach;
}

type Difference = Omit<Workaround, "fix"> & { swap?: Swap };

/** Variables that change only what is printed. */
const DIAGNOSTIC = ["DEBUG", "VERBOSE", "COLOR", "TRACE", "LOG"];

export const ESCALATED = "(escalated)";
const PREPARED = "(prepared)";

/** Flags that give a compiler what it lacked. Any other that makes an error go away has only silenced it. */
const SUPPLIES = /^-(?:[lLID]|std|pthread|framework|tags|-features|-all-features)/;

/** Flags with which a launcher runs a program among other packages. */
const ADDS_PACKAGES = /^--(?:with|from|package|project|directory|python|(?:all-)?(?:extra|group)s?)$/;

/** How a command is set up, apart from its own words. */
function conditionsOf({ env, preamble, words, args }: SimpleCommand, escalated?: boolean): string[] {
  // Make and its like take variables as arguments too.
  const variables = [...env, ...args.filter((word) => word.includes("=") && /^[A-Z_]+=/.test(word))]
    .filter((setting) => !DIAGNOSTIC.some((name) => flagName(setting).includes(name)))
    .flatMap((setting) => [flagName(setting), setting]);
  const ofLauncher = words.slice(0, words.length - args.length).filter((word) => word.startsWith("--"));
  const prepared =
    preamble.some((step) => !step.startsWith("export") && !step.startsWith("$env:")) || variables.includes("PATH");
  return [
    ...variables,
    ...ofLauncher.map(flagName),
    ...(prepared ? [PREPARED] : []),
    ...(escalated ? [ESCALATED] : []),
  ];
}

/** Its line changes where programs or modules are looked for, so it says nothing of whether a plain one finds them. */
export function looksElsewhere(command: SimpleCommand): boolean {
  return conditionsOf(command).some((mark) => mark === PREPARED || mark.endsWith("PATH") || ADDS_PACKAGES.test(mark));
}

/** A compiler takes a folder with or without a space before it. */
function markOf(flag: string): string {
  return flag.startsWith("-I") || flag.startsWith("-L") ? flag.slice(0, 2) : flagName(flag);
}

export function marksOf(command: SimpleCommand, escalated?: boolean): string[] {
  return [...conditionsOf(command, escalated), ...command.args.filter(isFlag).map(markOf)];
}

export function isWithinReach({ targets, launch }: Reach, command: SimpleCommand): boolean {
  if (launch !== undefined && launch !== launchOf(command)) return false;
  const given = targetsOf(command);
  return !targets || (targets.length === 0 ? given.length === 0 : given.some((word) => targets.includes(word)));
}

/** The words that the other command adds to the failed one, all else being equal. */
function addedWords({ command: failed, problem }: Sighting, other: SimpleCommand): string[] {
  // A query that the server has dropped is got round by asking with other flags.
  const kept = problem.code === "deprecated" ? targetsOf(failed) : failed.args;
  const keepsAll =
    failed.folder === other.folder &&
    headOf(failed) === headOf(other) &&
    kept.every((word) => other.args.includes(word));
  const added = keepsAll ? other.args.filter((word) => !failed.args.includes(word)) : [];
  return added.filter((word) => !/^(?:--|-[vqh]+|--(?:verbose|quiet|help|version|dry-run))$/.test(word));
}

/** Ways to switch a safeguard off. They make a command pass, and are never to be recommended. */
const BYPASS =
  /^(?:sudo|-f|--force\S*|--no-verify|--no-gpg-sign|--admin|--insecure|--no-check-certificate|--break-system-packages|--ignore-scripts|--passWithNoTests|-DskipTests|(?:HUSKY|LEFTHOOK|SKIP|GIT_SSL_NO_VERIFY|NODE_TLS_REJECT_UNAUTHORIZED)=.*)$/;

/** To these, `-f` gives a file or a field, and forces nothing. */
const TAKES_FILE = /^(?:make|mvnw?|gh|kubectl|helm|psql|docker (?:compose|build))\b/;

function onlyPreviews({ args }: SimpleCommand): boolean {
  return args.some((word) => /^--?(?:dry-?run|check)(?:=|$)/.test(word));
}

/** It passed by doing something else, or by not doing the check. */
function isNoSubstitute(failed: SimpleCommand, other: SimpleCommand): boolean {
  const added = [...other.env, ...other.words].filter(
    (word) => !failed.words.includes(word) && !failed.env.includes(word),
  );
  return (
    added.some((word) => BYPASS.test(word) && !(word === "-f" && TAKES_FILE.test(headOf(other)))) ||
    (headOf(failed) === headOf(other) && onlyPreviews(failed) && !onlyPreviews(other)) ||
    (asksForHelp(other) && !asksForHelp(failed)) ||
    (provisions(other) && !provisions(failed))
  );
}

/** The files and packages that the error is about. A run on others need not meet it. */
function targetsAtFault({ command, problem: { kind, message, file = "" } }: Sighting): Reach | undefined {
  if (/^(?:network|auth|permission)$/.test(kind) || installs(command)) return undefined;
  const said = `${message} ${file}`.split(/[^\w.-]+/);
  const targets = targetsOf(command).filter((word) =>
    kind === "missing-path" || faultsCode(kind) ? /[./]/.test(word) : said.includes(programName(word)),
  );
  return targets.length > 0 ? { targets } : undefined;
}

/** How the other command avoids an error that blames no word. */
function differenceInWhole(
  sighting: Sighting,
  other: SimpleCommand,
  gained: string[],
  root: string,
): Difference | undefined {
  const { command: failed, trigger, problem } = sighting;
  const swap = findRetarget(sighting, other);
  if (swap) return { unless: [], reach: { targets: [swap.from] }, swap };
  if (covers(other, failed)) {
    if (gained.length > 0)
      return { unless: gained, reach: faultsCode(problem.kind) ? targetsAtFault(sighting) : undefined };
    if (!hasTrigger(other, trigger, root)) return { unless: [] };
    return launchOf(other) === launchOf(failed) ? undefined : { unless: [], reach: { launch: launchOf(failed) } };
  }
  if (runsSameScript(failed, other)) return { unless: [] };
  if (isSystemTool(failed)) return undefined;
  const added = addedWords(sighting, other);
  const isAboutCode = faultsCode(problem.kind) || problem.kind === "summary" || problem.kind === "exception";
  const supplies = (flag: string): boolean => problem.kind === "compile" && SUPPLIES.test(flag);
  const flags = added.filter((word) => isFlag(word) && (!isAboutCode || supplies(word))).map(markOf);
  const variables = gained.filter((mark) => added.some((word) => word.startsWith(`${mark}=`)));
  if (flags.length > 0) return { unless: [...gained, ...flags], reach: targetsAtFault(sighting) };
  if (isAboutCode) return undefined;
  if (variables.length > 0) return { unless: gained };
  const lackedTarget = problem.kind === "usage" && purposeOf(failed) && targetsOf(failed).length === 0;
  if (lackedTarget && added.length > 0) return { unless: [], reach: { targets: [] } };
  return REPLACES.command(failed, other, trigger.word) && !hasTrigger(other, trigger, root)
    ? { unless: [] }
    : undefined;
}

/** How the other command avoids an error that blames a word. */
function differenceInWord(
  { command: failed, trigger }: Sighting,
  other: SimpleCommand,
  gained: string[],
  root: string,
): Difference | undefined {
  if (!hasTrigger(other, trigger, root))
    return REPLACES[trigger.role](failed, other, trigger.word) ? { unless: [] } : undefined;
  if (failed.program !== other.program) return undefined;
  // A launcher looks among the packages of its folder.
  const isFoundElsewhere = trigger.role === "program" && trigger.key.includes(" ") && failed.folder !== other.folder;
  return gained.length > 0 || isFoundElsewhere ? { unless: gained } : undefined;
}

/** Whether a command that passed is a working form of one that failed, with the code unchanged between them. */
export function findWorkaround(
  sighting: Sighting,
  other: SimpleCommand,
  { escalated, root }: { escalated?: boolean; root: string },
): Workaround | undefined {
  const had = conditionsOf(sighting.command, sighting.escalated);
  const gained = conditionsOf(other, escalated).filter(
    // A variable that was not set at all may be set to anything.
    (mark) => !had.includes(mark) && (!mark.includes("=") || had.includes(flagName(mark))),
  );
  const differ = sighting.trigger.role === "command" ? differenceInWhole : differenceInWord;
  const difference = differ(sighting, other, gained, root);
  if (!difference || isNoSubstitute(sighting.command, other)) return undefined;
  const { unless, reach, swap } = difference;
  const isPrepared = unless.length > 0 || other.shell !== undefined;
  const fix = workingForm(sighting, other, { isPrepared, escalated: unless.includes(ESCALATED) });
  return { fix: swap ? { ...fix, swap } : fix, unless, reach };
}
