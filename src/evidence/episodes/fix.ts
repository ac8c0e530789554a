import { isAbsolutePath } from "../../project/paths.ts";
import { installs, isFixer, purposeOf } from "../checks.ts";
import { editsInPlace, headOf, isInterpreter, isPassive, operandsOf } from "../programs.ts";
import { type SimpleCommand, UNKNOWN_FOLDER } from "../shell/command.ts";
import { resolvePath } from "../shell/parse.ts";
import type { Problem } from "../toolchains/problem.ts";
import { commandTrigger } from "../whole-command.ts";
import { editsFor } from "./edits.ts";
import { shortText } from "./sighting.ts";
import type { Swap } from "./swap.ts";

/** A command that was seen to do what a failed one was meant to do. */
export interface WorkingForm {
  kind: "command";
  command: string;
  /** Where it ran, if that differs. */
  folder?: string;
  /** It had to leave the sandbox. */
  escalated?: boolean;
  /** Its words are those that failed: only the folder or the sandbox differs. */
  unchanged?: boolean;
  swap?: Swap;
  /** Only the swap is known to serve: the command that showed it was about something else. */
  partly?: boolean;
  /** It read a pipe. A tool that is given a file may be another one, by an alias or a hook. */
  piped?: boolean;
  /** It got past the error, and did not pass: it met faults in the code, or its status was hidden. */
  unproven?: boolean;
  /** What it does differently, in words, where neither the command nor a swap would carry over. */
  advice?: string;
  /** The path that it does without. */
  without?: string;
  /** The command that had failed. */
  inPlaceOf?: string;
  /** The command at hand, rewritten in this form. */
  adapted?: string;
  /** It was given other files or filters than the command at hand, and cannot be rewritten for these. */
  isExample?: boolean;
}

/** Commands after which the same command passed. */
export interface SetUp {
  kind: "setup";
  steps: string[];
  /** A path in a step that the error names, or that was made up for one run. The steps are of no use for another. */
  about?: string;
}

/** Edits after which the same check passed. */
export interface Edits {
  kind: "edit";
  paths: string[];
  diff?: string;
  /** Several files were edited, and nothing ties any of them to the error. */
  unsure?: boolean;
}

/** What ended a failure. Another command or a set-up step makes it a trap; edits make it a defect. */
export type Fix = WorkingForm | SetUp | Edits;

/** Something that happened in a session and may explain why a result changed. */
export type Change =
  | Edits
  | { kind: "fixer" | "install" | "step"; command: string; program: string; key: string }
  // The user took a turn, or git moved the code: anything may have changed.
  | { kind: "unseen" };

const MOST = { paths: 4, steps: 3, diff: 160 };

/** The random ending that `mktemp` and its like give a name. */
const MADE_UP_NAME = /[-_.](?=[a-z]{0,11}[\dA-Z])[a-zA-Z\d]{6,12}\/?$/;

/** Adds a mark that silences a check or skips a test. That ends the failure, and is never to be recommended. */
const SILENCES =
  /(?:^| )\+ .*(?:nolint|noqa|nosec|(?:eslint|rubocop|pylint)[-:] ?disable|biome-ignore|@ts-(?:ignore|nocheck|expect-error)|type: ?ignore|#!?\[(?:allow|ignore)|@(?:SuppressWarnings|Disabled)|\.[sS]kip\b|\.xfail)/;

/** The first lines that an edit removed and added. */
export function gistOf(diff: string): string | undefined {
  const lines = diff.split("\n").filter((line) => /^[-+].*\w/.test(line));
  const bodies = (sign: string): string[] =>
    lines.filter((line) => line[0] === sign).map((line) => line.slice(1).trim());
  const [removed, added] = [bodies("-"), bodies("+")];
  const changed = [
    ...removed.filter((line) => !added.includes(line)).map((line) => `- ${line}`),
    ...added.filter((line) => !removed.includes(line)).map((line) => `+ ${line}`),
  ];
  // A part of a larger change would mislead.
  const gist = changed.join(" ");
  return changed.length <= 4 && gist.length <= MOST.diff ? gist || undefined : undefined;
}

/** How a command that did not fail may have changed the code or its surroundings. */
export function changeBy(command: SimpleCommand, root: string): Change | undefined {
  const isEdit = editsInPlace(command) || /^(?:cat|echo|printf)$/.test(command.program);
  const written = isEdit ? [...command.writes, ...(editsInPlace(command) ? operandsOf(command).slice(-1) : [])] : [];
  const paths = written.map((path) => resolvePath(command.folder, path, root));
  const inside = paths.filter((path) => !isAbsolutePath(path) && path !== UNKNOWN_FOLDER);
  if (inside.length > 0) return { kind: "edit", paths: inside };
  if (isPassive(command) && command.program !== "sleep") return undefined;

  const step = { command: shortText(command, root), program: command.program, key: commandTrigger(command).key };
  if (isFixer(command)) return { kind: "fixer", ...step };
  if (installs(command)) return { kind: "install", ...step };
  const purpose = purposeOf(command);
  if (purpose && purpose !== "build") return undefined;
  if (/^git (?:add|commit|push|fetch|branch|tag)$|^gh /.test(headOf(command))) return undefined;
  const isInline = isInterpreter(command) && (command.input || /^-[cep]$/.test(command.args[0] ?? ""));
  // What reads a pipe cannot be run again on its own.
  const isOpaque = isInline || command.joint === "|" || /^(?:git|sleep|patch|perl|sed)$/.test(command.program);
  return isOpaque ? { kind: "unseen" } : { kind: "step", ...step };
}

/** What the changes between a failure and its end amount to. Nothing, when they do not explain it. */
export function fixFrom(changes: readonly Change[], problem: Problem): Fix | undefined {
  const setup = (kind: Change["kind"]): Fix | undefined => {
    const steps = changes.flatMap((change) => (change.kind === kind && "command" in change ? change.command : []));
    const about = steps
      .flatMap((step) => step.split(" "))
      .find((word) => /\w\/./.test(word) && (problem.message.includes(word) || MADE_UP_NAME.test(word)));
    return steps.length > 0 ? { kind: "setup", steps: [...new Set(steps)].slice(-MOST.steps), about } : undefined;
  };
  const edits = changes.filter((change) => change.kind === "edit");
  const fixer = setup("fixer");
  if (fixer && problem.kind === "format") return fixer;
  if (fixer && edits.length === 0 && /^(?:lint|summary|other)$/.test(problem.kind)) return fixer;
  const install = setup("install");
  if (install && (edits.length === 0 || /^missing-(?:command|module)$/.test(problem.kind))) return install;
  if (edits.length === 0) {
    // Among many steps, or beside changes that we did not see, naming one would be a guess.
    const isClear = changes.length <= MOST.steps && changes.every(({ kind }) => kind === "step");
    return isClear ? setup("step") : undefined;
  }
  const fix = editsFor(problem, edits);
  return SILENCES.test(fix?.diff ?? "") ? undefined : fix;
}
