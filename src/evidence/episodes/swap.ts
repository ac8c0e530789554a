import { flagName, isFlag, isPython } from "../shell/command.ts";
import type { Trigger } from "../triggers.ts";

/** The few words by which a working form differs from the failing one, so that it can be applied to the next command. */
export interface Swap {
  /** With none, the new words go at the end. */
  from: string;
  to: string;
}

const MOST_WORDS = { from: 4, to: 6 };

/** The one small difference between two commands, widened to hold the blamed word. None if they differ in more. */
export function findSwap(failed: string, working: string, { role, word }: Trigger): Swap | undefined {
  const [before, after] = [failed.split(" "), working.split(" ")];
  const shortest = Math.min(before.length, after.length);
  let [start, kept] = [0, 0];
  while (start < shortest && before[start] === after[start]) start++;
  while (start + kept < shortest && before.at(-1 - kept) === after.at(-1 - kept)) kept++;
  if (before.length === after.length && start === shortest) return undefined;

  // One letter may stand among others, as `-t` does in `-it`.
  const isAmong = (part: string): boolean => /^-\w$/.test(word) && /^-\w+$/.test(part) && part.includes(word.slice(1));
  const fault = role === "command" ? -1 : before.findIndex((part) => part.includes(word) || isAmong(part));
  if (fault >= 0) {
    // A script's name cannot be swapped alone: `npm test` needs no `run`, and `npm run unit` does.
    start = role === "script" ? 0 : Math.min(start, fault);
    kept = Math.min(kept, before.length - 1 - fault);
  } else if (start + kept === before.length && start > 0) {
    // Words were added: at the end, or after others that show their place.
    if (kept > 0) start = 0;
  } else if (start === 0 && kept > 0 && before.length - kept <= 1) kept = Math.min(kept, before.length - 1);
  else return undefined;
  const [from, to] = [before, after].map((words) => words.slice(start, words.length - kept)) as [string[], string[]];
  return from.length > MOST_WORDS.from || to.length > MOST_WORDS.to
    ? undefined
    : { from: from.join(" "), to: to.join(" ") };
}

/** `--depth=1` stands for `--depth=2`, one number for another, and `python` for `python3`. */
function isAlike(word: string, other = ""): boolean {
  if (word.startsWith("-") && word.includes("=")) return other.startsWith(`${flagName(word)}=`);
  return word === other || (isPython(word) && isPython(other)) || (/^\d+[sm]?$/.test(word) && /^\d+[sm]?$/.test(other));
}

/** The command in its working form, if it has the words to be swapped. */
export function applySwap(command: string, { from, to }: Swap): string | undefined {
  const words = command.split(" ");
  if (from === "") return words.includes("--") ? undefined : `${command} ${to}`;
  const old = from.split(" ");
  const exact = words.findIndex((_, at) => old.every((word, offset) => isAlike(word, words[at + offset])));
  // A flag that was dropped with its value goes with any other value too.
  const isDropped = to === "" && old.length === 2 && /^--\w/.test(from) && !isFlag(old[1] ?? "");
  const index =
    exact < 0 && isDropped
      ? words.findIndex((word, at) => word === old[0] && /^[^-"']/.test(words[at + 1] ?? ""))
      : exact;
  if (index < 0) return undefined;
  // A value that the working form kept is kept here too.
  const valueAfter = (word: string): string => word.slice(word.indexOf("=") + 1);
  const fresh = to.split(" ").map((word) => {
    const at = old.findIndex((other) => valueAfter(other) === valueAfter(word));
    return at < 0 ? word : word.slice(0, word.indexOf("=") + 1) + valueAfter(words[index + at] ?? "");
  });
  const rest = words.slice(index + old.length);
  // What still follows is for the script, not its runner.
  const separator = old[0] === "--" && to === "" && rest.length > 0 ? ["--"] : [];
  return [...words.slice(0, index), ...separator, ...fresh.filter(Boolean), ...rest].join(" ");
}
