import type { Command } from "commander";
import { type Backtest, type BacktestRule, backtest } from "../../lifecycle/backtest.ts";
import type { ToldSession } from "../../lifecycle/replay-told.ts";
import { dayOf } from "../../project/dates.ts";
import { count, oneLine } from "../../project/text.ts";
import { type JsonFlag, reporting } from "../options.ts";
import { print, table } from "../output.ts";

function duration(seconds: number): string {
  return seconds < 120 ? count(seconds, "second") : count(Math.round(seconds / 60), "minute");
}

function readableSession({ id, brief, prompts }: ToldSession): string {
  const turns = prompts.flatMap(({ text, note }) => [`> ${oneLine(text, 100)}`, ...(note ? [note] : [])]);
  return [`Session ${oneLine(id)}`, brief || "(no brief)", ...turns, ""].join("\n");
}

const MAX_STOPS_LISTED = 5;

function readableRule({ id, text, actions }: BacktestRule): string {
  const latest = actions.slice(-MAX_STOPS_LISTED).map(({ at, what }) => `  ${dayOf(at)}  ${oneLine(what, 100)}`);
  const more =
    actions.length > latest.length ? [`  and ${actions.length - latest.length} before those (--json lists all)`] : [];
  return [
    `\nRule ${id}, "${oneLine(text, 80)}", would have stopped ${count(actions.length, "action")}`,
    ...latest,
    ...more,
  ].join("\n");
}

function readable({ sessions: told = [], summary, rules }: Backtest): string {
  const { sessions, commands, failures, hidden, repeats, repeatsWithFix, warnings, wrongWarnings } = summary;
  const lessons = summary.lessons.map((lesson) => `  ${lesson.text} [${count(lesson.sessions, "session")}]`);
  return [
    ...told.map(readableSession),
    `Replayed ${count(commands, "command")} from ${count(sessions, "session")}. Nothing was run or saved.\n`,
    table([
      ["Failures", failures, `${hidden} of them behind exit status 0`],
      ["Repeats", repeats, `recognised from an earlier session, ${repeatsWithFix} with a fix`],
      ["Warnings", warnings, `commands that the guard would have stopped, ${wrongWarnings} of them wrongly`],
    ]),
    ...(summary.secondsOnRepeats > 0 ? [`\nAbout ${duration(summary.secondsOnRepeats)} went to the repeats.`] : []),
    ...(lessons.length > 0 ? ["\nMost likely to bite again:", ...lessons, "\nKeep these with: carryover import"] : []),
    ...rules.map(readableRule),
    ...summary.skipped.map(({ path, reason }) => `Skipped ${path}: ${reason}`),
  ].join("\n");
}

export function define(command: Command): void {
  reporting(command, "Replay past sessions to show what would have been caught", "backtest", "backtest ./transcripts")
    .argument("[paths...]", "transcripts, or folders of them (default: this repository's own)")
    .option("--told", "also show each session's brief and each prompt's note")
    .action((paths: string[], flags: JsonFlag & { told?: boolean }) =>
      print(flags, backtest({ paths, told: flags.told }), readable),
    );
}
