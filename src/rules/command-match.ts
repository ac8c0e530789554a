import { extentOf } from "../evidence/checks.ts";
import { type Invocation, isPassive, isSystemTool, SCRIPT_RUNNERS, subcommandsOf } from "../evidence/programs.ts";
import { Recent } from "../evidence/recent.ts";
import { flagName, isFlag, type SimpleCommand } from "../evidence/shell/command.ts";
import { parseCommand } from "../evidence/shell/parse.ts";
import type { CommandRule } from "../memory/enforce.ts";
import { invocationOf, invocationsOf } from "./invocations.ts";

/** Other spellings of a flag or subcommand, by program or by program and subcommand. */
const ALIASES: Record<string, Record<string, string>> = {
  "git add": { A: "all", f: "force" },
  "git commit": { a: "all", n: "no-verify" },
  "git push": { f: "force", n: "dry-run", d: "delete" },
  "git clean": { f: "force", n: "dry-run" },
  rm: { r: "recursive", R: "recursive", f: "force" },
  npm: { i: "install", add: "install", t: "test", g: "global" },
  pnpm: { i: "install", g: "global" },
  bun: { i: "install", g: "global" },
  "docker compose": { v: "volumes" },
  make: { n: "dry-run" },
  kubectl: { n: "namespace" },
};

/** Each operand of these is a task of its own: `make clean deploy` runs `make deploy`. */
const TAKES_TASKS = ["make", "rake", "task", "gradle", "gradlew", "mvn", "mvnw"];

/** To these, `-race` is one flag and not four. */
const HAS_NO_SHORT_FLAGS = ["find", "go", "gofmt", "terraform", "tofu", "java", "javac", "xcodebuild", "ffmpeg"];

const QUESTION = /^(?:-[vVh]|whoami|outdated|config get .*)$/;

/** With one of these, a command does not do what it names. */
const DOES_NOTHING = ["help", "version", "dry-run"];

/** These say where a command acts, so the word after one is its value and no operand. */
const NAMES_A_TARGET = /^(?:context|namespace|cluster|env|environment|stage|profile|project|region|target|host|app)$/;

/** Their value is prose, which may look like anything. */
const TAKES_PROSE = /^(?:-[a-z]?m|--(?:message|title|body))$/;

/** A command's arguments, with what does not change their meaning taken out: order, dashes and aliases. */
interface Arguments {
  subcommands: string[];
  /** Each flag by its name, and again as `name=value` with the word that follows it. */
  flags: Set<string>;
  /** Each flag once: as `name=value` where it is known to have a value. */
  settings: string[];
  /** Subcommands, operands and the values of flags. */
  words: string[];
}

function flagNames(program: string, flag: string): string[] {
  const isCluster = /^-[a-zA-Z]{2,5}$/.test(flag) && !HAS_NO_SHORT_FLAGS.includes(program);
  // What follows the `m` of `git commit -mfix` is the message.
  const letters = program === "git" ? flag.replace(/m.*/, "m") : flag;
  return isCluster ? [...letters.slice(1)] : [flag.replace(/^--?/, "")];
}

/** Where the flags before it hide a subcommand from `subcommandsOf`, each flag is taken to have one value at most. */
function likelySubcommands(command: Invocation): string[] {
  const known = subcommandsOf(command);
  if (known.length > 0 || !isFlag(command.args[0] ?? "")) return [...known];
  const args = command.args.filter((word, index, all) => !isFlag(word) && !/^-[^=]*$/.test(all[index - 1] ?? ""));
  return [...subcommandsOf({ program: command.program, args })];
}

function readArguments(command: Invocation): Arguments {
  const { program, args } = command;
  const subcommands = likelySubcommands(command);
  const aliases = new Map(Object.entries(ALIASES[`${program} ${subcommands[0]}`] ?? ALIASES[program] ?? {}));
  const plain = (word: string): string => aliases.get(word) ?? word.replace(/^\.\/(?=.)|(?<=.)\/$/g, "");
  const found: Arguments = { subcommands: subcommands.map(plain), flags: new Set(), settings: [], words: [] };
  for (const [index, word] of args.entries()) {
    const isProse = TAKES_PROSE.test(args[index - 1] ?? "") && (program === "git" || program === "gh");
    // `npm run test` and `npm test` are the same command.
    const isRun = word === "run" && index === 0 && args.length > 1 && SCRIPT_RUNNERS.has(program);
    if (isProse || isRun || word === "--") continue;
    if (!isFlag(word)) {
      // Gradle's `-x test` leaves that task out.
      if (!(program.startsWith("gradle") && args[index - 1] === "-x")) found.words.push(plain(word));
      // `git push origin +HEAD:main` pushes to main, by force.
      if (program === "git" && subcommands[0] === "push") {
        found.words.splice(-1, 1, word.replace(/^.*:|^\+/, ""));
        if (word.startsWith("+")) found.flags.add("force");
      }
      continue;
    }
    const written = word.includes("=") ? word.slice(word.indexOf("=") + 1) : undefined;
    for (const name of flagNames(program, flagName(word)).map(plain)) {
      if (written !== "false") found.flags.add(name);
      const next = args[index + 1];
      found.flags.add(`${name}=${written ?? next}`);
      const value = written ?? (NAMES_A_TARGET.test(name) && next && !isFlag(next) ? next : undefined);
      found.settings.push(value === undefined ? name : `${name}=${value}`);
    }
    if (written) found.words.push(plain(written));
  }
  return found;
}

/** Each rule on a program is compared with each of its commands, before every one that runs. */
const read = new Recent<Arguments>(500);

function argumentsOf(command: Invocation): Arguments {
  return read.get([command.program, ...command.args].join("\0"), () => readArguments(command));
}

/** Whether a command has the program, subcommands, flags and values that are wanted. It may have more. */
function includes(command: Invocation, wanted: Invocation): boolean {
  if (command.program !== wanted.program) return false;
  const [has, wants] = [argumentsOf(command), argumentsOf(wanted)];
  const inOrder = TAKES_TASKS.includes(command.program) ? [] : wants.subcommands;
  return (
    inOrder.every((word, index) => (has.subcommands[index] ?? word) === word) &&
    wants.settings.every((flag) => has.flags.has(flag)) &&
    wants.words.every((word) => has.words.includes(word)) &&
    DOES_NOTHING.every((flag) => wants.flags.has(flag) || !has.flags.has(flag))
  );
}

/** The programs inside a command that match a command as a person wrote it, such as `git push --force`. */
function matching(command: SimpleCommand, written: string): Invocation[] {
  const [wanted] = parseCommand({ command: written });
  if (!wanted?.env.every((variable) => command.env.includes(variable))) return [];
  return invocationsOf(command).filter((invocation) => includes(invocation, invocationOf(wanted.words)));
}

export function runsCommand(command: SimpleCommand, written: string): boolean {
  return matching(command, written).length > 0;
}

/** A rule against `npm` or `git stash` is about working with it, not about asking it a question, as `npm view` does. */
function onlyAsks(command: Invocation, banned: string): boolean {
  const named = invocationOf(banned.split(" "));
  if (isSystemTool(command) || isPassive(named) || named.program === "sudo") return false;
  if (named.args.length === 0) return isPassive(command) || QUESTION.test(command.args.join(" "));
  return named.args.length === 1 && /^(?:list|ls|show|status)$/.test(subcommandsOf(command)[1] ?? "");
}

export function breaksCommandRule(command: SimpleCommand, { command: banned, instead }: CommandRule): boolean {
  if (matching(command, banned).every((match) => onlyAsks(match, banned))) return false;
  if (!instead) return true;
  // The replacement may contain the banned command, as `uv run pytest` does. It may also be part of it, as `git push` is of `git push --force`.
  const isPartOfBanned = parseCommand({ command: banned }).some((simple) => runsCommand(simple, instead));
  const tool = instead.split(" ", 1)[0] ?? "";
  // `pip install uv` is how the replacement is got.
  const installsReplacement = command.args.some((word) => word.split("@", 1)[0] === tool);
  return isPartOfBanned || !(runsCommand(command, instead) || installsReplacement);
}

/** Whether a command runs all of a check, and not only the files or tests that it was given besides. */
export function runsWholeCheck(command: SimpleCommand, written: string): boolean {
  if (!runsCommand(command, written)) return false;
  const [check] = parseCommand({ command: written });
  const wanted = check ? [...check.words, ".", "./..."] : [];
  const isOtherTask = (word: string): boolean => TAKES_TASKS.includes(command.program) && /^\w[\w:-]*$/.test(word);
  return extentOf(command).targets.every((target) => wanted.includes(target) || isOtherTask(target));
}
