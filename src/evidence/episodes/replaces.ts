import { installs, isFixer, isWhole, purposeOf } from "../checks.ts";
import {
  headOf,
  isInterpreter,
  isPassive,
  isSearch,
  isSystemTool,
  launchOf,
  operandsOf,
  SCRIPT_RUNNERS,
  subcommandsOf,
  targetsOf,
} from "../programs.ts";
import { pathsMadeBy } from "../provision.ts";
import { programName, type SimpleCommand } from "../shell/command.ts";
import { changesFolder } from "../shell/parse.ts";
import { type Role, triggersOf } from "../triggers.ts";

/** Whether a command that avoids the blamed word is the failed one in another form, and not merely the next one. */
type Test = (failed: SimpleCommand, other: SimpleCommand, word: string) => boolean;

/** Tools that run the same code. */
const FAMILIES = [
  /^(?:npm|pnpm|yarn|bun|node|vitest|jest|mocha|tsc)$/,
  /^(?:python[\d.]*|pytest|unittest|tox|pip3?|uv|poetry)$/,
  /^go$/,
  /^cargo$/,
];

function familyOf({ program }: SimpleCommand): RegExp | undefined {
  return FAMILIES.find((family) => family.test(program));
}

function areRelated(...commands: SimpleCommand[]): boolean {
  return FAMILIES.some((family) =>
    commands.every(({ program }) => family.test(program) || /^(?:make|just)$/.test(program)),
  );
}

function sameWords(a: readonly string[], b: readonly string[]): boolean {
  return a.join("\n") === b.join("\n");
}

function packagesOf(install: SimpleCommand): string[] {
  return operandsOf(install).filter((word) => !/^(?:pip|install|i|ci|add|sync)$/.test(word));
}

function sharesTarget(failed: SimpleCommand, other: SimpleCommand, except?: string): boolean {
  const wanted = targetsOf(failed).filter((word) => word !== except);
  // A value, such as a search pattern or a count, proves less than a file does.
  const files = wanted.filter((word) => /\w[./]\w/.test(word));
  return wanted.length === 0 || (files.length > 0 ? files : wanted).some((word) => other.args.includes(word));
}

/** `npm run typecheck` and `npx tsc`; not `npm run test:e2e` and `npm run test:unit`. */
function servesSameEnd(failed: SimpleCommand, other: SimpleCommand): boolean {
  const purpose = purposeOf(failed);
  if (!purpose || purpose !== purposeOf(other) || isFixer(failed) !== isFixer(other)) return false;
  return isWhole(failed) || (targetsOf(failed).length > 0 && sameWords(targetsOf(failed), targetsOf(other)));
}

/** `python3` for `python`, `gsed` for `sed`, or the same program from another folder. */
export function isVariantOf(name: string, word: string): boolean {
  const other = programName(word);
  const unversioned = (text: string): string => text.replace(/(?<=^(?:python|pip))[\d.]+$/, "");
  return unversioned(other) === unversioned(name) || other === `g${name}` || other === `${name}w`;
}

const program: Test = (failed, other, word) => {
  const name = programName(word);
  if (name !== failed.program) return headOf(failed) === headOf(other);
  if (isPassive(other) && !isPassive(failed)) return false;
  if (other.args.some((part) => /^(?:uninstall|remove)$/.test(part) && !failed.args.includes(part))) return false;
  const made = pathsMadeBy(other);
  if (other.words.slice(0, 4).some((part) => isVariantOf(name, part) && !made.includes(part))) return true;
  if (SCRIPT_RUNNERS.has(other.program) && subcommandsOf(other)[0] === name) return true;
  if (isSearch(failed)) return isSearch(other) && sharesTarget(failed, other);
  // Much else is done to a file that is no way to do the same, and a project in two languages checks each apart.
  const isOtherWork =
    purposeOf(failed) !== purposeOf(other) ||
    (isSystemTool(other) && !isPassive(other)) ||
    (familyOf(failed) && familyOf(other) && !areRelated(failed, other));
  if (isOtherWork && !other.args.includes(name)) return false;
  const wanted = operandsOf(failed).filter((part) => part !== "run");
  const given = operandsOf(other).filter((part) => part !== "run");
  return (wanted.length > 0 && sameWords(wanted, given.slice(-wanted.length))) || servesSameEnd(failed, other);
};

/** The word may be a program in its own right, which the failed one was wrongly asked to launch. */
const subcommand: Test = (failed, other, word) => {
  const launched = { program: word, args: failed.args.slice(failed.args.indexOf(word) + 1) };
  if (headOf(other) === headOf(launched) || other.words.join(" ").endsWith(` ${failed.args.join(" ")}`)) return true;
  const isRespelt =
    failed.program === other.program &&
    launched.args.length > 0 &&
    sameWords(launched.args, other.args.slice(-launched.args.length));
  const isLonger = failed.program === other.program && subcommandsOf(other).at(-1)?.startsWith(word) === true;
  return isRespelt || isLonger || servesSameEnd(failed, other);
};

/** The same script elsewhere, a program of its name, or a script such as `deploy:all` for `deploy`. */
const script: Test = (failed, other, word) => {
  const [name = other.program] = subcommandsOf(other);
  const isNamesake = other.program === word || name === word || `:${name.replaceAll("-", ":")}:`.includes(`:${word}:`);
  // Many projects run all their checks under this one name.
  const isUmbrella = name === "check" && failed.program === other.program && /^(?:test|lint|typecheck)$/.test(word);
  return (
    ((isNamesake || isUmbrella) && !isPassive(other) && isFixer(failed) === isFixer(other)) ||
    servesSameEnd(failed, other)
  );
};

const flag: Test = (failed, other) => {
  const wanted = subcommandsOf(failed);
  const isSameTool =
    failed.program === other.program && (wanted.length === 0 || sameWords(wanted, subcommandsOf(other)));
  return isSameTool && sharesTarget(failed, other);
};

const value: Test = (failed, other, word) => {
  const holder = failed.args.find((part) => part.includes(word));
  return headOf(failed) === headOf(other) && sharesTarget(failed, other, holder);
};

const branch: Test = (failed, other) =>
  headOf(failed) === headOf(other) && triggersOf(other, undefined, ["branch"]).length > 0;

const module: Test = (failed, other, word) =>
  launchOf(failed) !== launchOf(other) &&
  triggersOf(other, undefined, ["module"]).some((trigger) => trigger.word === word);

const path: Test = (failed, other, word) => {
  // The agent was in that folder already.
  if (changesFolder(failed) && failed.folder === other.folder && !isPassive(other)) {
    return `/${other.folder}`.endsWith(`/${word.replace(/\/$/, "")}`);
  }
  if (failed.program !== other.program || subcommandsOf(failed)[0] !== subcommandsOf(other)[0]) return false;
  const rest = targetsOf(failed).filter((part) => part !== word);
  const nameOf = (file: string): string => programName(file.replace(/\/$/, ""));
  // A search's first operand is its pattern, which the agent is free to change.
  const skipped = isSearch(failed) ? 1 : 0;
  const dropsIt = rest.length > skipped && sameWords(rest.slice(skipped), targetsOf(other).slice(skipped));
  return dropsIt || targetsOf(other).some((part) => nameOf(part) === nameOf(word));
};

const glob: Test = (failed, other, word) =>
  failed.program === other.program &&
  !other.globs.includes(word) &&
  other.args.some((part) => part === word || word.endsWith(`=${part}`));

const ignored: Test = (failed, other, word) => {
  const rest = targetsOf(failed).filter((part) => !`${part}/`.startsWith(`${word}/`));
  return headOf(failed) === headOf(other) && rest.length > 0 && sameWords(rest, targetsOf(other));
};

/** The same command, spelt another way. A shell that cannot read a line takes any of its words for the program. */
const syntax: Test = (failed, other) =>
  failed.program.includes("=")
    ? failed.text.endsWith(` ${other.text}`)
    : failed.program !== ":" && headOf(failed) === headOf(other) && sharesTarget(failed, other);

/** `python -m shop.sync` for `python shop/sync.py`, or `tsx seed.ts` for `node seed.ts`. */
export function runsSameScript(failed: SimpleCommand, other: SimpleCommand): boolean {
  const [script = ""] = operandsOf(failed);
  if (!isInterpreter(failed) || failed.folder !== other.folder || !/^[\w./-]+\.\w+$/.test(script)) return false;
  if (other.wrappers.includes("python -m")) return script === `${other.program.replaceAll(".", "/")}.py`;
  if (other.wrappers.includes("uv run") && other.program === programName(script)) return true;
  const isRunner = isInterpreter(other) || ["bun", "deno"].includes(other.program);
  return isRunner && !isVariantOf(failed.program, other.program) && targetsOf(other)[0] === script;
}

/** With no word to blame, only the same words in another folder will do, or the same check by a related tool. */
const command: Test = (failed, other) => {
  if (isSystemTool(failed)) return false;
  if (failed.folder !== other.folder) return sameWords(failed.words, other.words);
  if (failed.program === other.program) return false;
  // The same packages, by another manager.
  if (installs(failed))
    return installs(other) && sameWords(packagesOf(failed), packagesOf(other)) && areRelated(failed, other);
  return areRelated(failed, other) && servesSameEnd(failed, other);
};

export const REPLACES: Record<Role, Test> = {
  program,
  subcommand,
  script,
  flag,
  value,
  surplus: flag,
  module,
  branch,
  path,
  ignored,
  glob,
  syntax,
  command,
};
