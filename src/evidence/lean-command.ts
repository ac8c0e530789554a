import { looksGenerated } from "../journal/secrets/values.ts";
import { isInterpreter, subcommandsOf } from "./programs.ts";
import { flagName, isFlag, type SimpleCommand } from "./shell/command.ts";
import { parseCommand } from "./shell/parse.ts";
import { selectorsOf } from "./whole-command.ts";

// Commands for files that are written to the tree unasked. Redaction removes what it knows to be secret. This keeps
// only what it knows to be needed, so that a secret which nothing recognises is left out too.

/** Stands for a value or for arguments that were left out. */
export const OMITTED = "…";

/** Says whether a lesson depends on an argument. */
export type Needs = (argument: string) => boolean;

/** `NAME=value`, or PowerShell's `$env:NAME = value`. A value that only refers to other variables gives nothing away. */
const SETTING =
  /((?<![\w.?&-])[A-Z_][A-Z\d_]{0,100}=|(?<=^|`|&& |export |env |=\S{1,200} |=.{1,200}" )[a-z_]\w{0,100}=(?=\S+ \w)|\$env:\w{1,100} ?= ?)(?!"?\$[({A-Z]|=)(?:"[^"\n]*"|'[^'\n]*'|\[redacted\]|[^\s`;]*[^\s`;,.)])/g;

/** Any text, such as a skill's, with the values of its variables left out. */
export function withoutVariableValues(text: string): string {
  return text.replace(SETTING, `$1${OMITTED}`);
}

/** A word that a person could have typed from memory: a name, a version or a path, but no address or key. */
function isPlain(word: string): boolean {
  return /^[\w@./+^~*,-]{1,80}$|^\w+(?::[a-z][\w-]*)+$/i.test(word) && !word.split("/").some(isKeyLike);
}

function isKeyLike(word: string): boolean {
  return word.length >= 12 && looksGenerated(word);
}

function leanWord(word: string): string {
  if (isPlain(word)) return word.includes("*") ? `'${word}'` : word;
  const name = flagName(word);
  if (name === word || !/^[\w$:.-]+$/.test(name)) return OMITTED;
  const value = word.slice(name.length + 1);
  return name.startsWith("--") && isPlain(value) ? word : `${name}=${OMITTED}`;
}

/** The arguments that say what is run: subcommands, the package, and an interpreter's script or mode. */
function choosingArguments(command: SimpleCommand): string[] {
  const { args } = command;
  if (!isInterpreter(command)) return ["run", "exec", ...subcommandsOf(command), ...selectorsOf(command)];
  const script = args.findIndex((word) => !isFlag(word));
  const action = /^[a-z]+$/.test(args[script + 1] ?? "") ? 1 : 0;
  return script < 0 ? args : args.slice(0, script + 1 + action);
}

/** One command with the names of its variables, what it runs, and the arguments that are needed. */
export function leanCommand(command: SimpleCommand, needs: Needs): string {
  const { text, words, args, env } = command;
  if (text.startsWith("$env:")) return withoutVariableValues(text);
  const launch = words.slice(0, words.length - args.length).filter((word) => word !== ":");
  // `env` also lists what earlier commands exported, and what a launcher is given.
  const variables = env.filter((setting) => !launch.includes(setting) && text.includes(`${flagName(setting)}=`));
  const choosing = choosingArguments(command);
  const kept = args.map((word) => (choosing.includes(word) || needs(word) ? word : OMITTED));
  return [...variables, ...launch, ...kept]
    .map(leanWord)
    .filter((word, index, all) => word !== OMITTED || all[index - 1] !== OMITTED)
    .join(" ");
}

/** The same for a line. The commands before its last one prepare for that, so their arguments are all needed. */
export function leanLine(line: string, needs: Needs = () => false, shell?: SimpleCommand["shell"]): string {
  const commands = parseCommand({ command: line, shell }).filter(({ conditional }) => !conditional);
  return commands
    .map((command, index) => leanCommand(command, index === commands.length - 1 ? needs : () => true))
    .join(shell ? "; " : " && ");
}
