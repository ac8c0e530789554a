import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { CommandEvent, Event, Session } from "../../src/journal/event.ts";
import { sessionKey } from "../../src/journal/journal.ts";
import type { ReadSession } from "../../src/transcripts/read.ts";

// Histories of a few sessions, in test/fixtures/histories:
//
//   == title            starts a history, and `--` its next session
//   $ command           exit 0. In front of it may stand `@folder`, `^` (outside the sandbox) or `PS` (PowerShell)
//   ! command           exit 1. With no output of its own, it has that of the history's first failure
//     output            indented; a lone dot is an empty line
//   edit path           with its diff indented below
//   user                the user takes a turn
//   > stop: text        the command above is stopped with these words. No other command may be stopped
//   > advise: text      it goes ahead, with these words of advice
//   > recall: text      its failure is recognised with these words
//   > never: text       neither says this

const FOLDER = join(import.meta.dirname, "../fixtures/histories");

export interface Expected {
  stop?: string;
  advise?: string;
  recall?: string;
  never: string[];
}

export interface History {
  title: string;
  sessions: ReadSession[];
  /** By call id. */
  expected: Map<string, Expected>;
}

function commandOf(line: string, output: string, at: string): CommandEvent {
  const [, cwd, escalated, shell, command = ""] = /^. (?:@(\S+) )?(\^ )?(PS )?(.*)/.exec(line) ?? [];
  const result = line.startsWith("$")
    ? ({ status: "ok", exitCode: 0 } as const)
    : ({ status: "error", exitCode: 1 } as const);
  const how = { cwd, escalated: escalated ? true : undefined, shell: shell ? ("powershell" as const) : undefined };
  return { kind: "command", at, callId: at, command, output, ...result, ...how };
}

function parseHistory(text: string): History {
  const [title = "", ...steps] = text.trim().split(/\n(?! )/);
  const sessions: Event[][] = [[]];
  const expected = new Map<string, Expected>();
  let firstFailure: string | undefined;
  for (const [index, step] of steps.entries()) {
    const [line = "", ...rest] = step.split("\n");
    const body = rest.map((indented) => indented.slice(2).replace(/^\.$/, "")).join("\n");
    const at = new Date(Date.UTC(2026, 0, 1, 9, index)).toISOString();
    const events = sessions.at(-1) as Event[];
    const [, claim, words = ""] = /^> (stop|advise|recall|never): (.*)/.exec(line) ?? [];
    const last = [...expected.values()].at(-1) as Expected;
    if (claim === "never") last.never.push(words);
    else if (claim) Object.assign(last, { [claim]: words });
    else if (line === "--") sessions.push([]);
    else if (line === "user") events.push({ kind: "prompt", at, text: "Go on" });
    else if (line.startsWith("edit ")) events.push({ kind: "edit", at, paths: [line.slice(5)], diff: body });
    else {
      if (line.startsWith("!")) firstFailure ??= body;
      events.push(commandOf(line, body || (line.startsWith("!") && firstFailure) || "", at));
      expected.set(at, { never: [] });
    }
  }
  const read = (events: Event[], index: number): ReadSession => {
    const session: Session = { host: "generic", id: `${index}`, origin: "imported", root: "/shop" };
    return { key: sessionKey(session), session, events };
  };
  return { title, sessions: sessions.map(read), expected };
}

export const HISTORIES: History[] = readdirSync(FOLDER).flatMap((file) =>
  readFileSync(join(FOLDER, file), "utf8").split(/^== /m).slice(1).map(parseHistory),
);
