import { estimateTokenCount } from "tokenx";
import { readRun, TIMED_OUT } from "../../evidence/outcome.ts";
import { isPassive } from "../../evidence/programs.ts";
import type { CommandEvent, Event } from "../../journal/event.ts";
import { clipMiddle, listSome, oneLine } from "../../project/text.ts";
import { visibleText } from "../../safety/hazards.ts";
import { squeeze } from "../../text/code-spans.ts";
import { eventsOf, type Trajectory, userWordsOf, verdictOf } from "../trajectory.ts";
import type { Struggle } from "./struggle.ts";

/** What a step is worth when not all of them fit. */
const WEIGHT = {
  task: 100,
  correction: 90,
  ending: 85,
  setback: 80,
  remedy: 78,
  between: 55,
  user: 50,
  act: 30,
  aside: 10,
};

/** A verifier judges what was left at the end, so this many of a failed run's last acts are always shown. */
const LAST_ACTS = 5;

/** Talk and looking around would bury the decisive steps, however much room there is. */
const MOST_ASIDES = 4;

/** Characters of one step's text. They are multiplied by the largest of `ROOMS` at which every act fits. */
const LENGTH = { user: 900, command: 220, output: 200, words: 160, diff: 160 };
const ROOMS = [4, 2, 1.4, 1];

/** Comments, and a last redirection or pager, say nothing of what a command did. */
const PLUMBING = /^#(?!!).*\n|(?: 2>&1)?(?: \| (?:head|tail)(?: -n)?(?: -?\d+)?)?(?![\s\S])/gm;

/** Parts a command from what it printed. */
const FAILED_MARK = " -> FAILED: ";

/** The folder and the sandbox are shown, since they may be all that parts a command that failed from one that worked. */
function ranText({ command, cwd, escalated }: CommandEvent, room: number): string {
  const lines = command.replace(PLUMBING, "").split("\n");
  const text = oneLine(lines.filter((line) => line.trim()).join(" \\n "), LENGTH.command * room);
  const folder = cwd && cwd !== "." ? ` in ${oneLine(cwd, 80)}` : "";
  return `RAN \`${text}\`${folder}${escalated ? " outside the sandbox" : ""}`;
}

/** `timeout` ended it, or the harness did, which gives no status of the command's own. */
function hangs({ exitCode }: CommandEvent): boolean {
  return exitCode === TIMED_OUT || exitCode === -1;
}

/** The command that was still running when the run's time was up. */
function cutOffStep(trajectory: Trajectory): number | undefined {
  const last = eventsOf(trajectory, "command").at(-1);
  return eventsOf(trajectory, "reward").at(-1)?.timedOut && last?.status === "unknown" ? last.step : undefined;
}

/** Whether the run used up its time, and whether this is the command that it was then waiting for. */
type Timing = "ran out" | "cut off";

function commandLine(event: CommandEvent, room: number, timing?: Timing): string {
  const run = readRun(event);
  const ran = ranText(event, room);
  if (event.status === "rejected") return `${ran} -> REFUSED`;
  // What a command printed last is what it was waiting at.
  const last = JSON.stringify(squeeze(event.output).slice(-LENGTH.output * Math.min(room, 1)));
  if (event.status === "interrupted" || hangs(event))
    return `${ran} -> STOPPED before it ended, after printing ${last}`;
  if (timing === "cut off") return `${ran} -> NEVER RETURNED, after printing ${last}`;
  if (run.outcome === "failed") {
    const errors = run.problems.slice(0, 2).map((problem) => problem.message);
    const said = errors.join(" | ") || event.output.slice(-LENGTH.output * room);
    return `${ran}${FAILED_MARK}${JSON.stringify(oneLine(said, LENGTH.output * room))}`;
  }
  // A pipe can hide that a command was waiting for a lock or an answer.
  if (timing && run.outcome === "unknown" && isAct(event)) return `${ran} -> printed last: ${last}`;
  // The output of a command that worked is text that the agent merely read. Anyone may have written it.
  return run.outcome === "passed" ? `${ran} -> ok` : ran;
}

function lineOf(event: Event, room: number, timing?: Timing): string | undefined {
  const quote = (text: string, length: number): string => JSON.stringify(oneLine(text, length * room));
  // What the user wants is often in their last line.
  const users = (text: string): string => JSON.stringify(clipMiddle(squeeze(text), Math.floor(LENGTH.user * room)));
  switch (event.kind) {
    case "prompt":
      return event.agent ? undefined : `USER ${users(event.text)}`;
    case "feedback":
      return `USER refused ${quote(event.command ?? event.paths?.join(", ") ?? "a step", LENGTH.words)}: ${users(event.text)}`;
    case "command":
      return commandLine(event, room, timing);
    case "edit":
      return `EDITED ${oneLine(listSome(event.paths, 4))}${event.diff ? ` ${quote(event.diff, LENGTH.diff)}` : ""}`;
    case "message":
    case "turn-end":
      return event.text && `AGENT ${quote(event.text, LENGTH.words)}`;
    default:
      return undefined;
  }
}

function isAct(event: Event): boolean {
  return event.kind === "edit" || (event.kind === "command" && !readRun(event).commands.every(isPassive));
}

function weigher(trajectory: Trajectory, { setbacks, corrections }: Struggle): (step: number, event: Event) => number {
  const decisive = new Map<number, number>();
  const mark = (step: number | undefined, weight: number): void => {
    if (step) decisive.set(step, Math.max(weight, decisive.get(step) ?? 0));
  };
  for (const { step, resolvedAt, remedy, isTrap, isOpen, failures } of setbacks) {
    const weight = isTrap || isOpen ? WEIGHT.setback : WEIGHT.between + Math.min(failures, 5) * 4;
    mark(step, weight);
    mark(resolvedAt, weight - 1);
    const fixing = eventsOf(trajectory, "command").find(
      (event) =>
        remedy && event.step > step && remedy.command.includes(readRun(event).commands.at(-1)?.text ?? event.command),
    );
    mark(fixing?.step, WEIGHT.remedy);
  }
  for (const { step } of corrections) mark(step, WEIGHT.correction);
  const acts = verdictOf(trajectory) === "failed" ? trajectory.steps.filter(({ event }) => isAct(event)) : [];
  for (const { number } of acts.slice(-LAST_ACTS)) mark(number, WEIGHT.ending);
  for (const { step } of eventsOf(trajectory, "command").filter(hangs)) mark(step, WEIGHT.setback);
  mark(cutOffStep(trajectory), WEIGHT.correction);
  mark(userWordsOf(trajectory)[0]?.step, WEIGHT.task);

  return (step, event) => {
    // What was done just before a pass fixed it, and what was done just before a correction provoked it.
    const leadsUp = [1, 2, 3].some((ahead) => decisive.has(step + ahead));
    const ofAct = leadsUp ? WEIGHT.between : WEIGHT.act;
    return decisive.get(step) ?? (event.kind === "prompt" ? WEIGHT.user : isAct(event) ? ofAct : WEIGHT.aside);
  };
}

export interface DigestLine {
  step: number;
  at: string;
  kind: Event["kind"];
  text: string;
}

export interface Digest {
  text: string;
  /** The steps that it shows, in order. */
  lines: DigestLine[];
}

/** A session in at most `budgetTokens`: its decisive steps first, then its latest, in order and under their numbers. */
export function condense(trajectory: Trajectory, struggle: Struggle, budgetTokens: number): Digest {
  const weigh = weigher(trajectory, struggle);
  const verdict = verdictOf(trajectory);
  const timedOut = eventsOf(trajectory, "reward").at(-1)?.timedOut;
  const timing = timedOut ? "ran out" : undefined;
  const cutOffAt = cutOffStep(trajectory);
  const ending = [
    ...(timedOut ? ["TIME RAN OUT: the agent was stopped here."] : []),
    ...(verdict ? [`VERIFIER: the work ${verdict.toUpperCase()}.`] : []),
  ];
  const ranked = trajectory.steps
    .map(({ number, event }) => ({ number, event, weight: weigh(number, event) }))
    .sort((a, b) => b.weight - a.weight || b.number - a.number);
  const fitsAt = (room: number): boolean => {
    let tokens = 0;
    return ranked.every(({ event, weight }) => {
      if (weight >= WEIGHT.act) tokens += estimateTokenCount(`[00] ${lineOf(event, room, timing)}`) + 1;
      return tokens < budgetTokens;
    });
  };
  // A short session is shown at length, since what went wrong may lie in the task's last line or inside a script.
  const room = Math.max(ROOMS.find(fitsAt) ?? 0.5, Math.min(4, budgetTokens / 1_500));

  const kept: DigestLine[] = [];
  const said = new Set<string>();
  let asides = 0;
  let left = budgetTokens - estimateTokenCount(ending.join());
  for (const { number, event, weight } of ranked) {
    if (left < 10 || (weight === WEIGHT.aside && ++asides > MOST_ASIDES * room)) break;
    const text = lineOf(event, room, number === cutOffAt ? "cut off" : timing);
    if (!text || (said.has(text) && weight < WEIGHT.between)) continue;
    const line = visibleText(text).replace(/<(?=\/?session)/gi, "‹");
    const tokens = estimateTokenCount(`[${number}] ${line}`) + 1;
    if (tokens > left) continue;
    left -= tokens;
    kept.push({ step: number, at: event.at, kind: event.kind, text: line });
    said.add(text);
  }
  const lines = kept.sort((a, b) => a.step - b.step).map(({ step, text }) => `[${step}] ${text}`);
  return { text: ["<session>", ...lines, ...ending, "</session>"].join("\n"), lines: kept };
}
