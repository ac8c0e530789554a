import type { Swap } from "./episodes/swap.ts";
import { operandsOf } from "./programs.ts";
import type { SimpleCommand } from "./shell/command.ts";

/** A way of writing that some shells or systems read and others refuse, in words that do not name it. */
interface Dialect {
  /** How a reader would know it. */
  word: string;
  isIn(command: SimpleCommand): boolean;
  isRefused(message: string, command: SimpleCommand): boolean;
  /** What to write in its place, once a command has been seen to work that way. */
  swap?: Swap;
  /** The same in words, where no swap can say it. */
  advice?: string;
}

/** The word after `sed -i`. BSD takes it for a suffix, and GNU for the script. */
function afterInPlace({ program, args }: SimpleCommand): string | undefined {
  return program === "sed" && args.includes("-i") ? args[args.indexOf("-i") + 1] : undefined;
}

const DIALECTS: readonly Dialect[] = [
  ...["&&", "||"].map(
    (word): Dialect => ({
      word,
      isIn: ({ shell, joint }) => shell !== undefined && joint === word,
      isRefused: (message) => message.includes(`'${word}'`),
      advice: word === "&&" ? "join the commands with `;`" : undefined,
    }),
  ),
  {
    word: "<<",
    isIn: ({ shell, words }) => shell !== undefined && words.some((word) => word.startsWith("<<")),
    isRefused: (message) => message.includes("redirection operator") || message.includes("'<' operator"),
  },
  {
    word: "NAME=value command",
    isIn: ({ shell, text }) => shell !== undefined && /^\w+=/.test(text),
    isRefused: (message) => /'\w+=[^']*' is not recognized/.test(message),
    advice: "set the variable first, as in `$env:NAME='value'; command`",
  },
  {
    word: "==",
    isIn: ({ text }) => text.includes("==") && /^(?:echo|\[) (?:[^"']* )?==/.test(text),
    isRefused: (message) => /^=+ not found/.test(message),
  },
  {
    word: "status=",
    isIn: ({ text }) => text.startsWith("status="),
    isRefused: (message) => message === "read-only variable: status",
  },
  {
    word: "sed -i ''",
    isIn: (command) => afterInPlace(command) === "",
    // GNU takes the script for a file.
    isRefused: (message, command) =>
      message.startsWith(`sed: can't read ${operandsOf(command)[1]?.slice(0, 20)}`) ||
      message.startsWith("sed: can't read :"),
    swap: { from: "-i ''", to: "-i" },
  },
  {
    word: "sed -i",
    isIn: (command) => /^[^.]/.test(afterInPlace(command) ?? "") && !command.args.includes("-e"),
    isRefused: (message, command) =>
      message.startsWith(`sed: 1: "${operandsOf(command)[1]?.slice(0, 20)}`) ||
      message.includes("may not be used with stdin"),
    swap: { from: "-i", to: "-i ''" },
  },
  {
    word: "printf '-…'",
    isIn: ({ program, args: [format = ""] }) => program === "printf" && /^-[^v]./.test(format),
    isRefused: (message) => message.startsWith("printf: -") && message.includes("invalid option"),
    swap: { from: "printf", to: "printf --" },
  },
  {
    word: "head -n -N",
    isIn: ({ program, args }) => program === "head" && /^-n ?-\d/.test(args.join(" ")),
    isRefused: (message) => message.includes("illegal line count"),
  },
];

export function dialectsIn(command: SimpleCommand): string[] {
  return DIALECTS.filter(({ isIn }) => isIn(command)).map(({ word }) => word);
}

export function dialectNamed(word: string): Dialect | undefined {
  return DIALECTS.find((dialect) => dialect.word === word);
}
