import type { Fix, WorkingForm } from "../evidence/episodes/fix.ts";
import { applySwap } from "../evidence/episodes/swap.ts";
import { FLAG_FIRST, SEPARATE_OPERANDS } from "../evidence/episodes/working-form.ts";
import { isSearch, targetsOf } from "../evidence/programs.ts";
import { isFlag, type SimpleCommand } from "../evidence/shell/command.ts";
import { placedOperandsOf, type Trigger, triggersOf } from "../evidence/triggers.ts";

// Puts what worked for an earlier command in the terms of the command at hand.

type Adapted = Pick<WorkingForm, "adapted" | "advice" | "isExample">;

/** A command's words as they were typed, quotes included. */
function typedWords(text: string): string[] {
  return text.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
}

function rewrite({ text }: SimpleCommand, change: (word: string) => string | string[]): string {
  return typedWords(text).flatMap(change).join(" ");
}

function withFewerOperands(fix: WorkingForm, command: SimpleCommand, refused: string): Adapted {
  const operands = placedOperandsOf(command);
  const isOneOf = (some: string[], word: string): boolean => some.includes(word.replace(/^["']|["']$/g, ""));
  const without = (some: string[]): string => rewrite(command, (word) => (isOneOf(some, word) ? [] : word));
  if (fix.advice === SEPARATE_OPERANDS) {
    const typed = typedWords(command.text).filter((word) => isOneOf(operands, word));
    return { adapted: [without(operands), ...(command.args.includes("--") ? [] : ["--"]), ...typed].join(" ") };
  }
  const surplus = operands.slice(operands.indexOf(refused));
  const rest = surplus.map((word) => `\`${word}\``).join(" and ");
  return { advice: `${fix.advice}: \`${without(surplus)}\`, then the same for ${rest}` };
}

/** The working form with each word that this command has in place of one of the failed command's. */
function withOwnWords({ command: working, inPlaceOf = "", without }: WorkingForm, command: SimpleCommand): Adapted {
  const wordsOf = (text: string): string[] => typedWords(text).filter((word) => word !== "run");
  const [then, now, form] = [wordsOf(inPlaceOf), wordsOf(command.text), typedWords(working)];
  if (without) return { isExample: isSearch(command) || targetsOf(command).length < 2 };
  const leftOver = then.filter((word) => !isFlag(word) && form.includes(word) && !now.includes(word));
  if (leftOver.length === 0) return {};
  const changed = then.filter((word, index) => word !== now[index]);
  if (then.length !== now.length || changed.some((word) => isFlag(word) || !form.includes(word)))
    return { isExample: true };
  return { adapted: form.map((word) => (changed.includes(word) ? now[then.indexOf(word)] : word)).join(" ") };
}

function adapt(fix: WorkingForm, { role, key, word: blamed }: Trigger, command: SimpleCommand, root: string): Adapted {
  const words = triggersOf(command, root, [role]).flatMap((trigger) => (trigger.key === key ? trigger.word : []));
  const [word] = words;
  const { swap, advice } = fix;
  if (word && advice && role === "surplus") return withFewerOperands(fix, command, word);
  if (word && advice === FLAG_FIRST) {
    const others = typedWords(command.text).filter((typed) => typed !== word);
    return { adapted: others.toSpliced(others.indexOf(command.program) + 1, 0, word).join(" ") };
  }
  if (word && advice && role === "glob") {
    const quote = (typed: string): string =>
      words.includes(typed) ? typed.replace(/^(-[\w-]+=)?(.*)/, "$1'$2'") : typed;
    return { advice: "quote it", adapted: rewrite(command, quote) };
  }
  if (word && advice && role === "path") {
    const shorten = (typed: string): string =>
      words.includes(typed) ? typed.replace(command.folder, ".").replace(/^(?:\.\/)+/, "") : typed;
    return { adapted: rewrite(command, shorten) };
  }
  if (advice || fix.unchanged) return {};
  if (word && swap && role === "branch")
    return {
      adapted: rewrite(command, (typed) => (words.includes(typed) ? typed.replace(swap.from, swap.to) : typed)),
    };
  const list =
    role === "value" && command.args.find((given) => given.includes(",") && given.split(",").includes(blamed));
  if (list && swap?.from.split(" ").at(-1) === blamed) {
    const items = list.split(",").flatMap((item) => (item === blamed ? swap.to.split(" ").at(-1) || [] : item));
    return { adapted: command.text.replace(list, () => [...new Set(items)].join(",")) };
  }
  const swapped = swap && applySwap(command.text, swap);
  return swapped ? { adapted: swapped } : withOwnWords(fix, command);
}

/** As much of a fix as is known to hold for this command, in its words. The command's text must be fit to quote. */
export function fixFor(command: SimpleCommand, fix: Fix | undefined, trigger: Trigger, root: string): Fix | undefined {
  if (fix?.kind !== "command") return fix;
  if (fix.piped && command.joint !== "|") return { ...fix, swap: undefined };
  return { ...fix, ...adapt(fix, trigger, command, root) };
}
