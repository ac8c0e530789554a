import { readRun } from "../../evidence/outcome.ts";
import type { CommandEvent, EditEvent, FeedbackEvent, PromptEvent, ReadEvent } from "../../journal/event.ts";
import { oneLine } from "../../project/text.ts";
import { LONGEST_MESSAGE } from "../words/pasted.ts";
import { LONGEST_REMARK } from "../words/remarks.ts";
import { isOfGit, isWorthKeeping, wordingOf } from "./worked.ts";

/** A message of the user's, and what the agent did about it. Every text in it is clipped. */
export interface Exchange {
  request: string;
  /** The files that it last edited, or the command that it last ran. */
  act: string;
  /** Its closing words. */
  reply: string;
  /** It took in prose, which anyone may have written, and its words may pass that on. */
  hasRead?: boolean;
}

/** What is remembered of a session's present turn, from one batch of steps to the next. */
export interface Turn extends Exchange {
  /** Counted from 1. */
  number: number;
  /** The exchange that the user is replying to. */
  before?: Exchange;
  /** The user's words came with the refusal of a tool call. */
  isRefusal: boolean;
  /** The agent's reads, edits and commands so far. */
  steps: number;
  /** The start of what it wrote and ran. */
  written: string;
  /** The ends of the errors that it met, and of the listings that it saw before it edited anything. */
  seen: string;
  hasEdited?: boolean;
  /** The command that last failed, if nothing has been edited or has worked in its place since. */
  failed?: string;
  /** The commands that worked, and that are not obvious. */
  worked: string[];
}

const MOST = { steps: 10, worked: 2 };
const MOST_CHARACTERS = { act: 80, written: 400, seen: 600 };

export function openTurn(event: PromptEvent | FeedbackEvent, last?: Turn): Turn {
  const isRefusal = event.kind === "feedback";
  const refused = isRefusal ? (event.command ?? event.paths?.join(" "))?.slice(0, MOST_CHARACTERS.act) : undefined;
  return {
    number: (last?.number ?? 0) + 1,
    request: event.text.slice(0, LONGEST_MESSAGE + 1),
    before: last && {
      request: oneLine(last.request),
      act: refused ?? last.act,
      reply: last.reply,
      hasRead: last.hasRead,
    },
    isRefusal,
    act: "",
    reply: "",
    steps: 0,
    written: "",
    seen: "",
    worked: [],
  };
}

/** Words that set off much work were about that work, and the code now says them better. */
export function isLight({ steps }: Turn): boolean {
  return steps <= MOST.steps;
}

/** A listing has names and numbers. Prose has words between them, and can give orders. */
function isProse(output: string): boolean {
  const hasSentence = (line: string): boolean => (line.match(/ [a-z]+(?= )/gi)?.length ?? 0) >= 4;
  return output.length > MOST_CHARACTERS.seen || output.split("\n").some(hasSentence);
}

function noteCommand(turn: Turn, event: CommandEvent, root: string): void {
  const { outcome, commands, culprit } = readRun(event, root);
  turn.hasRead ||= outcome !== "failed" && isProse(event.output);
  if (!isLight(turn)) return;
  const worked = commands.filter((command) => isWorthKeeping(command, turn, root)).map(wordingOf);
  turn.worked = [...turn.worked.filter((text) => !culprit || text !== wordingOf(culprit)), ...worked].slice(
    -MOST.worked,
  );
  if (culprit || worked.length > 0) turn.failed = culprit?.text.slice(0, MOST_CHARACTERS.act);
  const isTelling = outcome === "failed" || !(turn.hasRead || turn.hasEdited || commands.some(isOfGit));
  if (isTelling) turn.seen = `${turn.seen}\n${event.output}`.slice(-MOST_CHARACTERS.seen);
}

export function noteStep(turn: Turn, event: ReadEvent | EditEvent | CommandEvent, root: string): void {
  turn.steps++;
  if (event.kind === "read") {
    turn.hasRead = true;
    return;
  }
  const [act, diff = ""] = event.kind === "edit" ? [event.paths.join(" "), event.diff] : [event.command];
  turn.act = act.slice(0, MOST_CHARACTERS.act);
  if (turn.written.length < MOST_CHARACTERS.written)
    turn.written = `${turn.written} ${act} ${diff}`.slice(0, MOST_CHARACTERS.written);
  if (event.kind === "command") noteCommand(turn, event, root);
  else Object.assign(turn, { hasEdited: true, failed: undefined });
}

export function noteReply(turn: Turn, words: string): void {
  turn.reply = oneLine(words, LONGEST_REMARK);
}
