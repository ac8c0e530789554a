import { dialectNamed } from "../dialects.ts";
import { isSystemTool } from "../programs.ts";
import { flagName, isFlag, programName, type SimpleCommand } from "../shell/command.ts";
import { triggersOf } from "../triggers.ts";
import type { WorkingForm } from "./fix.ts";
import { isVariantOf } from "./replaces.ts";
import type { Sighting } from "./sighting.ts";
import { findSwap, type Swap } from "./swap.ts";

export const SEPARATE_OPERANDS = "put `--` before them";
export const FLAG_FIRST = "put it first";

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

/** The refused flag and the one flag that took its place, if any, whatever else has changed. */
function flagSwap(word: string, failed: SimpleCommand, other: SimpleCommand): Swap | undefined {
  const index = failed.args.findIndex((given) => flagName(given) === word);
  const [flag, next] = failed.args.slice(index);
  const added = other.args.filter((given) => isFlag(given) && !failed.args.includes(given));
  // The word after it may be its value, and so may the word after a new flag.
  const mayHaveValue = next !== undefined && !isFlag(next) && flag === word && !other.args.includes(next);
  const isAlone = failed.args.every((given) => !isFlag(given) || given === flag || other.args.includes(given));
  const keepsOperands = other.args.every((given) => isFlag(given) || failed.args.includes(given));
  if (!flag || index < 0 || mayHaveValue || !isAlone || failed.program !== other.program) return undefined;
  return added.length === 0 || (added.length === 1 && keepsOperands) ? { from: flag, to: added.join("") } : undefined;
}

/** The one item by which two lists such as `title,checks` differ. */
function itemSwap(word: string, failed: SimpleCommand, { args }: SimpleCommand): Swap | undefined {
  const index = failed.args.findIndex((given) => given.split(",").includes(word));
  const before = failed.args[index]?.split(",") ?? [];
  const place = args.indexOf(failed.args[index - 1] ?? "");
  if (before.length < 2 || place < 0) return undefined;
  const added = args[place + 1]?.split(",").filter((item) => !before.includes(item)) ?? [];
  return { from: word, to: added.length === 1 ? added.join("") : "" };
}

/** The name of the branch in a word such as `origin/main..HEAD`. */
function branchIn(word: string): string {
  return word.replace(/^HEAD\.+|\.{2,3}(?:HEAD)?$/g, "");
}

/** What to tell of a command that got round a failure. `isPrepared` keeps the steps that set up its shell. */
export function workingForm(
  { command: failed, trigger }: Sighting,
  other: SimpleCommand,
  { isPrepared, escalated }: { isPrepared: boolean; escalated: boolean },
): WorkingForm {
  const { role, word, key } = trigger;
  const command = [...(isPrepared ? other.preamble : []), other.text].join(other.shell ? "; " : " && ");
  const form: WorkingForm = { kind: "command", command, inPlaceOf: failed.text };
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
  if (role === "flag" && other.program === failed.program && other.args[0] === word && failed.args[0] !== word)
    return { ...form, advice: FLAG_FIRST };
  if (role === "surplus") {
    const isSeparated = other.args.includes("--") && !failed.args.includes("--");
    return { ...form, advice: isSeparated ? SEPARATE_OPERANDS : "give it one at a time" };
  }
  const [branch] = role === "branch" ? triggersOf(other, undefined, ["branch"]) : [];
  if (branch) return { ...form, swap: { from: branchIn(word), to: branchIn(branch.word) }, partly: true };
  const isRenamed = role === "program" && word === failed.words[0] && !isPrepared;
  const launch = isRenamed && failed.args.join(" ") !== other.args.join(" ") && launchSwap(word, other);
  if (launch) return { ...form, swap: launch, partly: true };
  const interpreter = role === "module" && !isPrepared && launchSwap(failed.words[0] ?? "", other);
  if (interpreter && interpreter.to !== interpreter.from) return { ...form, swap: interpreter, partly: true };
  // Another program has its own flags and subcommands: `tree -L 2` does not become `find -L 2`.
  if (role === "program" && word === failed.program && !runsProgram(other, word)) return form;
  const swap = findSwap(failed.text, command, trigger);
  const isNarrow = swap && swap.from.split(" ").length <= 2;
  const flag = role === "flag" && (isNarrow ? swap : flagSwap(word, failed, other));
  if (flag) return { ...form, swap: flag, partly: true };
  if (role !== "value") return { ...form, swap };
  return {
    ...form,
    swap: itemSwap(word, failed, other) ?? (isNarrow ? swap : valueSwap(word, failed, other)),
    partly: true,
  };
}
