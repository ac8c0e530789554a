import type { Fix } from "../evidence/episodes/fix.ts";
import { exposuresOf } from "../evidence/exposure.ts";
import { parseCommand } from "../evidence/shell/parse.ts";
import type { Store } from "../memory/store.ts";
import { codeSpans } from "../text/code-spans.ts";
import type { Failure } from "./failure.ts";
import { departureOf } from "./manifests.ts";
import { walksInto } from "./reach.ts";
import { failuresByKeys, passKey } from "./tables.ts";
import { isTrap } from "./traps.ts";

// Advice lapses when its tool leaves the project, or when what it recommends fails in its turn.

export interface Lapse {
  reason: string;
  /** It comes from this machine, and says nothing of a teammate's. */
  isLocal: boolean;
}

type Line = Parameters<typeof exposuresOf>[0];

/** Errors with which a command never gets to its work. */
const CANNOT_START = /^(?:usage|missing-command|missing-script|missing-path|dependency)$/;

/** The failures that a command line would meet now, whatever the state of the code. */
function failuresAwaiting(store: Store, line: Line): Failure[] {
  return exposuresOf(line, store.project.root).flatMap(({ command, triggers, marks }) => {
    const keys = triggers.map(({ key }) => key);
    return failuresByKeys(store, [...keys, passKey(command)]).filter((failure) =>
      isTrap(failure)
        ? keys.includes(failure.trigger.key) && walksInto(failure, command, marks)
        : failure.command.text === command.text && cannotStart(failure),
    );
  });
}

function cannotStart({ problem: { kind, message }, command }: Failure): boolean {
  return CANNOT_START.test(kind) || (/^(?:missing-module|other)$/.test(kind) && message.includes(command.program));
}

function departureIn(store: Store, line: Line, since?: string): string | undefined {
  return parseCommand(line)
    .map((command) => departureOf(store.project, command, since))
    .find(Boolean);
}

/** Why a recommended command no longer holds, if it does not. */
export function lapseOf(store: Store, line: Line, since?: string): Lapse | undefined {
  const departure = departureIn(store, line, since);
  if (departure) return { reason: departure, isLocal: false };
  const [failure] = failuresAwaiting(store, line);
  if (!failure) return undefined;
  const { problem, trigger } = failure;
  const isLocal = /^(?:network|auth|permission)$/.test(problem.kind) || trigger.key === `program:${trigger.word}`;
  return { reason: `\`${line.command}\` fails now`, isLocal };
}

/** The same for the sentence of a record or a skill, in which the advice follows the error in brackets. */
export function lapseOfSentence(store: Store, sentence: string, folder?: string): Lapse | undefined {
  const [, advice = ""] = /^`.*\); (.*)/.exec(sentence) ?? [];
  const [command] = codeSpans(advice);
  if (!command || !/^(?:`|use `|fixed by running `)/.test(advice)) return undefined;
  const [, place] = / in (the root|\S+(?=\/))\/?\.?$/.exec(advice) ?? [];
  const cwd = place === "the root" ? "." : (place ?? folder);
  return lapseOf(store, {
    command: command.replace(/ ?…/g, ""),
    cwd,
    escalated: advice.includes("outside the sandbox"),
  });
}

/** False once a tool or script that the fix runs has left the project. */
export function hasItsTools(store: Store, fix: Fix, { command: { folder, shell }, fixedAt }: Failure): boolean {
  if (fix.kind === "edit") return true;
  const command = fix.kind === "setup" ? fix.steps.join(" && ") : fix.command;
  return !departureIn(store, { command, cwd: (fix.kind === "command" && fix.folder) || folder, shell }, fixedAt);
}

/** A working form can stop working. If it has become a trap itself, that trap's working form takes its place, or none. */
export function withCurrentFix(store: Store, failure: Failure): Failure {
  const { fix, streak, command: failed } = failure;
  const withoutFix = { ...failure, fix: undefined, streak: streak && { ...streak, workedAround: false } };
  if (fix && !hasItsTools(store, fix, failure)) return withoutFix;
  if (fix?.kind !== "command") return failure;
  const line = {
    command: fix.command,
    cwd: fix.folder ?? failed.folder,
    escalated: fix.escalated,
    shell: failed.shell,
  };
  const newer = failuresAwaiting(store, line).find(({ id, lastAt }) => id !== failure.id && lastAt >= failure.firstAt);
  if (!newer) return failure;
  if (newer.fix?.kind !== "command" || !hasItsTools(store, newer.fix, newer)) return withoutFix;
  const { command, folder = fix.folder, escalated } = newer.fix;
  return { ...failure, fix: { kind: "command", command, folder, escalated, inPlaceOf: fix.inPlaceOf } };
}
