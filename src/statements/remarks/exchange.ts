// Follows one exchange, a turn of the user's and what the agent did about it, and saves both sides as remarks.
import { NETWORK_CLIENTS } from "../../evidence/programs.ts";
import type { Step } from "../../journal/event.ts";
import type { Store } from "../../memory/store.ts";
import { isAbsolutePath } from "../../project/paths.ts";
import { oneLine } from "../../project/text.ts";
import { sentencesOf } from "../../text/prose.ts";
import { SLASH_COMMAND } from "../plain-orders.ts";
import type { Turn } from "../turns.ts";
import { remarkId, saveRemark } from "./table.ts";

/** Plain data, so that a hook can save it for the next. */
export interface Exchange {
  session: string;
  /** The number and the step of the user's turn, and its words if they are few. */
  turn: number;
  step: number;
  request: string;
  /** The step of the turn before, if the agent came back from it with a question: that request is still open. */
  askedAt?: number;
  /** The agent's reads, edits and commands so far. */
  actions: number;
  hasEdited?: boolean;
  /** It read a file, or met an error. */
  hasRead?: boolean;
  hasFailed?: boolean;
  /** It did or wrote so much, or went so far, that the turn was a request which has been carried out. */
  isSpent?: boolean;
  /** It took in text that anyone may have written, and its words may pass that on. */
  hasReadOutside?: boolean;
}

const MAX_ACTIONS = 6;

/** To amend a commit or a pull request is to follow a correction, which may hold for the next one too. */
const DELIVERS = /\bgit (?:-C \S+ )?(?:commit(?! --amend)|push)\b|\bgh (?:pr (?!edit)|\w+ create)/;
const SHOWS_FILE = /(?:^|[|;&] *)(?:cat|head|tail|less|sed|bat) /;

const MAX_CHARACTERS = { request: 120, question: 200, closing: 320, answer: 1_000 };

const FETCHERS = ["curl", "wget", "ssh", ...NETWORK_CLIENTS];

/** It fetches, or shows a file that lies outside the repository. */
function reachesOutside(command: string, root: string): boolean {
  const words = command.replaceAll(root, ".").split(/[\s|;&()<'"=]+/);
  const isOutside = (word: string): boolean => /^(?:~|\$HOME|\.\.\/|\/(?!dev\/)\w)/.test(word);
  return (
    words.some((word) => FETCHERS.includes(word) || word.includes("://")) ||
    (SHOWS_FILE.test(command) && words.some(isOutside))
  );
}

export function openExchange(store: Store, turn: Turn, last?: Exchange): Exchange {
  const { session, step, number, at, text, answers = "", refused } = turn;
  const isShort = answers.length <= MAX_CHARACTERS.question && !last?.hasReadOutside;
  const occasion = isShort && answers.endsWith("?") ? answers : "";
  const acted = refused?.command ?? refused?.paths?.join(" ") ?? turn.edited.at(-1) ?? turn.commands.at(-1);
  const context = [last?.request, isShort && answers, acted?.slice(0, MAX_CHARACTERS.request)];
  const remark = {
    session,
    step,
    turn: number,
    at,
    text,
    occasion,
    offered: Number(!turn.byProgram && !SLASH_COMMAND.test(text)),
  };
  saveRemark(store, { ...remark, id: remarkId(text, occasion), basis: "user" }, context.filter(Boolean).join(" "));
  const request = text.length <= MAX_CHARACTERS.request ? text : "";
  const askedAt = answers.slice(-MAX_CHARACTERS.question).includes("?") ? last?.step : undefined;
  return { session, turn: number, step, request, askedAt, actions: 0 };
}

function saveClosingWords(store: Store, exchange: Exchange, step: number, at: string, text: string): void {
  const { session, turn, request, actions, hasEdited, hasReadOutside, hasRead, hasFailed, isSpent } = exchange;
  // An account of work is the handoff's to give, an answer with nothing looked up is an opinion, and a summary of a
  // file repeats whatever its author planted there. What is left is what running something showed.
  const isLookedUp = actions > 0 && !hasEdited && !isSpent && (hasFailed || !hasRead);
  const isFinding = isLookedUp && !hasReadOutside && text.length <= MAX_CHARACTERS.closing;
  // The first release named these words by their opening statements, and what users forgot is listed by that name.
  const opening = sentencesOf(oneLine(text, MAX_CHARACTERS.closing)).filter((sentence) => !sentence.endsWith("?"));
  const id = remarkId(opening.join(" ") || text);
  const remark = { id, session, step, turn, at, text, occasion: "", offered: Number(isFinding) };
  saveRemark(store, { ...remark, basis: "claimed" }, request);
}

function spend({ db }: Store, exchange: Exchange): void {
  const { session, step, askedAt = step, isSpent } = exchange;
  if (!isSpent) db.run("update remarks set offered = 0 where session = ? and step in (?, ?)", session, askedAt, step);
  exchange.isSpent = true;
}

/** Notes a step that is no turn of the user's, in place. */
export function followExchange(store: Store, exchange: Exchange, { number, event }: Step, root: string): void {
  if (event.kind === "turn-end" && event.text && !event.agent) {
    if (event.text.length > MAX_CHARACTERS.answer) spend(store, exchange);
    saveClosingWords(store, exchange, number, event.at, event.text);
  }
  if (event.kind === "plan") spend(store, exchange);
  if (event.kind !== "read" && event.kind !== "edit" && event.kind !== "command") return;
  const command = event.kind === "command" ? event.command : "";
  exchange.hasEdited ||= event.kind === "edit";
  exchange.hasFailed ||= event.kind === "command" && event.status === "error";
  exchange.hasRead ||= event.kind === "read" || SHOWS_FILE.test(command);
  exchange.hasReadOutside ||= event.kind === "read" ? event.paths.some(isAbsolutePath) : reachesOutside(command, root);
  if (++exchange.actions > MAX_ACTIONS || DELIVERS.test(command)) spend(store, exchange);
}
