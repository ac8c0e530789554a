// What the user asked in each turn, and what the agent did about it.
import { posix } from "node:path";
import { purposeOf } from "../../evidence/checks.ts";
import { readRun } from "../../evidence/outcome.ts";
import { headOf, isPassive, isSystemTool } from "../../evidence/programs.ts";
import type { SimpleCommand } from "../../evidence/shell/command.ts";
import { changesFolder } from "../../evidence/shell/parse.ts";
import { faultsCode, type Problem } from "../../evidence/toolchains/problem.ts";
import type { CommandEvent, Session } from "../../journal/event.ts";
import { clipMiddle, oneLine } from "../../project/text.ts";
import { type Turn, turnsIn } from "../../statements/turns.ts";
import { stemsOf } from "../../text/likeness.ts";
import { exchangesOf } from "../reader/excerpt.ts";
import type { Trajectory } from "../trajectory.ts";
import { hasCue, openingOf } from "./cues.ts";

export interface Ran {
  /** The whole line. */
  line: string;
  /** The line's commands that are not known to have failed, or to have been skipped. */
  worked: SimpleCommand[];
  escalated?: boolean;
  followsEdit: boolean;
  failure?: {
    command: SimpleCommand;
    error: string;
    /** It is a check that found fault with the code, as it is meant to. */
    isFinding: boolean;
  };
}

export interface Request {
  turn: Turn;
  session: Session;
  /** The stems of the words that ask. */
  stems: Set<string>;
  ran: Ran[];
  edited: string[];
  /** The programs that it ran, with their subcommands, and the files that it named and changed. */
  actions: Set<string>;
  /** The agent's closing words, and the user's next. */
  reply?: string;
  next?: string;
}

const MAX_LINE_CHARACTERS = 2_000;

/** Its first line, such as a commit's subject, shows the convention. The rest differs each time. */
const HERE_DOCUMENT = /(<<-?\s*['"]?(\w+)['"]?.*\n.*\n)[\s\S]*?\n\s*\2\b/g;

const isOfCode = ({ kind }: Problem): boolean => faultsCode(kind) || kind === "exception" || kind === "summary";

function ranOf(event: CommandEvent, root: string, followsEdit: boolean): Ran {
  // A skill is for any checkout, so its paths start at the root.
  const fromRoot = (text: string): string =>
    root ? text.replaceAll(`${root}/`, "").replace(`cd ${root} && `, "") : text;
  const command = fromRoot(event.command);
  const { outcome, commands, culprit, problems } = readRun({ ...event, command }, root);
  const wentThrough = event.status === "ok" && outcome !== "failed";
  const errors = problems.slice(0, 2).map(({ message }) => message);
  return {
    line: clipMiddle(command.replace(HERE_DOCUMENT, "$1…\n$2"), MAX_LINE_CHARACTERS),
    worked: commands.filter((one) => wentThrough || one.outcome === "passed" || one.outcome === "benign"),
    escalated: event.escalated,
    followsEdit,
    failure: culprit && {
      command: culprit,
      error: oneLine(fromRoot(errors.join(" | ") || event.output.slice(-200)), 240),
      isFinding: purposeOf(culprit) !== undefined && problems.slice(0, 1).some(isOfCode),
    },
  };
}

/** Looking through files is part of any work. */
export function isTelling(command: SimpleCommand): boolean {
  const isBrowsing = isSystemTool(command) && isPassive(command) && command.program !== "curl";
  return command.program !== "" && !isBrowsing && !changesFolder(command);
}

/** Agents check their edits whatever was asked, so such a check says nothing of the request. */
function askedOf({ worked, failure, followsEdit }: Ran): SimpleCommand[] {
  return [...worked, failure?.command ?? []].flat().filter((one) => isTelling(one) && !(followsEdit && purposeOf(one)));
}

export function requestsIn({ key, session, steps }: Trajectory): Request[] {
  return exchangesOf(turnsIn(key, session, steps), steps).map(({ turn, steps: done, next }) => {
    const [ran, edited] = [[] as Ran[], new Set<string>()];
    let reply: string | undefined;
    for (const { event } of done) {
      if (event.kind === "command") ran.push(ranOf(event, session.root, edited.size > 0));
      if (event.kind === "edit") for (const path of event.paths) edited.add(path);
      if (event.kind === "turn-end") reply = event.text;
    }
    const words = stemsOf(openingOf(turn.text));
    // A "yes" in any language asks for whatever the agent had offered.
    const stems = words.size === 1 && /[?？]\W*$/.test(turn.answers ?? "") ? new Set<string>() : words;
    const named = [...edited].filter((path) => hasCue(stems, posix.parse(path).name));
    const actions = new Set([...ran.flatMap(askedOf).map(headOf), ...named]);
    return { turn, session, stems, ran, edited: [...edited], actions, reply, next: next?.text };
  });
}
