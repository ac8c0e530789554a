import { dialectsIn } from "./dialects.ts";
import {
  headOf,
  isInterpreter,
  isSearch,
  isSystemTool,
  launchOf,
  operandsOf,
  runsElsewhere,
  SCRIPT_RUNNERS,
  subcommandsOf,
  targetsOf,
} from "./programs.ts";
import { flagName, isFlag, type SimpleCommand, UNKNOWN_FOLDER } from "./shell/command.ts";
import { isOutside, resolvePath } from "./shell/parse.ts";
import { commandTrigger, familyTriggers, selectorsOf } from "./whole-command.ts";

/** The part that a word plays in a command. `command` stands for all of it, run in that way and in that folder. */
export type Role =
  | "program"
  | "subcommand"
  | "script"
  | "flag"
  | "value"
  | "surplus"
  | "module"
  | "branch"
  | "path"
  | "ignored"
  | "glob"
  | "syntax"
  | "command";

/**
 * One thing about a command that an error can blame. Its key is exactly as broad as that blame: a missing program
 * is missing whatever its arguments, an unknown flag is unknown to one subcommand, a script is missing in one folder.
 */
export interface Trigger {
  role: Role;
  word: string;
  key: string;
  /** The path whose appearance would end the error. */
  needs?: string;
}

const TAKES_PATTERN = ["-name", "-iname", "-path", "-g", "--glob", "--include", "--exclude"];
const READERS = ["cat", "sed", "head", "tail", "nl", "wc"];
const MOST_ARGUMENTS = 40;

function programTriggers(command: SimpleCommand, root?: string): Trigger[] {
  const [first = ""] = command.words;
  const launch = launchOf(command);
  return [...new Set([first, launch])].map((name): Trigger => {
    const word = name.split(" ").at(-1) ?? "";
    if (name !== first || !name.includes("/")) return { role: "program", word, key: `program:${name}` };
    const needs = resolvePath(command.folder, name, root);
    return { role: "program", word, key: `program:${needs}`, needs };
  });
}

function subcommandTriggers(command: SimpleCommand): Trigger[] {
  const { program, folder } = command;
  const words = subcommandsOf(command);
  if (!SCRIPT_RUNNERS.has(program)) {
    return words.map((word, index) => {
      return { role: "subcommand", word, key: `subcommand:${[program, ...words.slice(0, index + 1)].join(" ")}` };
    });
  }
  const selectors = selectorsOf(command);
  return words.map((word) => {
    return { role: "script", word, key: `script:${folder}:${[program, ...selectors, word].join(" ")}` };
  });
}

function flagTriggers(command: SimpleCommand): Trigger[] {
  const head = headOf(command);
  const end = command.args.indexOf("--");
  const start = command.args.indexOf(subcommandsOf(command)[0] ?? "\0");
  const handedTo = (earlier: string[]): string | undefined => {
    if (isInterpreter(command)) return earlier.find((word) => !isFlag(word));
    return runsElsewhere(command) ? targetsOf({ program: command.program, args: earlier }).join(" ") : undefined;
  };
  return command.args.slice(0, MOST_ARGUMENTS).flatMap((word, index, args): Trigger[] => {
    if (!/^--?[A-Za-z]/.test(word)) return [];
    if (args[index - 1] === "-e" && isSearch(command)) return [];
    // One letter may have its value attached, as in `-v-1d`.
    const flag = /^-\w[-+\d]/.test(word) && isSystemTool(command) ? word.slice(0, 2) : flagName(word);
    // What follows `--` is for another program, as may be what follows a script or a container.
    const script = handedTo(args.slice(0, index));
    const owner = [index < start ? command.program : head, script, end >= 0 && index > end && "--"]
      .filter(Boolean)
      .join(" ");
    const letters = /^-[A-Za-z]{2,4}$/.test(flag) ? [...flag.slice(1)].map((letter) => `-${letter}`) : [];
    const value = word.includes("=") ? word.slice(flag.length + 1) : (args[index + 1] ?? "");
    const values = /^[A-Za-z@][\w@/.,:-]{0,300}$/.test(value) ? value.split(",") : [];
    // Packages belong to the project, whichever subcommand is given one.
    const valueOwner = /^(?:-p|--package|--features|--bin|--filter)$/.test(flag) ? command.program : owner;
    const valueFlag = command.program === "rg" && flag === "-t" ? "--type" : flag;
    return [
      ...[flag, ...letters].map((name): Trigger => ({ role: "flag", word: name, key: `flag:${owner} ${name}` })),
      ...values.map(
        (item): Trigger => ({ role: "value", word: item, key: `value:${valueOwner} ${valueFlag} ${item}` }),
      ),
    ];
  });
}

function mayTakeValue(word: string): boolean {
  return isFlag(word) && !/=|^(?:-q|--(?:quiet|lib|release|workspace|all[\w-]*))$/.test(word);
}

/** The words that a subcommand knows by their place, and not by a flag before them. */
export function placedOperandsOf(command: SimpleCommand): string[] {
  const subcommands = subcommandsOf(command);
  if (subcommands.length === 0 || subcommands.includes("run") || runsElsewhere(command)) return [];
  const end = command.args.indexOf("--");
  return command.args
    .slice(0, end < 0 ? MOST_ARGUMENTS : end)
    .filter(
      (word, index, args) => !isFlag(word) && !mayTakeValue(args[index - 1] ?? "") && !subcommands.includes(word),
    );
}

/** Operands after the first, by their place: a command that takes no second one refuses any. */
function surplusTriggers(command: SimpleCommand): Trigger[] {
  return placedOperandsOf(command)
    .slice(1, 4)
    .map((word, index) => ({ role: "surplus", word, key: `surplus:${headOf(command)} ${index + 2}` }));
}

/** The usual names of a repository's main line, which an agent guesses at. Other branches come and go. */
function branchTriggers(command: SimpleCommand, root?: string): Trigger[] {
  const readsBranch = /^git (?:checkout|switch|diff|log|show|merge|merge-base|rebase|rev-list|pull|push|fetch)$/.test(
    headOf(command),
  );
  if (!readsBranch || command.muted || command.args.some((word) => /^(?:-[bBcC]|--create|--orphan)$/.test(word)))
    return [];
  if (isOutside(resolvePath(command.folder, (command.args[0] === "-C" && command.args[1]) || ".", root))) return [];
  return command.args.slice(0, MOST_ARGUMENTS).flatMap((word): Trigger[] => {
    const name = /^(?:HEAD\.{2,3})?((?:origin\/)?(?:main|master|develop|trunk))(?:\.{2,3}(?:HEAD)?)?$/.exec(word)?.[1];
    return name ? [{ role: "branch", word, key: `branch:${name}` }] : [];
  });
}

/** Programs that miss a path alike go by one name. */
export function kinOf(command: SimpleCommand): string {
  return isSearch(command) ? "search" : READERS.includes(command.program) ? "read" : command.program;
}

function pathTriggers(command: SimpleCommand, root?: string): Trigger[] {
  const subcommands = subcommandsOf(command);
  const creates = /^(?:mkdir|touch|tee|echo|printf|rm|test|\[|cp|mv|ln)$/.test(command.program);
  if (creates || command.muted || runsElsewhere(command)) return [];
  const owner = [kinOf(command), ...subcommands.slice(0, 1)].join(" ");
  return operandsOf(command)
    .slice(isSearch(command) && !command.args.includes("--files") ? 1 : 0, MOST_ARGUMENTS)
    .filter((word) => /^[^\s|*]{1,200}$/.test(word) && !subcommands.includes(word))
    .map((word) => ({ word, path: resolvePath(command.folder, word, root) }))
    .filter(({ path }) => path !== UNKNOWN_FOLDER)
    .map(({ word, path }): Trigger => {
      // A path from the root, given in a subfolder, is one mistake whatever the program and the file.
      const doubled = `${command.folder}/${command.folder}`;
      if (`${path}/`.startsWith(`${doubled}/`))
        return { role: "path", word, key: `doubled:${command.folder}`, needs: doubled };
      return { role: "path", word, key: `path:${owner}:${path}`, needs: path };
    });
}

/** Each folder on the way to a file that git is given, since git names the one that it ignores. */
function ignoredTriggers(command: SimpleCommand, root?: string): Trigger[] {
  if (headOf(command) !== "git add" || command.args.some((word) => word === "-f" || word === "--force")) return [];
  return targetsOf(command)
    .slice(0, MOST_ARGUMENTS)
    .flatMap((path) => path.split("/", 8).map((_, depth, parts) => parts.slice(0, depth + 1).join("/")))
    .filter((word) => word !== "" && word !== ".")
    .map((word) => ({ role: "ignored", word, key: `ignored:${resolvePath(command.folder, word, root)}` }));
}

/** A pattern that was never meant for the shell fails whatever it says. One that was fails only as it is. */
function globTriggers({ globs, folder, args }: SimpleCommand, root?: string): Trigger[] {
  const shapeOf = (word: string): string => {
    if (isFlag(word) || TAKES_PATTERN.includes(args[args.indexOf(word) - 1] ?? "")) return "in a flag";
    if (/\?\w+=/.test(word)) return "in a URL";
    if (word.includes("/(")) return "in parentheses";
    if (/\[[.A-Za-z][\w.,]+\]/.test(word)) return "in brackets";
    return resolvePath(folder, word, root);
  };
  return globs.map((word) => ({ role: "glob", word, key: `glob:${shapeOf(word)}` }));
}

/** What a script that is written into the command imports. */
function moduleTriggers(command: SimpleCommand): Trigger[] {
  if (!isInterpreter(command) || command.words.includes("--with")) return [];
  const code = [command.input, ...command.args].join("\n");
  const imports = /(?:^|[;\n]) {0,12}(?:import ([\w., ]{1,200})|from ([\w.]+) import)|require\(["']([^"']{1,80})/g;
  return [...code.matchAll(imports)]
    .flatMap((match) => (match[1] ?? match[2] ?? match[3] ?? "").split(","))
    .map((name) => name.trim().split(/[ .]/)[0] ?? "")
    .filter(Boolean)
    .map((word) => ({ role: "module", word, key: `module:${launchOf(command)} ${word}` }));
}

function syntaxTriggers(command: SimpleCommand): Trigger[] {
  return dialectsIn(command).map((word) => ({ role: "syntax", word, key: `syntax:${word}` }));
}

type Finder = (command: SimpleCommand, root?: string) => Trigger[];

const FINDERS: Record<Role, Finder> = {
  program: programTriggers,
  subcommand: subcommandTriggers,
  script: subcommandTriggers,
  flag: flagTriggers,
  value: flagTriggers,
  surplus: surplusTriggers,
  module: moduleTriggers,
  branch: branchTriggers,
  path: pathTriggers,
  ignored: ignoredTriggers,
  glob: globTriggers,
  syntax: syntaxTriggers,
  command: (command) => [commandTrigger(command), ...familyTriggers(command)],
};

export const ROLES: readonly Role[] = Object.keys(FINDERS) as Role[];

/** Everything about a command that may have been blamed before, in any of these roles. */
export function triggersOf(command: SimpleCommand, root?: string, roles: readonly Role[] = ROLES): Trigger[] {
  const finders = new Set(roles.map((role) => FINDERS[role]));
  return [...finders].flatMap((find) => find(command, root)).filter(({ role }) => roles.includes(role));
}

export function hasTrigger(command: SimpleCommand, { role, key }: Trigger, root?: string): boolean {
  return FINDERS[role](command, root).some((trigger) => trigger.key === key);
}
