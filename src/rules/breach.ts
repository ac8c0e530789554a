import type { SimpleCommand } from "../evidence/shell/command.ts";
import type { Edit } from "../evidence/shell/edits.ts";
import { covers } from "../memory/anchors.ts";
import type { Enforce, TextRule } from "../memory/enforce.ts";
import type { MemoryRecord } from "../memory/record.ts";
import { anchorBase } from "../memory/record-index.ts";
import { type Action, isInAnotherRepository, milestoneOf } from "./action.ts";
import { breaksCommandRule } from "./command-match.ts";

/** All that matching needs of a rule. */
export type Terms = Pick<MemoryRecord, "paths" | "applies"> & { enforce: Enforce };

/** The part of an action that a rule is about. */
export interface Breach {
  /** The command, the path, or "finish". Two breaches with the same one are the same action. */
  what: string;
  command?: SimpleCommand;
  path?: string;
}

/** Whether a rule that is only for some paths, or for one folder, holds at this path. */
export function holdsAt({ paths, applies }: Omit<Terms, "enforce">, path: string): boolean {
  return covers(applies?.folder ?? ".", path) && (paths.length === 0 || paths.some((own) => covers(own.path, path)));
}

/** Compiling a glob is slow, and most paths are ruled out by the folder before its first wildcard. */
function isUnder(pattern: string, path: string): boolean {
  return covers(anchorBase(pattern), path) && covers(pattern, path);
}

function changes(pattern: string, { path, takesFolder }: Edit): boolean {
  return isUnder(pattern, path) || (takesFolder === true && anchorBase(pattern).startsWith(`${path}/`));
}

/** A function, since every hook would otherwise pay for building the pattern. */
const isInWord = (character: string): boolean => /[\p{L}\p{N}_]/u.test(character);

/** Counts `print(` where it stands alone, and not where it ends `pprint(`. */
function timesIn(lines: string, text: string): number {
  const joins = (a = "", b = ""): boolean => isInWord(a) && isInWord(b) && /\w/.test(a + b);
  let times = 0;
  for (let at = lines.indexOf(text); at >= 0; at = lines.indexOf(text, at + text.length)) {
    if (!joins(lines[at - 1], text[0]) && !joins(text.at(-1), lines[at + text.length])) times++;
  }
  return times;
}

function adds(rule: TextRule, { path, added = "", removed = "" }: Edit): boolean {
  return timesIn(added, rule.text) > timesIn(removed, rule.text) && isUnder(rule.in ?? ".", path);
}

/**
 * The first part of an action that goes against a rule. For `passes` it is the part that reaches the milestone:
 * whether the check has passed is a question about the session, which `verdict.ts` answers.
 */
export function breachOf(rule: Terms, action: Action): Breach | undefined {
  const { enforce } = rule;
  if ("edit" in enforce || "text" in enforce) {
    const edit = action.edits.find((one) =>
      "edit" in enforce ? changes(enforce.edit, one) : adds(enforce, one) && holdsAt(rule, one.path),
    );
    return edit && { what: edit.path, path: edit.path };
  }
  if ("passes" in enforce && action.finishes) return enforce.before === "finish" ? { what: "finish" } : undefined;
  const command = action.commands.find((one) =>
    "passes" in enforce
      ? milestoneOf(one) === enforce.before
      : breaksCommandRule(one, enforce) && holdsAt(rule, one.folder) && !isInAnotherRepository(one),
  );
  return command && { what: command.text, command };
}
