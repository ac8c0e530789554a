import { posix } from "node:path";
import { headOf, launchOf, targetsOf } from "../programs.ts";
import { isFlag, programName, type SimpleCommand } from "../shell/command.ts";
import type { Sighting } from "./sighting.ts";
import type { Swap } from "./swap.ts";

/** Whether the error shows that `to` is what was meant by `from`, and not merely the next thing to be run. */
function standsFor({ command, problem }: Sighting, other: SimpleCommand, { from, to }: Swap): boolean {
  const { kind, message, file = "" } = problem;
  // A file may not compile without the rest of its package.
  if (kind === "compile")
    return programName(file) === programName(from) && posix.relative(to, posix.dirname(from)) === "";
  if (!/^(?:missing-path|usage|other)$/.test(kind)) return false;
  // The same path, as the tool wants it.
  if (posix.relative(to, from) === "" || from.endsWith(`/${to}`)) return true;
  // Another value for the flag that the error speaks of.
  const flag = command.args[command.args.indexOf(from) - 1] ?? "";
  const name = flag.replace(/^-+/, "");
  return isFlag(flag) && name.length > 3 && message.includes(name) && other.args[other.args.indexOf(to) - 1] === flag;
}

/** The one operand that the same command was given in another way, where the error blames no word. */
export function findRetarget(sighting: Sighting, other: SimpleCommand): Swap | undefined {
  const failed = sighting.command;
  if (failed.folder !== other.folder || launchOf(failed) !== launchOf(other) || headOf(failed) !== headOf(other))
    return undefined;
  const [before, after] = [targetsOf(failed), targetsOf(other)];
  const [from, ...others] = before.filter((word) => !after.includes(word));
  if (!from || others.length > 0) return undefined;
  const swaps = after.filter((word) => !before.includes(word)).map((to) => ({ from, to }));
  return swaps.find((swap) => standsFor(sighting, other, swap));
}
