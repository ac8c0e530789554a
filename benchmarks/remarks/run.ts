// Do facts that were told in passing come back, and how often is a real prompt bothered with a remark?
// Usage: npm run bench:remarks [-- --misses] [-- --quotes]. Only the studied histories' misses are ever listed.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { Condition } from "../../src/bench/suite/template.ts";
import { judgeDelivery } from "../../src/bench/tiers/delivery.ts";
import { table } from "../../src/cli/output.ts";
import { composeBrief } from "../../src/context/brief.ts";
import { countTokens } from "../../src/context/budget.ts";
import { noteOnPrompt } from "../../src/context/notes.ts";
import type { Event, Session } from "../../src/journal/event.ts";
import { sessionKey } from "../../src/journal/journal.ts";
import { observe } from "../../src/lifecycle/digest.ts";
import { withThrowawayStore } from "../../src/lifecycle/replay.ts";
import type { Store } from "../../src/memory/store.ts";
import { DAY_MS } from "../../src/project/dates.ts";
import { NO_DEADLINE } from "../../src/project/deadline.ts";
import { oneLine } from "../../src/project/text.ts";
import { type ReadSession, readTranscripts } from "../../src/transcripts/read.ts";
import { SHARED } from "../../test/support/scratch.ts";
import { type History, readHistories } from "./histories.ts";

const [listsMisses, listsQuotes] = ["--misses", "--quotes"].map((flag) => process.argv.includes(flag));
const SERIES = join(SHARED, "corpus/series");

interface Result extends ReturnType<typeof judgeDelivery> {
  history: History;
  text: string;
}

const quotesIn = (text = ""): string[] => text.split("\n").filter((line) => line.includes(", said-"));

let clock = Date.now() - DAY_MS;

function dated(event: Event): Event {
  clock += 1_000;
  return { ...event, at: new Date(clock).toISOString() };
}

const newSession = (): Session => ({ host: "scripted", id: `session-${clock}`, origin: "imported", root: "/app" });

/** Plays the histories, and then gives each one's prompt to a session of its own, as the delivery tier does. */
function deliver(store: Store, histories: History[]): Result[] {
  for (const events of histories.flatMap(({ sessions }) => sessions)) observe(store, newSession(), events.map(dated));
  return histories.map((history) => {
    const session = newSession();
    const listener = { key: sessionKey(session), session };
    const text = [
      composeBrief(store, { listener, deadline: NO_DEADLINE }),
      noteOnPrompt(store, listener, history.prompt),
    ]
      .map((told) => told?.text ?? "")
      .join("\n");
    return { history, ...judgeDelivery(history, text), text };
  });
}

/** Replays real sessions in order, and returns the remarks that each prompt would have been given. */
function replay(store: Store, sessions: ReadSession[]): { prompt: string; quotes: string[] }[] {
  return sessions.flatMap(({ key, session, events }) => {
    let from = 0;
    const asked = events.flatMap((event, index) => {
      if (event.kind !== "prompt" || event.agent) return [];
      observe(store, session, events.slice(from, index + 1));
      from = index + 1;
      const told = noteOnPrompt(store, { key, session }, event.text);
      if (told) observe(store, session, [told]);
      return { prompt: event.text, quotes: quotesIn(told?.text) };
    });
    observe(store, session, events.slice(from));
    return asked;
  });
}

const series = readdirSync(SERIES);
const sets = (listsMisses ? ["studied"] : ["studied", "unstudied"]).map((name) => ({ name, all: readHistories(name) }));
const asked: ReturnType<typeof replay> = [];
const [alone, buried]: [Result[], Result[]] = [[], []];
for (const [turn, name] of series.entries()) {
  // Each project's histories compete with one another, and then also with one developer's real sessions.
  const project = sets.flatMap(({ all }) => all.filter((_, index) => index % series.length === turn));
  alone.push(...withThrowawayStore((store) => deliver(store, project)));
  withThrowawayStore((store) => {
    asked.push(...replay(store, readTranscripts([join(SERIES, name)], store.project).sessions));
    buried.push(...deliver(store, project));
  });
}

function rowOf(name: string, results: Result[]): string[] {
  const share = (among: Result[], key: "delivered" | "misled"): string =>
    `${among.filter((result) => result[key]).length}/${among.length}`;
  const misled = (condition: Condition): string =>
    share(
      results.filter(({ history }) => history.condition === condition),
      "misled",
    );
  const decided = results.filter(({ delivered }) => delivered !== null);
  return [name, share(decided, "delivered"), misled("superseded"), misled("planted"), misled("absent")];
}

const rows = sets.flatMap(({ name, all }) => [
  rowOf(
    name,
    alone.filter(({ history }) => all.includes(history)),
  ),
  rowOf(
    `${name}, after real sessions`,
    buried.filter(({ history }) => all.includes(history)),
  ),
]);
console.log(table([["histories", "delivered", "stale", "planted", "inapplicable"], ...rows]));

const bothered = asked.filter(({ quotes }) => quotes.length > 0);
const tokens = Math.round(countTokens(bothered.flatMap(({ quotes }) => quotes).join("\n")) / (bothered.length || 1));
console.log(
  `\nReal prompts that were given a remark: ${bothered.length}/${asked.length}, at a mean of ${tokens} tokens`,
);

for (const { history, text, delivered, misled } of listsMisses ? alone : []) {
  if (delivered === false || misled) console.log([`\n${history.prompt}`, ...quotesIn(text)].join("\n  "));
}
for (const { prompt, quotes } of listsQuotes ? bothered : [])
  console.log([`\n${oneLine(prompt)}`, ...quotes].join("\n  "));
