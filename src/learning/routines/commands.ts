// Compares the commands of a skill, which have parameters, with those that were run.

import { purposeOf } from "../../evidence/checks.ts";
import { leanCommand, OMITTED } from "../../evidence/lean-command.ts";
import { headOf, isPassive } from "../../evidence/programs.ts";
import type { SimpleCommand } from "../../evidence/shell/command.ts";
import { changesFolder, parseCommand } from "../../evidence/shell/parse.ts";
import { codeSpans, squeeze } from "../../text/code-spans.ts";
import { MIN_SESSIONS, sessionsOf } from "./find.ts";
import { isTelling, type Request } from "./requests.ts";

const PARAMETER = /<[a-z][\w -]{0,30}>/gi;
const USUAL_SHARE = 0.6;
const MAX_COMMON_COMMANDS = 6;

/** It gives only a form, such as `<type>: <summary>`, so there is nothing in it to check. */
export function isOnlyParameters(span: string): boolean {
  return /^[\s():/,.-]*$/.test(span.replace(PARAMETER, "")) && span.includes("<");
}

/** The commands in a code span, with "…" for each parameter. */
export function patternsIn(span: string): SimpleCommand[] {
  return parseCommand({ command: span.replace(PARAMETER, OMITTED) }).filter((command) => !changesFolder(command));
}

function fitsWord(pattern: string, word: string): boolean {
  const parts = squeeze(pattern).replace(/\/$/, "").split(OMITTED);
  const text = squeeze(word).replace(/\/$/, "");
  let from = 0;
  const isInOrder = parts.every((part) => {
    const at = text.indexOf(part, from);
    from = at + part.length;
    return at >= 0;
  });
  return parts.length === 1
    ? text === parts[0]
    : isInOrder && text.startsWith(parts[0] ?? "") && text.endsWith(parts.at(-1) ?? "");
}

/** A run may have had more arguments than the pattern, or a launcher before it, but it lacks none of its words. */
export function isRunOf(pattern: SimpleCommand, run: SimpleCommand): boolean {
  if (run.program !== pattern.program && !isTelling(run)) return false;
  const left = [...run.env, ...run.words];
  const wanted = [...pattern.env, ...pattern.words.filter((word) => word !== OMITTED)];
  const isThere = (word: string): boolean => {
    const at = left.findIndex((given) => fitsWord(word, given));
    return at >= 0 && left.splice(at, 1).length > 0;
  };
  return !pattern.program.includes(OMITTED) && wanted.every(isThere) && pattern.writes.length === 0;
}

/** Whether it worked in one of its last two runs. A check that found fault with the code did its job. */
export function stillWorks(pattern: SimpleCommand, requests: readonly Request[]): boolean {
  const results = requests
    .flatMap(({ ran }) => ran)
    .flatMap(({ worked, failure }) => {
      if (failure && isRunOf(pattern, failure.command)) return failure.isFinding;
      return worked.some((command) => isRunOf(pattern, command)) || [];
    });
  // One failure may be chance, as when there is nothing to commit.
  return results.slice(-2).includes(true);
}

/** Whether a command that a skill gives has failed in one of these requests. */
export function hasFailedStep(steps: readonly string[], requests: readonly Request[]): boolean {
  const patterns = steps.flatMap(codeSpans).flatMap(patternsIn);
  return requests
    .flatMap(({ ran }) => ran)
    .some(({ failure }) => failure && !failure.isFinding && patterns.some((one) => isRunOf(one, failure.command)));
}

/** The commands that most of the requests ran, in their usual order, with "…" for the arguments that varied. */
export function commonCommands(requests: readonly Request[]): string[] {
  const uses = new Map<string, { request: Request; command: SimpleCommand; place: number; followsEdit: boolean }[]>();
  for (const request of requests) {
    const commands = request.ran.flatMap(({ worked, followsEdit }) =>
      worked.map((command) => ({ command, followsEdit })),
    );
    for (const [index, use] of commands.entries()) {
      const head = headOf(use.command);
      // Any agent looks at git's status and log by itself.
      if (!isTelling(use.command) || (isPassive(use.command) && /\bgit /.test(head))) continue;
      const others = (uses.get(head) ?? []).filter((other) => other.request !== request);
      uses.set(head, [...others, { ...use, request, place: index / commands.length }]);
    }
  }
  const common = [...uses.values()]
    .filter((all) => all.length >= USUAL_SHARE * requests.length)
    .filter((all) => sessionsOf(all.map(({ request }) => request)).length >= MIN_SESSIONS);
  // Checks alone, or whatever follows edits, are any day's work and no routine.
  if (
    common.every((all) => all.some(({ command }) => purposeOf(command)) || all.every(({ followsEdit }) => followsEdit))
  )
    return [];
  return common
    .map((all) => {
      const isUsual = (word: string): boolean =>
        all.filter(({ command }) => command.args.includes(word)).length >= USUAL_SHARE * all.length;
      const latest = all.at(-1)?.command as SimpleCommand;
      return { text: leanCommand(latest, isUsual), place: all.reduce((sum, { place }) => sum + place, 0) / all.length };
    })
    .filter(({ text }) => patternsIn(text).every((pattern) => stillWorks(pattern, requests)))
    .sort((a, b) => a.place - b.place)
    .slice(0, MAX_COMMON_COMMANDS)
    .map(({ text }) => text);
}
