import { dialectNamed } from "../dialects.ts";
import { isSystemTool } from "../programs.ts";
import { programName, type SimpleCommand } from "../shell/command.ts";
import type { WorkingForm } from "./fix.ts";
import { isVariantOf } from "./replaces.ts";
import type { Sighting } from "./sighting.ts";
import { findSwap, type Swap } from "./swap.ts";

/** `uv run python3` for `python`, whatever each was given to do. */
function launchSwap(name: string, { words }: SimpleCommand): Swap | undefined {
  const end = words.slice(0, 4).findIndex((word) => isVariantOf(programName(name), word));
  const to = words.slice(0, end + 1).join(" ");
  return to && to !== name ? { from: name, to } : undefined;
}

/** `uv run ruff` runs `ruff`, and `docker compose` runs `docker-compose`. */
function runsProgram({ words }: SimpleCommand, name: string): boolean {
  return words.some((word) => isVariantOf(name, word)) || words.slice(0, 2).join("-") === name;
}

/** `-p shop`, or nothing, for `-p store`, whatever else has changed. */
function valueSwap(word: string, failed: SimpleCommand, { args }: SimpleCommand): Swap | undefined {
  const flag = failed.args[failed.args.indexOf(word) - 1];
  const index = args.indexOf(flag ?? "");
  return flag ? { from: `${flag} ${word}`, to: index < 0 ? "" : args.slice(index, index + 2).join(" ") } : undefined;
}

/** What to tell of a command that got round a failure. `isPrepared` keeps the steps that set up its shell. */
export function workingForm(
  { command: failed, trigger }: Sighting,
  other: SimpleCommand,
  { isPrepared, escalated }: { isPrepared: boolean; escalated: boolean },
): WorkingForm {
  const { role, word, key } = trigger;
  const command = [...(isPrepared ? other.preamble : []), other.text].join(other.shell ? "; " : " && ");
  const form: WorkingForm = { kind: "command", command };
  if (escalated) form.escalated = true;
  if (command === failed.text) form.unchanged = true;
  if (role === "flag" && other.joint === "|" && isSystemTool(other)) form.piped = true;
  if (other.folder !== failed.folder) return { ...form, folder: other.folder };
  if (key.startsWith("doubled:"))
    return { ...form, advice: `give paths from ${other.folder}/, where the shell is already` };
  const quoted =
    role === "glob" && other.text.split(" ").find((part) => part !== word && part.replace(/["'\\]/g, "") === word);
  if (quoted) return { ...form, advice: `quote it, as in \`${quoted}\`` };
  const isDropped = role === "path" && failed.program === other.program && !other.text.includes(programName(word));
  if (isDropped || role === "ignored") return { ...form, without: word };
  if (role === "syntax") return { ...form, swap: dialectNamed(word)?.swap, advice: dialectNamed(word)?.advice };
  const isRenamed = role === "program" && word === failed.words[0] && !isPrepared;
  const launch = isRenamed && failed.args.join(" ") !== other.args.join(" ") && launchSwap(word, other);
  if (launch) return { ...form, swap: launch, partly: true };
  // Another program has its own flags and subcommands: `tree -L 2` does not become `find -L 2`.
  if (role === "program" && word === failed.program && !runsProgram(other, word)) return form;
  const swap = findSwap(failed.text, command, trigger);
  const value = role === "value" && (!swap || swap.from.split(" ").length > 2) && valueSwap(word, failed, other);
  return value ? { ...form, swap: value, partly: true } : { ...form, swap };
}
