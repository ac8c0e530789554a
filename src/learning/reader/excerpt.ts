// What the reader is shown of a session: every turn of the user's, and a little of the agent's side.
import { estimateTokenCount } from "tokenx";
import { checkName, purposeOf } from "../../evidence/checks.ts";
import { readRun } from "../../evidence/outcome.ts";
import { isPassive } from "../../evidence/programs.ts";
import type { SimpleCommand } from "../../evidence/shell/command.ts";
import type { CommandEvent, Step } from "../../journal/event.ts";
import { clipMiddle, listSome, oneLine } from "../../project/text.ts";
import { visibleText } from "../../safety/hazards.ts";
import type { Turn } from "../../statements/turns.ts";

/** Characters of each kind of text. They are multiplied by the largest of `SCALES` at which a session is still small. */
const LENGTH = { user: 800, agent: 200, command: 110, error: 100 };
const SCALES = [2.5, 2, 1.5, 1];
const SMALL_SESSION_TOKENS = 1_000;

const MAX_COMMANDS_PER_TURN = 3;
const MAX_FILES_PER_TURN = 3;

/** A reply such as "yes" or "1" means nothing without what it answers. */
const SHORT_REPLY_CHARACTERS = 40;

interface Line {
  step: number;
  text: string;
}

/** A turn, and what the agent did until the next one. */
export interface Exchange {
  turn: Turn;
  steps: Step[];
  next?: Turn;
}

/** As much of a session as one call can hold. */
export interface Excerpt {
  text: string;
  turns: Turn[];
  /** The numbers of the steps that it shows. */
  shown: number[];
  /** The last step that it covers. */
  last: Step;
}

/** In quotation marks and on one line, so that no text can pass for a step or close the session. */
export function quoted(text: string, length: number): string {
  const shown = clipMiddle(visibleText(text).trim(), Math.floor(length)).replace(/[ \t]+/g, " ");
  return JSON.stringify(shown.replace(/\s*\n\s*/g, "\n")).replace(/<(?=\/?(?:session|known|instruction))/gi, "‹");
}

function turnLine({ text, refused, byProgram }: Turn, length: number): string {
  const call = refused && quoted(refused.command ?? refused.paths?.join(", ") ?? "a step", LENGTH.command);
  const notes = [
    call && `refusing ${call}`,
    byProgram && "sent by a program",
    text.length > length && `${text.length} characters, perhaps pasted`,
  ].filter(Boolean);
  return `USER${notes.length > 0 ? ` (${notes.join("; ")})` : ""} ${quoted(text, length)}`;
}

/** A commit's subject or a pull request's title often names the work better than any prompt. */
function isMilestone({ program, args }: SimpleCommand): boolean {
  if (program === "git") return args.includes("commit") || args.includes("push");
  return (program === "gh" || program === "glab") && args.includes("create");
}

/** The output of a command that worked is never shown: anyone may have written it. */
function commandLines(step: number, event: CommandEvent, scale: number): (Line & { key: string; rank: number })[] {
  const run = readRun(event);
  return run.commands.flatMap((command) => {
    const hasFailed = command.outcome === "failed" && !isPassive(command);
    if (!isMilestone(command) && !hasFailed && !purposeOf(command)) return [];
    // A message is often given as a here-document.
    const words = command.text.replace(/\$\(cat <<-?\s*\S+/, "").trim();
    const ran = quoted(oneLine(`${words} ${command.input ?? ""}`, LENGTH.command), LENGTH.command);
    const error = quoted(oneLine(run.problems[0]?.message ?? "", LENGTH.error * scale), LENGTH.user);
    const ending = hasFailed ? ` failed: ${error}` : command.outcome === "passed" ? " ok" : "";
    const key = isMilestone(command) ? ran : `${checkName(command)} ${hasFailed}`;
    return { step, text: `ran ${ran}${ending}`, key, rank: isMilestone(command) ? 2 : Number(hasFailed) };
  });
}

function linesOf({ turn, steps, next }: Exchange, scale: number): Line[] {
  const commands = steps.flatMap(({ number, event }) =>
    event.kind === "command" ? commandLines(number, event, scale) : [],
  );
  const telling = [...new Map(commands.map((line) => [line.key, line])).values()]
    .sort((a, b) => b.rank - a.rank || b.step - a.step)
    .slice(0, Math.ceil(MAX_COMMANDS_PER_TURN * scale));
  const lines: Line[] = [{ step: turn.step, text: turnLine(turn, LENGTH.user * scale) }, ...telling];

  const edits = steps.flatMap(({ number, event }) => (event.kind === "edit" ? { number, paths: event.paths } : []));
  const files = listSome([...new Set(edits.flatMap(({ paths }) => paths))], Math.ceil(MAX_FILES_PER_TURN * scale));
  if (edits[0]) lines.push({ step: edits[0].number, text: `edited ${quoted(files, LENGTH.user)}` });

  const spoken = steps.flatMap(({ number, event }) =>
    (event.kind === "message" || event.kind === "turn-end") && event.text && !event.agent
      ? { step: number, text: event.text }
      : [],
  );
  const words = next ? next.answers : spoken.at(-1)?.text;
  const length = LENGTH.agent * scale * ((next?.text.length ?? 0) < SHORT_REPLY_CHARACTERS ? 2 : 1);
  if (words)
    lines.push({
      step: spoken.at(-1)?.step ?? steps.at(-1)?.number ?? turn.step,
      text: `AGENT ${quoted(words, length)}`,
    });

  for (const { number, event } of steps) {
    if (event.kind === "reward")
      lines.push({ step: number, text: `VERIFIER ${event.reward >= 1 ? "passed" : "failed"}` });
  }
  return lines.sort((a, b) => a.step - b.step);
}

const textOf = (lines: Line[]): string => lines.map(({ step, text }) => `[${step}] ${text}`).join("\n");

export function exchangesOf(turns: Turn[], steps: readonly Step[]): Exchange[] {
  return turns.map((turn, index) => {
    const next = turns[index + 1];
    const until = steps.slice(turn.step - 1, next && next.step - 1);
    // Work that follows a turn which was taken back is not this turn's.
    const takenBack = until.findIndex(({ event }, at) => at > 0 && event.kind === "prompt" && !event.agent);
    return { turn, next, steps: takenBack < 0 ? until : until.slice(0, takenBack) };
  });
}

/** These turns in as few excerpts as hold them. No turn is left out, however long the session. */
export function excerptsOf(turns: Turn[], steps: readonly Step[], maxTokens: number): Excerpt[] {
  const exchanges = exchangesOf(turns, steps);
  const tokensAt = (scale: number, some: Exchange[]): number =>
    estimateTokenCount(textOf(some.flatMap((exchange) => linesOf(exchange, scale))));
  const scale = SCALES.find((one) => tokensAt(one, exchanges) <= Math.min(maxTokens, SMALL_SESSION_TOKENS)) ?? 1;

  const parts: { exchanges: Exchange[]; lines: Line[] }[] = [];
  let tokensLeft = 0;
  for (const exchange of exchanges) {
    // In a very small window, even one exchange may have to be cut further.
    const fitting = [scale, 0.5].find((one) => tokensAt(one, [exchange]) <= maxTokens) ?? 0.25;
    const lines = linesOf(exchange, fitting);
    const tokens = estimateTokenCount(textOf(lines));
    if (tokens > tokensLeft) {
      const { step, answers } = exchange.turn;
      const leadIn = answers ? [{ step: step - 1, text: `AGENT ${quoted(answers, LENGTH.agent * fitting)}` }] : [];
      parts.push({ exchanges: [], lines: leadIn });
      tokensLeft = maxTokens - estimateTokenCount(textOf(leadIn));
    }
    parts.at(-1)?.exchanges.push(exchange);
    parts.at(-1)?.lines.push(...lines);
    tokensLeft -= tokens;
  }
  return parts.map((part) => ({
    text: `<session>\n${textOf(part.lines)}\n</session>`,
    turns: part.exchanges.map(({ turn }) => turn),
    shown: part.lines.map(({ step }) => step),
    last: part.exchanges.at(-1)?.steps.at(-1) as Step,
  }));
}
