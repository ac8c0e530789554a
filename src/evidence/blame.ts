import { purposeOf } from "./checks.ts";
import { dialectNamed } from "./dialects.ts";
import { runsElsewhere } from "./programs.ts";
import { flagName, isFlag, isPython, type SimpleCommand } from "./shell/command.ts";
import type { Problem, ProblemKind } from "./toolchains/problem.ts";
import { type Role, type Trigger, triggersOf } from "./triggers.ts";

/** An error that names a word of the command as its cause. */
export interface Blame<Command extends SimpleCommand = SimpleCommand> {
  problem: Problem;
  command: Command;
  trigger: Trigger;
}

/** The roles that each kind of error can blame, the likeliest first. */
const BLAMED: Partial<Record<ProblemKind, Role[]>> = {
  "missing-command": ["syntax", "program", "script", "subcommand"],
  "missing-script": ["script", "subcommand"],
  "missing-module": ["program", "module", "path"],
  "missing-path": ["syntax", "program", "branch", "path"],
  usage: ["syntax", "flag", "value", "subcommand", "script", "surplus"],
  shell: ["glob", "syntax"],
  repository: ["branch", "ignored"],
  permission: ["program"],
};

const MOST_PROBLEMS = 5;

/** The flag exists, and was given without its value or beside one that it excludes. Another use of it will do. */
function isMisuse({ kind, message }: Problem): boolean {
  return (
    kind === "usage" &&
    ["an argument", "a value", "cannot be used", "not allowed with", "expected one"].some((words) =>
      message.includes(words),
    )
  );
}

/** The words that a message points at. The name of the program that is speaking is not one of them. */
export function namedBy({ message, kind, code }: Problem): string[] {
  if (kind === "usage" && code?.startsWith("-")) return [code];
  const speaks = kind !== "missing-command" && message.split(": ").length > 2;
  const complaint = (speaks ? message.slice(message.indexOf(": ") + 2) : message)
    .replace(
      /\b(?:[Dd]id you mean|[Uu]sage:|[Tt]ry |[Ss]ee ['`"]|[Vv]alid |[Cc]hoose from|[Aa]vailable).*/,
      (rest, index) => (index > 8 ? "" : rest),
    )
    .replace(/option(?: --|:) ['`]?(\w)\b(?!-)/, "option -$1")
    .replace(/(?<=(?:option|switch) )[`'](\w[\w-]*)'/, (_, name) => (name.length > 1 ? `--${name}` : `-${name}`));
  const quoted = [...complaint.matchAll(/(?<!\w)['"`‘“]([^'"`’”]{1,200})['"`’”]/g)].map((match) => match[1] ?? "");
  const bare = complaint.split(/\s+/).map((word) => word.replace(/^['"`‘“(]+|['"`’”):,.;]{1,4}$/g, ""));
  // Of `unknown command "x" for "gh pr"`, only the first is at fault.
  if (kind === "usage" && quoted[0]) return [quoted[0], ...(/: ([\w-]+)$/.exec(complaint)?.slice(1) ?? [])];
  return [...quoted, ...bare];
}

function namesPath(word: string, named: string[], { message }: Problem): boolean {
  // It may be a branch or a commit, whose arrival nobody would see.
  if (message.includes("unknown revision") && !/\w\.[a-z]+$/.test(word)) return false;
  const path = word.replace(/^\.\/|\/$/g, "");
  if (/[./]/.test(word)) return named.some((name) => name === word || name === path || name.endsWith(`/${path}`));
  // A plain word may be part of the sentence, unless it is set off from it.
  return (
    message.includes(path) &&
    new RegExp(`(?:^|[:'"\`‘/] ?)${path.replace(/\W/g, "\\$&")}/?(?:[:'"\`’]|$)`).test(message)
  );
}

function namesProgram(word: string, named: string[], { kind, toolchain, message }: Problem): boolean {
  // Windows names neither of these as it was typed.
  if (message.includes(`\\${word}.ps1 cannot be loaded`) || (isPython(word) && message === "Python was not found"))
    return true;
  if (kind === "missing-module") return named.at(-1) === word || named[0] === word;
  // Any program's name starts its own complaints; only the shell names one that it could not start.
  return (kind === "missing-command" || toolchain === "shell") && named.includes(word);
}

function namesFlag(word: string, name: string): boolean {
  // A parser that knows no single-dash words complains of `-name` as `-n`.
  const isFirstLetter = /^-\w$/.test(name) && /^-\w{3}/.test(word) && word.startsWith(name);
  // Some parsers name a flag with fewer dashes than it was given.
  return [flagName(name), `-${name}`, `--${name}`].includes(word) || isFirstLetter;
}

function isNamed({ role, word, key }: Trigger, command: SimpleCommand, named: string[], problem: Problem): boolean {
  switch (role) {
    case "program":
      return namesProgram(word, named, problem);
    case "path":
      // Test runners do not say which file they could not find.
      return namesPath(word, named, problem) || (key.startsWith("doubled:") && problem.message.startsWith("No test"));
    case "ignored":
      return problem.message.endsWith(`ignored by .gitignore: ${word}`);
    case "glob":
      return (
        named.includes(word) ||
        problem.message.endsWith(`: ${word}`) ||
        (word.includes("/(") && problem.message.includes("token `('"))
      );
    case "flag":
      return named.some((name) => (isFlag(name) || named.length === 1) && namesFlag(word, name));
    case "module":
      return named.some((name) => name.split(".")[0] === word);
    case "syntax":
      return dialectNamed(word)?.isRefused(problem.message, command) === true;
    case "branch":
      return (
        named.includes(word) &&
        /unknown revision|pathspec|invalid (?:reference|upstream)|valid object|refspec|remote ref/.test(problem.message)
      );
    case "surplus":
      return named[0] === word && problem.message.startsWith("unexpected argument");
    case "subcommand":
    case "script":
      return (
        named.includes(word) && /command|script|task|target|recipe|choice|argument/.test(problem.message.toLowerCase())
      );
    default:
      return named.includes(word);
  }
}

/** Whether the complaint may come from something that the line started, and only share a word with this command. */
function isAnothers(
  { problem, command, trigger }: Blame,
  problems: readonly Problem[],
  commands: readonly SimpleCommand[],
): boolean {
  if (trigger.role === "program") {
    const isOfScript =
      problem.toolchain === "shell" && /[./]/.test(problem.file ?? "") && !/\bbash(?:\.exe)?$/.test(problem.file ?? "");
    return isOfScript || (!runsElsewhere(command) && commands.some(runsElsewhere));
  }
  // A runner that refuses its arguments runs no test.
  return problem.kind === "usage" && purposeOf(command) === "test" && problems.some(({ kind }) => kind === "test");
}

/** The first of the problems that blames a word of one of the commands. */
export function findBlame<Command extends SimpleCommand>(
  problems: readonly Problem[],
  commands: readonly Command[],
  root?: string,
): Blame<Command> | undefined {
  const blaming = problems.filter((problem) => BLAMED[problem.kind] && !isMisuse(problem)).slice(0, MOST_PROBLEMS);
  if (blaming.length === 0) return undefined;
  const roles = blaming.flatMap(({ kind }) => BLAMED[kind] ?? []);
  const all = commands.flatMap((command) => triggersOf(command, root, roles).map((trigger) => ({ command, trigger })));
  for (const problem of blaming) {
    const named = namedBy(problem);
    const ofSpeaker = all.filter(({ command }) => problem.message.startsWith(`${command.program}: `));
    for (const role of BLAMED[problem.kind] ?? []) {
      const blamed = [...ofSpeaker, ...all].find(
        ({ trigger, command }) =>
          trigger.role === role &&
          isNamed(trigger, command, named, problem) &&
          !isAnothers({ problem, command, trigger }, problems, commands),
      );
      if (blamed) return { problem, ...blamed };
    }
  }
  return undefined;
}
