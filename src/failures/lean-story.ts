import type { Fix } from "../evidence/episodes/fix.ts";
import { leanCommand, leanLine, type Needs, OMITTED, withoutVariableValues } from "../evidence/lean-command.ts";
import { flagName, isFlag } from "../evidence/shell/command.ts";
import { parseCommand } from "../evidence/shell/parse.ts";
import type { Story } from "./failure.ts";

/** When one of these is at fault, the lesson is what to run instead, whatever its arguments were. */
const LAUNCH_ROLES = ["program", "subcommand", "script", "module"];

/** Shorter values, such as `1` or `on`, also occur in an error's own words. */
const SHORTEST_ECHO = 4;

function leanFix(fix: Fix, { command, trigger }: Story): Fix {
  if (fix.kind === "edit") return { ...fix, diff: undefined };
  if (fix.kind === "setup")
    return { ...fix, steps: fix.steps.map((step) => leanLine(step, () => true, command.shell)) };
  const isDifference: Needs = (word) => !LAUNCH_ROLES.includes(trigger.role) && !command.args.includes(word);
  // What stands beside a refused flag may be a secret value.
  const hasValues = trigger.role === "flag" && !/^(?:-[\w-]+(?: |$)| )*$/.test(`${fix.swap?.from} ${fix.swap?.to}`);
  const swap =
    fix.partly && fix.swap && !hasValues ? { ...fix.swap, to: withoutVariableValues(fix.swap.to) } : undefined;
  return { ...fix, command: leanLine(fix.command, isDifference, command.shell), swap, inPlaceOf: undefined };
}

/** An error often repeats what its command was given. */
function withoutEchoes(message: string, { command, fix }: Story, kept: string): string {
  const others = fix?.kind === "command" ? parseCommand({ command: fix.command, shell: command.shell }) : [];
  return [command, ...others]
    .flatMap(({ env, args }) => [...env, ...args])
    .map((word) => word.slice(word.indexOf("=") + 1).replace(/^["']|["']$/g, ""))
    .filter((value) => value.length >= SHORTEST_ECHO && !kept.includes(value))
    .reduce((text, value) => text.replaceAll(value, OMITTED), withoutVariableValues(message));
}

/** A failure with only the words that its lesson needs, for a file that the next commit may publish. */
export function leanStory<Full extends Story>(story: Full): Full {
  const { command, trigger, problem } = story;
  const text = leanCommand(command, (word) => word === trigger.word);
  const fix = story.fix && leanFix(story.fix, story);
  const message = withoutEchoes(problem.message, story, `${text} ${trigger.word} ${JSON.stringify(fix)}`);
  const [{ words, args } = command] = parseCommand({ command: text, shell: command.shell });
  return { ...story, command: { ...command, text, words, args }, problem: { ...problem, message }, fix };
}

/** The marks of a working form by their names alone, without flags that its lean form has left out. */
export function leanMarks(marks: readonly string[], fix: string): string[] {
  return [...new Set(marks.map(flagName))].filter((mark) => !isFlag(mark) || fix.includes(mark));
}
