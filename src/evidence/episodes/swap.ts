import type { Trigger } from "../triggers.ts";

/** The few words by which a working form differs from the failing one, so that it can be applied to the next command. */
export interface Swap {
  from: string;
  to: string;
}

const MOST_WORDS = 4;

/** The one small difference between two commands, widened to hold the blamed word. None if they differ in more. */
export function findSwap(failed: string, working: string, { role, word }: Trigger): Swap | undefined {
  const [before, after] = [failed.split(" "), working.split(" ")];
  const shortest = Math.min(before.length, after.length);
  let [start, kept] = [0, 0];
  while (start < shortest && before[start] === after[start]) start++;
  while (start + kept < shortest && before.at(-1 - kept) === after.at(-1 - kept)) kept++;
  if (before.length === after.length && start === shortest) return undefined;

  const fault = role === "command" ? -1 : before.findIndex((part) => part.includes(word));
  // With no word to blame, only a change to what stands in front can be carried over.
  const isInFront = start === 0 && kept > 0 && before.length - kept <= 1;
  if (fault < 0 && !isInFront) return undefined;
  // A script's name cannot be swapped alone: `npm test` needs no `run`, and `npm run unit` does.
  start = role === "script" ? 0 : Math.min(start, Math.max(fault, 0));
  kept = Math.min(kept, before.length - 1 - Math.max(fault, 0));
  const [from, to] = [before, after].map((words) => words.slice(start, words.length - kept)) as [string[], string[]];
  return Math.max(from.length, to.length) > MOST_WORDS ? undefined : { from: from.join(" "), to: to.join(" ") };
}

/** The command in its working form, if it has the words to be swapped. */
export function applySwap(command: string, { from, to }: Swap): string | undefined {
  const index = ` ${command} `.indexOf(` ${from} `);
  if (index < 0) return undefined;
  return [command.slice(0, index).trimEnd(), to, command.slice(index + from.length).trimStart()]
    .filter(Boolean)
    .join(" ");
}
