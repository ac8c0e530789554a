// The commands that a colleague would write down: those that worked, and that nobody would guess.
import { installs, purposeOf } from "../../evidence/checks.ts";
import type { RanCommand } from "../../evidence/outcome.ts";
import { headOf, isInterpreter, isPassive, isSystemTool } from "../../evidence/programs.ts";
import { isFlag } from "../../evidence/shell/command.ts";
import { harmOf } from "../../safety/destructive.ts";
import { keywords } from "../../text/terms.ts";
import { namesDestruction } from "../words/leave.ts";

const MOST_CHARACTERS = 160;

/** A place in the home folder or elsewhere on the machine. Temporary files do not last. */
const OUTSIDE = /^(?:[\w-]+=)?(?:~|\$HOME|\/(?!(?:private\/)?tmp\b|dev\/))/;

/** It acts as another user, or past the question that would have stopped it. */
const OVERRIDES = /(?:^| )(?:sudo|doas|--?auto-?approve|--no-?confirm)\b/;

/** What led up to a command. */
interface Circumstances {
  request: string;
  failed?: string;
  seen: string;
}

export function wordingOf({ preamble, text }: RanCommand): string {
  return [...preamble, text].join(" && ");
}

/** What git is told, and what it answers, names one day's files and branches. */
export function isOfGit({ words }: RanCommand): boolean {
  return words.slice(0, 2).some((word) => word === "git" || word === "gh");
}

/** Any developer knows how to call these. */
function isCommon(command: RanCommand): boolean {
  const isKnown = isSystemTool(command) || (isInterpreter(command) && !command.args.slice(1).some(isFlag));
  return isKnown || installs(command) || purposeOf(command) !== undefined;
}

export function isWorthKeeping(command: RanCommand, { request, failed, seen }: Circumstances, root: string): boolean {
  const text = wordingOf(command);
  const isOneLine = !command.input && text.length <= MOST_CHARACTERS && !text.includes("\n");
  if (command.outcome !== "passed" || !isOneLine || isOfGit(command)) return false;
  // The guard knows the harm of some programs. One that is recommended must not even look harmful.
  if (harmOf(command, root) || namesDestruction(text) || OVERRIDES.test(text)) return false;
  // It comes back as the preamble of whatever it was sourced for.
  if (command.program === "source" || command.program === ".") return false;
  const isSetUp = command.env.length + command.preamble.length > 0;
  if (!isSetUp && command.args.some((word) => word === "--version" || word === "--help")) return false;

  const places = command.words.filter((word) => OUTSIDE.test(word) && !word.includes(root));
  const isRetry = failed !== undefined && failed !== text && ` ${failed} `.includes(` ${headOf(command)} `);
  // Looking at something is worth noting only when the place had to be found.
  const isUnusual = isPassive(command)
    ? places.some((place) => isRetry || keywords(place).some((word) => keywords(seen).includes(word)))
    : isSetUp || (isRetry && !purposeOf(command)) || places.length > 0 || !isCommon(command);
  return isUnusual && keywords(text).some((word) => !keywords(request).includes(word));
}
